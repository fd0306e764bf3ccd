"""Checks a pack's words: that all are there, and that none could upset a terminal."""

import re
from collections.abc import Iterable, Iterator

from wcwidth import wcwidth

from walkup_server.content.entries import KINDS
from walkup_server.content.schema import Pack
from walkup_shared.lenient import Fault
from walkup_shared.words import BLANK, ENGLISH, Words, stem

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_ALWAYS = ("game.title", "game.tagline", "game.story", "game.won", "game.died")


def faults(pack: Pack) -> Iterator[Fault]:
    english = pack.words.get(ENGLISH, {})
    say, lacking = Words(english), dict[str, list[str]]()
    for word in [word for word in (*_ALWAYS, *_wanted(pack)) if word not in say]:
        subject, _, form = word.rpartition(".")
        lacking.setdefault(subject, []).append(form)
    for subject, forms in lacking.items():
        needed = [one for one in forms if not ("name" in forms and one in ("a", "the"))]
        yield Fault(
            ("words", subject), "is missing words", f"Under [{subject}], add: {', '.join(needed)}."
        )
    for language, words in pack.words.items():
        for key, text in words.items():
            where, model = ("words", language, key), english.get(key, english.get(stem(key)))
            if _CONTROL.search(text):
                yield Fault(where, "holds a tab or a control character", "Remove it.")
            elif model and (unknown := _blanks(text) - _blanks(model) - {"count"}):
                yield Fault(
                    where, f"has the blank {{{min(unknown)}}}", "Use only the English one's."
                )
    for table in (*KINDS, "terrain", "layer"):
        for name, one in getattr(pack, table).items():
            if (
                wcwidth(one.glyph) != 1
                or not one.glyph.isprintable()
                or not (one.plain.isascii() and one.plain.isprintable())
            ):
                yield Fault(
                    (table, name), "has a glyph that is not one column wide", "Choose another."
                )


def _blanks(template: str) -> set[str]:
    return {blank[2] for blank in BLANK.finditer(template)}


def _wanted(pack: Pack) -> Iterator[str]:
    kinds = [name for table in KINDS for name in getattr(pack, table)]
    described = "name about"
    tables: list[tuple[str, Iterable[str], str]] = [
        ("kind", kinds, "name a the about"),
        ("kind", pack.device, "burst"),
        ("kind", [name for name, one in pack.effect.items() if one.harm], "name a the"),
        ("terrain", pack.terrain, "name"),
        ("terrain", [name for name, one in pack.terrain.items() if one.hint], "about"),
        ("terrain", [name for name, one in pack.terrain.items() if one.switches_to], "switch"),
        ("zone", pack.zone, "name arrival"),
        ("ammo", pack.rules.ammo, "name long"),
        ("lock", [one.key for one in pack.item.values() if one.key], "name a"),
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
