"""The shape of a content pack."""

from functools import cached_property
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from walkup_protocol import catalogue
from walkup_protocol.actions import Way
from walkup_server.content.tileset import Tileset
from walkup_shared.errors import one_of
from walkup_shared.grid import MAX_WIDTH, Direction
from walkup_shared.sight import RADIUS

Count: TypeAlias = Annotated[int, Meta(ge=0)]
Positive: TypeAlias = Annotated[int, Meta(ge=1)]
Percent: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Weights: TypeAlias = dict[str, Positive]
Size: TypeAlias = tuple[Annotated[int, Meta(ge=1, le=MAX_WIDTH)], Positive]
Stat: TypeAlias = Literal["speed", "attack", "defense", "armour", "aim", "pack"]
Trait: TypeAlias = Literal["armoured", "boss", "no_hands", "rooted"]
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
]


class Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Drawn(Entry, frozen=True):
    glyph: Annotated[str, Meta(min_length=1, max_length=1)]
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}$", max_length=7)]
    plain: Annotated[str, Meta(max_length=1)] = ""


class Terrain(Drawn, frozen=True):
    background: str = ""
    walkable: bool = False
    opaque: bool = False
    cover: bool = False
    cost: Positive = 100
    """What a step onto it costs, as a percentage."""
    opens_to: str = ""
    closes_to: str = ""
    breaks_to: str = ""
    stairs: Way | None = None
    lines: Literal["", "light", "heavy", "double", "dashed"] = ""
    joins: bool = False


class Gun(catalogue.Gun, frozen=True, forbid_unknown_fields=True):
    pass


class Benefit(catalogue.Benefit, frozen=True, forbid_unknown_fields=True):
    pass


class Item(Drawn, frozen=True):
    slot: str = ""
    gun: Gun | None = None
    stats: dict[Stat, int] = {}
    benefit: Benefit | None = None
    ammo: str = ""
    rounds: Count = 0


class Cone(Entry, frozen=True):
    arc: Literal[90, 180, 360]
    reach: Annotated[int, Meta(ge=1, le=RADIUS)]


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


class Effect(Entry, frozen=True):
    speed: Positive = 100
    """A percentage of the sufferer's own."""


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


class Authored(Entry, frozen=True, tag="authored", tag_field="generator"):
    drawing: str
    floor: str
    """What lies under a mark that names no terrain."""
    rooms: Positive
    legend: dict[str, Mark] = {}


class Zone(Entry, frozen=True):
    plan: Partitioned | Authored
    enemies: Weights = {}
    supplies: Weights = {}
    hostages: Weights = {}


class Stage(Entry, frozen=True):
    """One floor of a mode: its zone, and what is added to whatever its plan holds."""

    zone: str
    threat: Count = 0
    supplies: Count = 0
    hostages: Count = 0
    finds: tuple[tuple[str, ...], ...] = ()
    """One item of each group is certain to be there."""


class Mode(Entry, frozen=True):
    floors: Annotated[tuple[Stage, ...], Meta(min_length=1)]
    onward: str
    back: str
    """The terrain of the stairs to the next floor, and to the one before."""
    defeat: str
    """The enemy whose fall wins the run."""


class Difficulty(Entry, frozen=True):
    health: Positive = 100
    threat: Positive = 100
    supplies: Positive = 100


class Rules(Entry, frozen=True):
    player: str
    difficulty: str
    floor_size: Size
    """A smaller plan is centred in this."""
    slots: tuple[str, ...]
    ammo: dict[str, Positive]
    """The most that each pool holds."""
    calm_cone: Cone
    alert_cone: Cone
    aim_bonus: Count
    cover_on_line: Percent
    cover_beside: Percent
    cover_crouched: Percent
    crouched_step: Positive
    stroll: Positive
    door_muffling: Count
    brawl_noise: Count
    search_turns: Positive
    low_health: Percent
    max_pack: Positive
    captive: str = ""
    """The kind of hostage that stands for a captured player."""
    down_turns: Positive = 10
    captive_turns: Positive = 150
    revived_health: Percent = 40
    party_threat: Count = 70
    party_supplies: Count = 80
    """The percentages that each further player adds to a floor's budgets."""


class Pack(Entry, frozen=True, dict=True):
    id: str
    rules: Rules
    terrain: dict[str, Terrain]
    legend: dict[str, Mark]
    player: dict[str, Creature]
    enemy: dict[str, Creature]
    hostage: dict[str, Hostage]
    item: dict[str, Item]
    remains: dict[str, Drawn]
    effect: dict[str, Effect]
    room: dict[str, Room]
    zone: dict[str, Zone]
    mode: dict[str, Mode]
    difficulty: dict[str, Difficulty]
    words: dict[str, dict[str, str]]
    """By language, then by dotted key."""

    @cached_property
    def tiles(self) -> Tileset:
        return Tileset(self.terrain)

    def creature(self, kind: str) -> Creature:
        return self.enemy.get(kind) or self.player[kind]

    def mode_named(self, name: str) -> str:
        """No name means the first."""
        return one_of(self.mode, name or next(iter(self.mode)), "mode")

    def difficulty_named(self, name: str) -> str:
        return one_of(self.difficulty, name or self.rules.difficulty, "difficulty")
