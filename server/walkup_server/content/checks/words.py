"""Checks a pack's words: that all are there, and that none could upset a terminal."""

import re
from collections.abc import Iterable, Iterator, Mapping

from wcwidth import wcwidth

from walkup_server.content.schema.base import KINDS
from walkup_server.content.schema.creatures import Perk
from walkup_server.content.schema.pack import Pack
from walkup_shared.language.templates import BLANK, ENGLISH, GENDERS, Words, stem
from walkup_shared.validation import Fault, did_you_mean

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_GRAMMAR = ("gender", "a", "the")
_SAME_BLANKS = "Use only the English one's."
_RETIRED = {"hint.speed", "perks.passive", "sign_in.other", "page.type"}
"""Words that a release had. Packs may have translated them, and nothing reads them now."""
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
            elif "{" in BLANK.sub("", text) and not key.startswith("art."):
                yield Fault(where, "has a `{` that starts no blank", "Close it, as in {count}.")
            elif key.endswith(".gender") and text not in GENDERS:
                yield Fault(where, f"cannot be {text!r}", did_you_mean(text, GENDERS))
            elif model and (unknown := _blanks(text) - _blanks(model) - {"count"}):
                yield Fault(where, f"has the blank {{{min(unknown)}}}", _SAME_BLANKS)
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


def strays(pack: Pack, interface: Mapping[str, str]) -> Iterator[Fault]:
    """Translations of words that English lacks, or with blanks that the interface will not fill."""
    english = {**interface, **pack.words[ENGLISH]}
    known = set(map(stem, english))
    subjects = {key.rpartition(".")[0] for key in known}
    for language, words in pack.words.items():
        for key, text in words.items():
            where, (subject, _, form) = ("words", language, key), key.rpartition(".")
            model = interface.get(key, interface.get(f"{stem(key)}.other"))
            grammar = subject == "contraction" or (subject in subjects and form in _GRAMMAR)
            if stem(key) not in known and not {key, stem(key)} & _RETIRED and not grammar:
                yield Fault(where, "is not a word in English", did_you_mean(key, known))
            elif model and (unknown := _blanks(text) - _blanks(model) - {"count"}):
                yield Fault(where, f"has the blank {{{min(unknown)}}}", _SAME_BLANKS)


def _blanks(template: str) -> set[str]:
    return {blank[2] for blank in BLANK.finditer(template)}


def _describes_itself(perk: Perk) -> bool:
    return bool(perk.triggers or perk.modifiers) and not (perk.ability or perk.traits)


def _wanted(pack: Pack) -> Iterator[str]:
    kinds = [name for table in KINDS for name in getattr(pack, table)]
    described = "name about"
    announced = {name for one in pack.district.values() for name in one.events}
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
        ("perk", pack.perk, "name"),
        ("perk", [name for name, one in pack.perk.items() if not _describes_itself(one)], "about"),
        ("family", pack.families, described),
        ("kit", pack.kit, described),
        ("vault", pack.vault, described),
        ("mode", pack.mode, described),
        ("difficulty", pack.difficulty, described),
        ("event", [name for name in pack.event if name in announced], "about"),
        ("tower_rule", pack.tower_rule, described),
        ("prize", pack.prize, described),
        ("finale", pack.finale, "name about clue"),
        ("favour", pack.favour, "name about call"),
        ("aid", pack.aid, "about"),
        ("epilogue", pack.ending, "about"),
    ]
    return (
        f"{table}.{name}.{word}"
        for table, names, words in tables
        for name in names
        for word in words.split()
    )
