"""Records of people, what they carry, and what can befall them."""

from typing import Literal, TypeAlias

from walkup_protocol import catalogue
from walkup_server.content.entries import Count, Drawn, Entry, Percent, Positive, Stat

Trait: TypeAlias = Literal[
    "armoured", "boss", "no_hands", "rooted", "machine", "powered", "hunter", "captor"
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
]


class Gun(catalogue.Gun, frozen=True, forbid_unknown_fields=True):
    traits: tuple[GunTrait, ...] = ()


class Benefit(catalogue.Benefit, frozen=True, forbid_unknown_fields=True):
    pass


class Guise(Drawn, frozen=True, kw_only=True):
    """One of the looks that are dealt out, each run, to the unlabelled items of a group."""

    group: str


class Item(Drawn, frozen=True):
    slot: str = ""
    gun: Gun | None = None
    stats: dict[Stat, int] = {}
    benefit: Benefit | None = None
    ammo: str = ""
    rounds: Count = 0
    key: str = ""
    device: str = ""
    """What it becomes: when thrown if that has a fuse, and otherwise when used."""
    unlabelled: str = ""
    """The group of guises that it hides among."""


class Creature(Drawn, frozen=True, kw_only=True):
    health: Positive
    stats: dict[Stat, int] = {}
    wears: tuple[str, ...] = ()
    carries: tuple[str, ...] = ()
    ammo: dict[str, Count] = {}
    traits: tuple[Trait, ...] = ()
    routine: Routine = "stand"
    tactics: tuple[Tactic, ...] = ()
    """Tried in order while it is alert; the first that applies is its action."""
    inflicts: Benefit | None = None
    """What its blows do besides damage."""
    shout: Count = 0
    """The noise that it makes on spotting a player."""
    threat: Positive = 1
    drops: dict[str, Percent] = {}
    remains: str = ""


class Hostage(Drawn, frozen=True, kw_only=True):
    reward: Benefit


class Remains(Drawn, frozen=True):
    clue: bool = False
    """Enemies who see it are suspicious. It can be dragged."""


class Effect(Entry, frozen=True):
    speed: Count = 100
    """A percentage of the sufferer's own."""
    stats: dict[Stat, int] = {}
    harm: Count = 0
    every: Positive = 1
    """It does its harm once in this many turns."""
    blinds: bool = False
    bleeds: bool = False
    flames: bool = False
    """It sets light to the floor, and water ends it."""
    living: bool = False
    """Machines are spared it."""


class Affliction(Entry, frozen=True):
    effect: str = ""
    turns: Count = 0
