"""What all content records are made of."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from walkup_shared.geometry.grid import MAX_WIDTH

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
    "dodges",
    "relays",
    "deaf",
]

# Every number is bounded, so that no pack can ask for work without end.
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2000)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=2000)]
Few: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Percent: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Pace: TypeAlias = Annotated[int, Meta(ge=10, le=1000)]
"""What something takes, as a percentage of a turn."""
Bonus: TypeAlias = Annotated[int, Meta(ge=-100, le=100)]
Weights: TypeAlias = dict[str, Positive]
Size: TypeAlias = tuple[
    Annotated[int, Meta(ge=1, le=MAX_WIDTH)], Annotated[int, Meta(ge=1, le=255)]
]
KINDS = ("player", "enemy", "hostage", "item", "remains", "device", "container", "guise")
"""The tables whose entries share one set of names."""
Stat: TypeAlias = Literal[
    "speed", "attack", "defense", "armour", "aim", "pack", "stamina", "weight", "noise", "sight"
]
Backdrop: TypeAlias = Annotated[
    str, Meta(pattern=r"^(#[0-9a-fA-F]{6})?$", max_length=7, description="a colour such as #203040")
]


class ContentRecord(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Drawn(ContentRecord, frozen=True):
    glyph: Annotated[str, Meta(min_length=1, max_length=1, description="one character")]
    colour: Annotated[
        str,
        Meta(pattern=r"^#[0-9a-fA-F]{6}$", max_length=7, description="a colour such as #f0c060"),
    ]
    plain: Annotated[str, Meta(max_length=1, description="one ASCII character")] = ""
