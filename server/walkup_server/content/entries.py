"""What all content records are made of."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from walkup_shared.grid import MAX_WIDTH

Count: TypeAlias = Annotated[int, Meta(ge=0)]
Positive: TypeAlias = Annotated[int, Meta(ge=1)]
Percent: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Weights: TypeAlias = dict[str, Positive]
Size: TypeAlias = tuple[Annotated[int, Meta(ge=1, le=MAX_WIDTH)], Positive]
Stat: TypeAlias = Literal[
    "speed", "attack", "defense", "armour", "aim", "pack", "stamina", "weight", "noise", "sight"
]


class Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Drawn(Entry, frozen=True):
    glyph: Annotated[str, Meta(min_length=1, max_length=1)]
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}$", max_length=7)]
    plain: Annotated[str, Meta(max_length=1)] = ""
