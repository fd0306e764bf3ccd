"""Records of floors: how each is laid out, and the order that they come in."""

from typing import Annotated, Literal

from msgspec import Meta

from walkup_server.content.cast import Routine
from walkup_server.content.entries import Count, Entry, Percent, Positive, Size, Weights
from walkup_shared.grid import MAX_WIDTH, Direction


class Room(Entry, frozen=True):
    """How one type of room is furnished."""

    floor: str
    motifs: tuple[str, ...] = ()
    """Drawings, in the pack's legend. One that fits is repeated across the room."""
    gap: tuple[Positive, Positive] = (2, 1)
    along_walls: Weights = {}
    clutter: Percent = 0
    """How much of the wall has something against it."""
    front: str = ""
    """What its wall to a corridor is made of, if not the zone's wall."""
    smallest: Size = (1, 1)
    largest: Size = (MAX_WIDTH, 255)


class Partitioned(Entry, frozen=True, tag="partition", tag_field="generator"):
    size: Size
    smallest: Size
    largest: Size
    wall: str
    facade: str
    corridor: str
    doors: Weights
    rooms: Weights
    window: str = ""
    corridors: tuple[Count, ...] = ()
    loops: Percent = 25
    """The chance of a door between neighbouring rooms that do not need one."""


class Mark(Entry, frozen=True):
    """What one character of a drawing stands for."""

    terrain: str = ""
    enemy: str = ""
    facing: Direction = "s"
    routine: Routine | None = None
    item: str = ""
    hostage: str = ""
    place: Literal["", "start", "exit"] = ""
    device: str = ""
    container: str = ""
    """The mark's item is then inside it."""
    layers: tuple[Literal["unlit", "sprinkler", "wet", "fire"], ...] = ()


class Authored(Entry, frozen=True, tag="authored", tag_field="generator"):
    drawing: str
    floor: str
    """What lies under a mark that names no terrain."""
    rooms: Positive
    legend: dict[str, Mark] = {}


class Fittings(Entry, frozen=True):
    """What is added to a generated plan once it is furnished."""

    unlit: Percent = 0
    """The share of rooms with no ceiling lights."""
    lamp: str = ""
    """What stands in half of those."""
    sprinklers: Percent = 0
    fixtures: dict[str, Count] = {}
    """How many of each terrain stand against the walls."""
    vent: str = ""
    vents: Count = 0
    foliage: str = ""
    roots: str = ""
    """The terrain that foliage grows from."""
    traps: dict[str, Count] = {}
    containers: tuple[str, ...] = ()
    safe: str = ""
    safe_stand: str = ""
    locked_door: str = ""
    treasure: Weights = {}
    """What is behind a lock."""


class Zone(Entry, frozen=True):
    plan: Partitioned | Authored
    fittings: Fittings = Fittings()
    squad: Weights = {}
    """Whom heat sends."""
    enemies: Weights = {}
    supplies: Weights = {}
    hostages: Weights = {}


class Stage(Entry, frozen=True):
    """One floor of a mode: its zone, and what is added to whatever its plan holds."""

    zone: str
    threat: Count = 0
    supplies: Count = 0
    hostages: Count = 0
    captors: Count = 0
    finds: tuple[tuple[str, ...], ...] = ()
    """One item of each group is certain to be there."""


class Mode(Entry, frozen=True):
    floors: Annotated[tuple[Stage, ...], Meta(min_length=1)]
    onward: str
    back: str
    """The terrain of the stairs to the next floor, and to the one before."""
    defeat: str
    """The enemy whose fall wins the run."""
