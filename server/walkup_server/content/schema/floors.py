"""Records of floors: how each is laid out, and the order that they come in."""

from typing import Annotated, Literal

from msgspec import Meta

from walkup_server.content.schema.base import (
    Backdrop,
    ContentRecord,
    Count,
    Few,
    Percent,
    Positive,
    Size,
    Weights,
)
from walkup_server.content.schema.creatures import Routine
from walkup_shared.geometry.grid import MAX_WIDTH, Direction


class Room(ContentRecord, frozen=True):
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


class Partitioned(ContentRecord, frozen=True, tag="partition", tag_field="generator"):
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
    ring: Count = 0
    """If not 0, a corridor runs round the floor this far in, between outer rooms and a core."""


class Caves(ContentRecord, frozen=True, tag="caves", tag_field="generator"):
    size: Size
    wall: str
    facade: str
    floor: str
    fill: Percent = 44
    """How much is rock before it is smoothed."""
    smoothing: Annotated[int, Meta(ge=0, le=10)] = 4
    rooms: Annotated[int, Meta(ge=5, le=40)] = 9
    """How many regions enemies and supplies are shared among."""
    patches: dict[str, Few] = {}
    """How many of each terrain are strewn about, such as pools."""
    patch_reach: Annotated[int, Meta(ge=0, le=8)] = 2
    dark: bool = False


class Mark(ContentRecord, frozen=True):
    """What one character of a drawing stands for."""

    terrain: str = ""
    enemy: str = ""
    facing: Direction = "s"
    routine: Routine | None = None
    item: str = ""
    hostage: str = ""
    place: Literal["", "start", "exit", "fork"] = ""
    landmark: str = ""
    any: Literal["", "enemy", "hostage", "supply", "treasure", "lieutenant", "vip"] = ""
    """Something of this sort, as the floor's zone has it."""
    remains: str = ""
    device: str = ""
    container: str = ""
    """The mark's item is then inside it."""
    layers: tuple[Literal["unlit", "sprinkler", "wet", "fire"], ...] = ()


class Authored(ContentRecord, frozen=True, tag="authored", tag_field="generator"):
    drawing: str | Annotated[tuple[str, ...], Meta(min_length=1)]
    """Of several, each seed takes one, and may mirror it."""
    floor: str
    """What lies under a mark that names no terrain."""
    rooms: Positive
    legend: dict[str, Mark] = {}
    lessons: dict[str, tuple[Count, Count, Positive, Positive]] = {}
    """The x, y, width and height of the part of the drawing in which each is taught."""

    @property
    def drawings(self) -> tuple[str, ...]:
        return (self.drawing,) if isinstance(self.drawing, str) else self.drawing


class Vault(ContentRecord, frozen=True):
    """An authored room, drawn in `vault_legend`. One with no district is placed by name."""

    drawing: str
    district: str = ""


class District(ContentRecord, frozen=True):
    """What a stretch of the tower has, whichever route is taken through it."""

    set_piece: str = ""
    refuge: str = ""
    lieutenant: str = ""
    vip: str = ""
    objectives: tuple[str, ...] = ()
    events: tuple[str, ...] = ()
    hazards: tuple[str, ...] = ()
    """Tower rules, for the stairs that lead into it."""


class Fittings(ContentRecord, frozen=True):
    """What is added to a generated plan once it is furnished."""

    unlit: Percent = 0
    """The share of rooms with no ceiling lights."""
    lamp: str = ""
    """What stands in half of those."""
    sprinklers: Percent = 0
    fixtures: dict[str, Few] = {}
    """How many of each terrain stand against the walls."""
    vent: str = ""
    vents: Few = 0
    foliage: str = ""
    roots: str = ""
    """The terrain that foliage grows from."""
    traps: dict[str, Few] = {}
    containers: tuple[str, ...] = ()
    safe: str = ""
    safe_stand: str = ""
    locked_door: str = ""
    litter: dict[str, Few] = {}
    """Items that are scattered, this many of each."""
    treasure: Weights = {}
    """What is behind a lock."""


class Zone(ContentRecord, frozen=True):
    plan: Partitioned | Caves | Authored
    fittings: Fittings = Fittings()
    district: str = ""
    teams: tuple[tuple[str, ...], ...] = ()
    """Enemies who are posted together, since their tricks combine."""
    in_teams: Percent = 45
    """The share of posts that get a team."""
    beside_teams: Weights = {}
    """Terrain that stands at the first few posts, for a player to turn against those there."""
    impostors: Few = 0
    squad: Weights = {}
    """Whom heat sends."""
    enemies: Weights = {}
    supplies: Weights = {}
    hostages: Weights = {}
    event: str = ""
    """One that always happens here, first as a player arrives."""
    light: Backdrop = ""
    """The colour of its light, which tints all that is in sight. It changes no rule."""
