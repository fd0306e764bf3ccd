"""Records of people, what they carry, and what can befall them."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from walkup_protocol import catalogue
from walkup_server.content.entries import (
    Bonus,
    Count,
    Drawn,
    Entry,
    Few,
    Pace,
    Percent,
    Positive,
    Stat,
)

Trait: TypeAlias = Literal[
    "armoured",
    "boss",
    "no_hands",
    "rooted",
    "machine",
    "powered",
    "hunter",
    "captor",
    "shielded",
    "silent",
    "lieutenant",
    "creeps",
    "strangles",
    "tidy",
    "fast_hands",
    "medic",
    "scavenges",
    "low_profile",
    "disguised",
    "picks_locks",
    "breaches",
    "keen_ears",
    "insulated",
]
Power: TypeAlias = Literal[
    "slide", "dive", "double_tap", "shove", "listen", "radio_bluff", "snap_aim", "snatch"
]
GunTrait: TypeAlias = Literal["pins", "spreads", "knocks_back", "pierces", "ignites"]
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
]
DEPLOYED = {"build": "enemy", "strafe": "device", "rally": "effect"}
"""The tactics that need a creature's `deploys`, and the table that each looks for it in."""


class Gun(catalogue.Gun, frozen=True, forbid_unknown_fields=True):
    magazine: Positive
    damage: Count
    base: Count
    best_range: Count
    falloff: Count
    noise: Few
    burst: Annotated[int, Meta(ge=1, le=20)] = 1
    time: Pace = 100
    reload_time: Pace = 100
    loads: Count = 0
    ambush: Positive = 1
    traits: tuple[GunTrait, ...] = ()


class Benefit(catalogue.Benefit, frozen=True, forbid_unknown_fields=True):
    heal: Count = 0
    turns: Count = 0
    stamina: Count = 0


class Affliction(Entry, frozen=True):
    effect: str = ""
    turns: Count = 0


class Guise(Drawn, frozen=True, kw_only=True):
    """One of the looks that are dealt out, each run, to the unlabelled items of a group."""

    group: str


class Attachment(Entry, frozen=True):
    """What it does to the gun that it is fitted to."""

    best_range: Count = 0
    magazine: Positive = 100
    noise: Percent = 100
    reload_time: Pace = 100
    """Those three are percentages."""
    ambush: Positive = 1
    traits: tuple[GunTrait, ...] = ()


class Perk(Entry, frozen=True):
    ability: Power | None = None
    stamina: Count = 0
    stats: dict[Stat, Bonus] = {}
    traits: tuple[Trait, ...] = ()
    immune: tuple[str, ...] = ()


class Kit(Entry, frozen=True):
    wears: tuple[str, ...] = ()
    carries: tuple[str, ...] = ()
    ammo: dict[str, Count] = {}


class Item(Drawn, frozen=True):
    slot: str = ""
    gun: Gun | None = None
    stats: dict[Stat, Bonus] = {}
    benefit: Benefit | None = None
    ammo: str = ""
    rounds: Count = 0
    key: str = ""
    device: str = ""
    """What it becomes: when thrown if that has a fuse, and otherwise when used."""
    unlabelled: str = ""
    """The group of guises that it hides among."""
    attachment: Attachment | None = None
    traits: tuple[Trait, ...] = ()
    immune: tuple[str, ...] = ()
    inflicts: Affliction = Affliction()
    """With a blow, or if it is a gun with a hit."""
    time: Pace = 100
    """What using it costs, as a percentage of a turn."""
    reads: str = ""
    """The group of lines that it is one of. It is read in passing."""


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


class Hostage(Drawn, frozen=True, kw_only=True):
    reward: Benefit


class Remains(Drawn, frozen=True):
    clue: bool = False
    """Enemies who see it are suspicious. It can be dragged."""


class Effect(Entry, frozen=True):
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
