"""Warns of triggers and modifiers that can never fire, or do nothing when they do."""

from collections.abc import Iterator

from msgspec.structs import replace

from walkup_server.content.schema.creatures import Creature, Effect, Perk
from walkup_server.content.schema.items import Item
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.triggers import NOT, Conditional, Modifier, Reaction, Trigger
from walkup_shared.validation import Fault

_WITH_NOBODY_ELSE = frozenset(
    [
        "step",
        "vault",
        "reload",
        "aim",
        "throw",
        "push",
        "door",
        "ability",
        "heal",
        "notice",
        "free",
        "arrive",
        "turn",
        "blast",
    ]
)
_ONLY_PLAYERS = frozenset(
    ["takedown", "accident", "surrender", "vault", "push", "ability", "spotted", "free", "arrive"]
)
_BETWEEN_TWO = frozenset(["adjacent", "close", "far", "flanked"])
_OPPOSED = (
    ("crouched", "sprinting"),
    ("empty", "last_round"),
    ("close", "far"),
    ("adjacent", "far"),
    ("adjacent", "not_close"),
)
_CHANGES = {
    "aim": ("shot", "shot_at"),
    "damage": ("shot", "shot_at", "strike", "blast"),
    "time": ("shot", "reload", "step", "throw"),
}
"""For each figure of a modifier, the activities that have it."""


def warnings(pack: Pack) -> Iterator[Fault]:
    for table in ("player", "enemy", "item", "perk", "effect"):
        for name, source in getattr(pack, table).items():
            for key, causes in (
                ("triggers", [_of_trigger(pack, table, one) for one in source.triggers]),
                ("modifiers", [_of_modifier(one) for one in source.modifiers]),
            ):
                for number, cause in enumerate(causes, 1):
                    if cause := _of_source(source) or cause:
                        what = f"has an entry, number {number}, that can never work: {cause}"
                        yield Fault((table, name, key), what, "Change it, or remove it.")


def _of_source(source: Creature | Item | Perk | Effect) -> str:
    is_never_worn = isinstance(source, Item) and not source.slot
    return "the item has no `slot` to be worn in" if is_never_worn else ""


def _of_trigger(pack: Pack, table: str, trigger: Trigger) -> str:
    wants_other = any(one.to in ("other", "around") for one in trigger.then)
    causes = {
        "its `chance` is 0": not trigger.chance,
        f"`{trigger.on}` never happens to an enemy": table == "enemy"
        and trigger.on in _ONLY_PLAYERS,
        "`notice` never happens to a player": table in ("player", "perk")
        and trigger.on == "notice",
        f"nobody else takes part in `{trigger.on}`": wants_other
        and trigger.on in _WITH_NOBODY_ELSE,
        "a shot uses up `aimed` before it lands": "aimed" in trigger.when
        and trigger.on in ("hit", "miss"),
        "a player is no `machine`": table == "perk" and "machine" in trigger.when,
        "a player never gives up": any(
            one.surrenders and one.to in ("self", "friends", "party") for one in trigger.then
        )
        and table == "perk",
        "the dead take no `damage`": trigger.on == "kill"
        and any(one.damage and one.to == "other" for one in trigger.then),
        "a reaction does nothing": any(_is_empty(one) for one in trigger.then),
        "nobody gives up without `rules.prisoner`": not pack.rules.prisoner
        and (trigger.on == "surrender" or any(one.surrenders for one in trigger.then)),
        "its `ally` has no `gun`": any(
            one.ally and not pack.remains[one.ally].gun for one in trigger.then
        ),
    }
    return _of_conditions(trigger, trigger.on) or _first(causes)


def _of_modifier(modifier: Modifier) -> str:
    changed = [
        name for name in _CHANGES if getattr(modifier, name) != getattr(Modifier("shot"), name)
    ]
    causes = {
        "it changes nothing": not changed,
        **{
            f"`{modifier.on}` has no `{name}`": modifier.on not in _CHANGES[name]
            for name in changed
        },
    }
    return _of_conditions(modifier, modifier.on) or _first(causes)


def _of_conditions(record: Conditional, on: str) -> str:
    onlys = [one.only for one in record.then] if isinstance(record, Trigger) else []
    for names in (record.when, record.other, *onlys):
        opposed = [*((name, NOT + name) for name in names), *_OPPOSED]
        for first, second in [pair for pair in opposed if set(pair) <= set(names)]:
            return f"it asks for both `{first}` and `{second}`"
    needs_another = record.other or _BETWEEN_TWO.intersection(record.when)
    return f"nobody else takes part in `{on}`" if needs_another and on in _WITH_NOBODY_ELSE else ""


def _is_empty(reaction: Reaction) -> bool:
    return (
        replace(reaction, to="self", within=Reaction().within, only=(), price=False) == Reaction()
    )


def _first(causes: dict[str, bool]) -> str:
    return next((cause for cause, holds in causes.items() if holds), "")
