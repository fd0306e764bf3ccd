"""Which words a pack has to have."""

from collections.abc import Iterable, Iterator

from walkup_server.content.schema import Pack
from walkup_shared.words import Words


def missing_words(pack: Pack, language: str = "en") -> list[str]:
    say = Words(pack.words.get(language, {}))
    return [word for word in _wanted(pack) if word not in say]


def _wanted(pack: Pack) -> Iterator[str]:
    kinds = [*pack.player, *pack.enemy, *pack.hostage, *pack.item, *pack.remains]
    kinds += [*pack.device, *pack.container, *pack.guise]
    described = "name about"
    tables: list[tuple[str, Iterable[str], str]] = [
        ("kind", kinds, "name a the about"),
        ("kind", pack.device, "burst"),
        ("kind", [name for name, one in pack.effect.items() if one.harm], "name a the"),
        ("terrain", pack.terrain, "name"),
        ("terrain", [name for name, one in pack.terrain.items() if one.hint], "about"),
        ("terrain", [name for name, one in pack.terrain.items() if one.switches_to], "switch"),
        ("zone", pack.zone, "name arrival"),
        ("slot", pack.rules.slots, "name"),
        ("effect", pack.effect, "name state about"),
        ("objective", pack.objective, "name about goal done"),
        ("layer", pack.layer, described),
        ("perk", pack.perk, described),
        ("kit", pack.kit, described),
        ("vault", pack.vault, described),
        ("mode", pack.mode, described),
        ("difficulty", pack.difficulty, described),
        ("event", pack.event, "about"),
        ("aid", pack.aid, "about"),
        ("epilogue", pack.ending, "about"),
    ]
    return (
        f"{table}.{name}.{word}"
        for table, names, words in tables
        for name in names
        for word in words.split()
    )
