"""Records of what a perk, an item, an effect or a creature does by itself."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from walkup_server.content.schema.base import Bonus, ContentRecord, Count, Few, Pace, Percent
from walkup_server.content.schema.benefits import Benefit

Event: TypeAlias = Literal[
    "hit",
    "miss",
    "strike",
    "takedown",
    "kill",
    "hurt",
    "die",
    "friend_dies",
    "step",
    "vault",
    "reload",
    "notice",
    "free",
    "arrive",
    "turn",
]
Activity: TypeAlias = Literal["shot", "shot_at", "reload", "step"]
Condition: TypeAlias = Literal[
    "crouched",
    "sprinting",
    "aimed",
    "wounded",
    "beside_cover",
    "in_dark",
    "in_water",
    "last_round",
    "alert",
    "machine",
    "adjacent",
    "flanked",
]
NOT = "not_"
"""Before a condition, or the name of an effect, turns it round."""

_Conditions: TypeAlias = Annotated[tuple[str, ...], Meta(max_length=8)]


class Conditional(ContentRecord, frozen=True, kw_only=True):
    when: _Conditions = ()
    """Conditions, or effects, that must all hold of its owner."""
    other: _Conditions = ()
    """The same, of whoever else takes part: the target, the attacker or the killer."""


class Modifier(Conditional, frozen=True):
    """Changes an action before it is taken, and so shows in its preview."""

    on: Activity
    aim: Bonus = 0
    damage: Bonus = 0
    time: Pace = 100


class Reaction(ContentRecord, frozen=True):
    """What a trigger does, and to whom. Friends and foes are those in sight `within` a distance."""

    to: Literal["self", "other", "friends", "foes"] = "self"
    within: Annotated[int, Meta(ge=1, le=8)] = 8
    benefit: Benefit | None = None
    damage: Count = 0
    push: bool = False
    interrupts: bool = False
    """An enemy loses its count, its aim and any tiles that it has marked."""
    rounds: Few = 0
    """Put into the gun in hand, from nowhere."""
    time: Percent = 0
    """The part of a turn that is given back. That happens at most once a turn."""
    device: str = ""
    """Set going on their tile."""


class Trigger(Conditional, frozen=True):
    """When this happens, if that holds, do these things, at most so often."""

    on: Event
    then: Annotated[tuple[Reaction, ...], Meta(min_length=1, max_length=8)]
    chance: Percent = 100
    limit: Few = 0
    """How many times in each `per`. 0 is no limit."""
    per: Literal["turn", "floor", "run"] = "turn"


Triggers: TypeAlias = Annotated[tuple[Trigger, ...], Meta(max_length=16)]
Modifiers: TypeAlias = Annotated[tuple[Modifier, ...], Meta(max_length=16)]
