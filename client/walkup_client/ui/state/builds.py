"""Explains perks and named items: their families, what they combine with, and their effects."""

from collections.abc import Iterable, Iterator

from walkup_client.ui.descriptions.text import Line, Text
from walkup_client.ui.state.explanations import about
from walkup_protocol.catalogue import Kind, Perk
from walkup_protocol.mirror import Mirror
from walkup_shared.language.templates import Words, sentence


def build_name(say: Words, word: str) -> str:
    """The name of a build, or nothing if there is none, or no word for it."""
    return sentence(say(f"{word}.name")) if f"{word}.name" in say else ""


def record_of(view: Mirror, word: str) -> Perk | Kind:
    """What the catalogue says of a word such as `perk.slide` or `kind.megaphone`."""
    table, _, name = word.partition(".")
    return view.catalogue.perks[name] if table == "perk" else view.catalogue.kinds[name]


def tags(say: Words, view: Mirror, word: str) -> Line:
    """Its family, whether it is a capstone, and what it costs to use."""
    one = record_of(view, word)
    found = [Text(say(f"family.{one.family}.name"), "notice")] if one.family else []
    if isinstance(one, Perk) and one.capstone:
        found.append(Text(say("build.capstone"), "accent", strong=True))
    if isinstance(one, Perk) and one.stamina:
        found.append(Text(say("build.cost", count=one.stamina), "accent"))
    joint = Text(say("facts.joint"), "faint")
    return tuple(piece for tag in found for piece in (joint, tag))[1:]


def combinations(say: Words, view: Mirror, word: str) -> tuple[Line, ...]:
    """A line that names the perks and worn gear that it works with, if there are any.

    Whatever is in the slot that it would take does not count.
    """
    one = record_of(view, word)
    slot = one.slot if isinstance(one, Kind) else ""
    held = [f"perk.{name}" for name in view.vitals.perks]
    held += [f"kind.{thing.kind}" for place, thing in view.kit.worn.items() if place != slot]
    by_link: dict[str, list[str]] = {}
    for other in held:
        if other != word and (link := _link(one, record_of(view, other))):
            by_link.setdefault(link, []).append(sentence(say(f"{other}.name")))
    joint = say("facts.joint")
    groups = [
        say("build.through", names=joint.join(names), link=_link_name(say, link))
        for link, names in by_link.items()
    ]
    return ((Text(say("build.combines", what=joint.join(groups)), "good"),),) if groups else ()


def meanings(say: Words, view: Mirror, words: Iterable[str]) -> Iterator[Line]:
    """What each effect does that some perks or items bring about or wait for."""
    records = [record_of(view, word) for word in words]
    for link in dict.fromkeys(link for one in records for link in one.makes + one.needs):
        if text := about(say, f"effect.{link}"):
            yield Text(_effect_names(say, link) + ": ", "hint"), Text(text, "faint")


def _effect_names(say: Words, effect: str) -> str:
    """Its name, and what descriptions call somebody who is under it, if that differs."""
    name, state = sentence(say(f"effect.{effect}.name")), f"effect.{effect}.state"
    return f"{name} ({say(state)})" if state in say and sentence(say(state)) != name else name


def _link(one: Perk | Kind, other: Perk | Kind) -> str:
    pairs = (one, other), (other, one)
    return next((link for maker, user in pairs for link in maker.makes if link in user.needs), "")


def _link_name(say: Words, link: str) -> str:
    word = f"link.{link}.name"
    return say(word if word in say else f"effect.{link}.name").lower()
