"""The state of one floor."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct, field

from walkup_server.engine.entities import Roster
from walkup_server.engine.layers import Layers
from walkup_server.game.components import Entity
from walkup_shared.grid import Cell


class Layer(StrEnum):
    FIRE = "fire"
    SMOKE = "smoke"
    WET = "wet"
    BLOOD = "blood"
    SCORCH = "scorch"
    WORN = "worn"
    SPRINKLER = "sprinkler"
    UNLIT = "unlit"
    """Has no ceiling light."""
    AJAR = "ajar"
    """Doors that players have left open."""


class Incoming(Struct):
    """An enemy on the stairs."""

    turns: int
    enemy: Entity


class Site(Struct, array_like=True):
    """A part of a floor about which there is something to say, once."""

    area: tuple[int, int, int, int]
    sort: Literal["room", "vault", "lesson"]
    name: str


class Task(Struct):
    """A floor's objective, until it is done or has failed."""

    objective: str
    turns: int = 0
    holding: bool = False


class Omen(Struct):
    """A floor's event, until it has happened for the last time."""

    event: str
    turns: int
    times: int


class Floor(Struct):
    number: int
    zone: str
    width: int
    height: int
    terrain: bytes
    """Replaced, never changed in place, so that whatever is derived from it can be cached."""
    start: Cell
    exit: Cell | None
    rooms: int
    entities: Roster[Entity]
    layers: Layers = field(default_factory=Layers)
    wear: dict[Cell, int] = {}
    ticks: int = 0
    incoming: list[Incoming] = []
    reported: Cell | None = None
    """Where an alarm or a radio call last put the players."""
    fork: Cell | None = None
    """The stairs to the other route, until one has been chosen."""
    landmarks: dict[str, Cell] = {}
    sites: list[Site] = []
    task: Task | None = None
    omen: Omen | None = None
