"""Records of what a perk, an item, an effect or a creature does by itself."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from walkup_server.content.schema.base import Bonus, ContentRecord, Count, Few, Pace, Percent
from walkup_server.content.schema.benefits import Benefit

Event: TypeAlias = Literal[
    "hit",
    "miss",
    "missed",
    "strike",
    "takedown",
    "kill",
    "accident",
    "surrender",
    "hurt",
    "die",
    "friend_dies",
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
    "spotted",
    "free",
    "arrive",
    "turn",
]
Activity: TypeAlias = Literal["shot", "shot_at", "strike", "blast", "reload", "step", "throw"]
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
    "moving",
    "tired",
    "empty",
    "unseen",
    "hunted",
    "leader",
    "close",
    "far",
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


Subjects: TypeAlias = Literal[
    "self", "other", "nearest", "foes", "around", "all_foes", "friends", "party"
]


class Reaction(ContentRecord, frozen=True):
    """What a trigger does, and to whom. Each field that is set is done, in this order."""

    to: Subjects = "self"
    within: Annotated[int, Meta(ge=1, le=30)] = 8
    only: _Conditions = ()
    """What must hold of each of them."""
    shoots: bool = False
    """The owner takes a shot at them, in no time."""
    benefit: Benefit | None = None
    damage: Count = 0
    push: bool = False
    interrupts: bool = False
    """An enemy loses its count, its aim and any tiles that it has marked."""
    disarms: bool = False
    takes_down: bool = False
    surrenders: bool = False
    forgets: bool = False
    retreats: bool = False
    """An enemy gets away to the next floor, and waits there by the stairs that lead on."""
    rounds: Few = 0
    """Put into the gun in hand, from nowhere."""
    ammo: Few = 0
    """Added to the pool of the gun in hand."""
    drains: Few = 0
    """Stamina."""
    time: Percent = 0
    """The part of a turn that is given back. That happens at most once a turn."""
    listens: bool = False
    heat: Bonus = 0
    noise: Few = 0
    device: str = ""
    """Set going on their tile."""
    ally: str = ""
    """Remains that have a `gun`, left on their tile to fight for the owner."""
    price: bool = False
    """It is done only if an earlier reaction of its trigger did something."""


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
