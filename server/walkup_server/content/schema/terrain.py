"""Records of the building: terrain, what it is made of, and what lies on it."""

from typing import Annotated, Literal

from msgspec import Meta

from walkup_protocol import catalogue
from walkup_protocol.actions import Way
from walkup_server.content.schema.base import (
    Backdrop,
    ContentRecord,
    Count,
    Drawn,
    Few,
    Pace,
    Percent,
)
from walkup_shared.geometry.sight import RADIUS


class Material(ContentRecord, frozen=True):
    """What fire, bullets, blasts and current do to whatever is made of it."""

    catches: Percent = 0
    """The chance, each turn that fire is beside it."""
    burns: Annotated[int, Meta(ge=1, le=50)] = 3
    """For how many turns."""
    toughness: Count = 0
    """The damage that wears it away. Nothing does, if this is 0."""
    shatters: bool = False
    """A bullet breaks it, loudly, and flies on."""
    brittle: bool = False
    """A blast breaks it."""
    conducts: bool = False
    wreck: str = ""
    """The terrain that is left when it breaks or burns away."""


class Terrain(Drawn, frozen=True):
    background: Backdrop = ""
    walkable: bool = False
    opaque: bool = False
    cover: bool = False
    cost: Pace = 100
    """What a step onto it costs, as a percentage."""
    opens_to: str = ""
    closes_to: str = ""
    breaks_to: str = ""
    stairs: Way | None = None
    lines: Literal["", "light", "heavy", "double", "dashed"] = ""
    joins: bool = False
    material: str = ""
    lock: str = ""
    hides: Literal["", "crouched", "always"] = ""
    """Whom it hides. Only players get into what always does."""
    noise: Count = 0
    sharp: bool = False
    wet: bool = False
    sparks: bool = False
    light: Count = 0
    bursts: str = ""
    """The device that goes off when it breaks."""
    pushable: bool = False
    flips_to: str = ""
    barricade: bool = False
    """Standing behind it is as good as crouching."""
    switches_to: str = ""
    cuts_power: bool = False
    alarm: bool = False
    touch: bool = False
    """Walking into it switches it."""
    drop: bool = False
    hint: bool = False
    """It is explained when first seen."""


class Overlay(Drawn, frozen=True):
    background: Backdrop = ""
    hint: bool = False


class Blast(catalogue.Blast, frozen=True, forbid_unknown_fields=True):
    radius: Annotated[int, Meta(ge=0, le=RADIUS)] = 0
    damage: Count = 0
    noise: Few = 0
    smoke: Few = 0
    turns: Count = 0


class Device(Drawn, frozen=True, kw_only=True):
    """Something that goes off: after its `fuse`, in turns, or without one when trodden on."""

    blast: Blast
    fuse: Count | None = None
    salvage: str = ""
    """The item that disarming it gives."""


class Container(Drawn, frozen=True):
    on: tuple[str, ...] = ()
    """The terrain that it can be part of."""
    lock: str = ""
    refuge: bool = False
    one_of: bool = False
    """Each player may take one of the things in it, and then the rest are gone."""
