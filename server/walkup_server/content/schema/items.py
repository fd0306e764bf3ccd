"""Records of items, guns and kits."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from walkup_protocol import catalogue
from walkup_server.content.schema.base import (
    Bonus,
    ContentRecord,
    Count,
    Drawn,
    Few,
    Pace,
    Percent,
    Positive,
    Stat,
    Trait,
)
from walkup_server.content.schema.benefits import Affliction, Benefit
from walkup_server.content.schema.triggers import Modifiers, Triggers

GunTrait: TypeAlias = Literal["pins", "spreads", "knocks_back", "pierces", "ignites"]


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


class Guise(Drawn, frozen=True, kw_only=True):
    """One of the looks that are dealt out, each run, to the unlabelled items of a group."""

    group: str


class Attachment(ContentRecord, frozen=True):
    """What it does to the gun that it is fitted to."""

    best_range: Count = 0
    magazine: Positive = 100
    noise: Percent = 100
    reload_time: Pace = 100
    """Those three are percentages."""
    ambush: Positive = 1
    traits: tuple[GunTrait, ...] = ()


class Kit(ContentRecord, frozen=True):
    wears: tuple[str, ...] = ()
    carries: tuple[str, ...] = ()
    ammo: dict[str, Count] = {}
    family: str = ""
    """That of one perk in its first offer."""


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
    family: str = ""
    """A named item suits a family of perks. It has a price, so nothing takes it unasked."""
    triggers: Triggers = ()
    modifiers: Modifiers = ()
    """Those two work while it is worn, or if it is a gun, in hand."""
