"""Records of people, what they carry, and what can befall them."""

from typing import Literal, TypeAlias

from walkup_server.content.schema.base import (
    Bonus,
    ContentRecord,
    Count,
    Drawn,
    Few,
    Percent,
    Positive,
    Stat,
    Trait,
)
from walkup_server.content.schema.benefits import Affliction, Benefit
from walkup_server.content.schema.triggers import Modifiers, Triggers

Power: TypeAlias = Literal[
    "slide", "dive", "double_tap", "shove", "listen", "radio_bluff", "snap_aim", "snatch"
]
Routine: TypeAlias = Literal["patrol", "guard", "stand"]
Tactic: TypeAlias = Literal[
    "flee_when_hurt",
    "dose_when_hurt",
    "reload",
    "keep_distance",
    "take_cover",
    "close_in",
    "take_aim",
    "shoot",
    "strike",
    "chase",
    "surrender",
    "call_out",
    "radio",
    "raise_alarm",
    "threaten",
    "duck",
    "flank",
    "suppress",
    "flush_out",
    "sweep",
    "wind_up",
    "lie_in_wait",
    "build",
    "patch_up",
    "rally",
    "lay_trap",
    "smoke_screen",
    "demolish",
    "scorch",
    "charge",
    "strafe",
    "summon",
    "follow_plan",
    "watch_lane",
    "volley",
    "revive",
    "fetch_help",
    "hit_and_run",
    "follow_shield",
]
DEPLOYED = {"build": "enemy", "strafe": "device", "rally": "effect"}
"""The tactics that need a creature's `deploys`, and the table that each looks for it in."""


class Perk(ContentRecord, frozen=True):
    ability: Power | None = None
    stamina: Count = 0
    family: str = ""
    capstone: bool = False
    """It is offered only to somebody who has enough of its family, and no other capstone."""
    stats: dict[Stat, Bonus] = {}
    traits: tuple[Trait, ...] = ()
    immune: tuple[str, ...] = ()
    triggers: Triggers = ()
    modifiers: Modifiers = ()


class Creature(Drawn, frozen=True, kw_only=True):
    health: Positive
    stats: dict[Stat, Bonus] = {}
    wears: tuple[str, ...] = ()
    carries: tuple[str, ...] = ()
    ammo: dict[str, Count] = {}
    traits: tuple[Trait, ...] = ()
    routine: Routine = "stand"
    tactics: tuple[Tactic, ...] = ()
    """Tried in order while it is alert; the first that applies is its action."""
    inflicts: Benefit | None = None
    """What its blows do besides damage."""
    shout: Few = 0
    """The noise that it makes on spotting a player."""
    threat: Positive = 1
    drops: dict[str, Percent] = {}
    remains: str = ""
    immune: tuple[str, ...] = ()
    leaves: str = ""
    """A device that its fall sets going."""
    deploys: str = ""
    """The enemy that it builds, the device that it calls down, or the effect that it rouses."""
    becomes: str = ""
    """What it gets up again as, at the floor's landmark of that name."""
    grabs: str = ""
    """A hostage who is beside it as it does."""
    counts_as: str = ""
    rank: Few = 0
    """The highest in a squad leads it."""
    triggers: Triggers = ()
    modifiers: Modifiers = ()


class Hostage(Drawn, frozen=True, kw_only=True):
    reward: Benefit
    """For whoever gets no favour from them. Its key is given in any case."""
    favour: str = ""


class Remains(Drawn, frozen=True):
    clue: bool = False
    """Enemies who see it are suspicious. It can be dragged."""
    gun: str = ""
    """As an ally, it fires this item once a turn, without a miss, until the magazine is empty."""


class Effect(ContentRecord, frozen=True):
    speed: Count = 100
    """A percentage of the sufferer's own."""
    stats: dict[Stat, Bonus] = {}
    harm: Count = 0
    every: Positive = 1
    """It does its harm once in this many turns."""
    blinds: bool = False
    bleeds: bool = False
    flames: bool = False
    """It sets light to the floor, and water ends it."""
    living: bool = False
    """Machines are spared it."""
    immune: tuple[str, ...] = ()
    then: Affliction = Affliction()
    """What follows when it wears off."""
    triggers: Triggers = ()
    modifiers: Modifiers = ()
