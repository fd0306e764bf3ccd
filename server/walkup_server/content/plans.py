"""Records of floors: how each is laid out, and the order that they come in."""

from typing import Annotated, Literal

from msgspec import Meta

from walkup_server.content.cast import Affliction, Benefit, Routine
from walkup_server.content.entries import Count, Entry, Few, Percent, Positive, Size, Weights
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
    ring: Count = 0
    """If not 0, a corridor runs round the floor this far in, between outer rooms and a core."""


class Caves(Entry, frozen=True, tag="caves", tag_field="generator"):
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


class Mark(Entry, frozen=True):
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


class Authored(Entry, frozen=True, tag="authored", tag_field="generator"):
    drawing: str
    floor: str
    """What lies under a mark that names no terrain."""
    rooms: Positive
    legend: dict[str, Mark] = {}
    lessons: dict[str, tuple[Count, Count, Positive, Positive]] = {}
    """The x, y, width and height of the part of the drawing in which each is taught."""


class Vault(Entry, frozen=True):
    """An authored room, drawn in `vault_legend`. One with no district is placed by name."""

    drawing: str
    district: str = ""


class District(Entry, frozen=True):
    """What a stretch of the tower has, whichever route is taken through it."""

    set_piece: str = ""
    refuge: str = ""
    lieutenant: str = ""
    vip: str = ""
    objectives: tuple[str, ...] = ()
    events: tuple[str, ...] = ()


class Objective(Entry, frozen=True):
    goal: Literal["collect", "switch", "free", "stop", "unseen"]
    subject: str = ""
    """The item, terrain or enemy that the goal is about."""
    count: Few = 0
    """How many of those, or of hostages, are added to the floor."""
    bars: bool = False
    deadline: Count = 0
    """After this many turns, whatever has not been switched breaks."""
    hold: Count = 0
    """Once it is switched a squad comes, and this many turns have to pass."""
    reward: str = ""


class Event(Entry, frozen=True):
    """Something that happens to a floor, some turns after it is entered."""

    after: tuple[Positive, Positive] = (20, 70)
    times: Positive = 1
    every: Positive = 8
    device: str = ""
    item: str = ""
    count: Few = 1
    near: Count = 0
    """The device or item lands this close to a player, or if 0 anywhere out of their way."""
    blackout: bool = False
    sprinklers: bool = False
    squad: bool = False
    cools: bool = False
    lure: bool = False
    """Enemies gather in one place."""
    inflicts: Affliction = Affliction()
    """On every enemy."""


class Aid(Entry, frozen=True):
    """What having freed a percentage of the hostages earns on the last floor."""

    share: Percent
    benefit: Benefit | None = None
    removes: Count = 0


class Ending(Entry, frozen=True):
    share: Percent = 0
    needs: tuple[str, ...] = ()
    """Kinds of hostage."""


class Fittings(Entry, frozen=True):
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


class Zone(Entry, frozen=True):
    plan: Partitioned | Caves | Authored
    fittings: Fittings = Fittings()
    district: str = ""
    teams: tuple[tuple[str, ...], ...] = ()
    """Enemies who are posted together, since their tricks combine."""
    impostors: Few = 0
    squad: Weights = {}
    """Whom heat sends."""
    enemies: Weights = {}
    supplies: Weights = {}
    hostages: Weights = {}


class Stage(Entry, frozen=True):
    """One floor of a mode: its zone, and what is added to whatever its plan holds."""

    zone: str
    threat: Annotated[int, Meta(ge=0, le=200)] = 0
    supplies: Few = 0
    hostages: Few = 0
    captors: Count = 0
    other: str = ""
    """Its zone on the other route."""
    fork: bool = False
    """The route is chosen on the floor below this one."""
    vaults: Count = 0
    set_piece: bool = False
    refuge: bool = False
    finds: tuple[tuple[str, ...], ...] = ()
    """One item of each group is certain to be there."""


class Mode(Entry, frozen=True):
    floors: Annotated[tuple[Stage, ...], Meta(min_length=1)]
    onward: str
    back: str
    """The terrain of the stairs to the next floor, and to the one before."""
    defeat: str = ""
    """The enemy whose fall wins the run. Without one, freeing the last floor's hostages does."""
    way_out: Literal["", "first", "last"] = ""
    """The run is won only by leaving: back through the first floor, or on from the last."""
    service: str = ""
    sealed: str = ""
    """The terrain of a fork's other stairs, and of whichever were not taken."""
    events: Percent = 0
    """The chance that a floor has one."""
    daily: bool = False
    practice: bool = False
    """It counts toward no score or total."""
