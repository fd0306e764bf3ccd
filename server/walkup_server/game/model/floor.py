"""The state of one floor."""

from enum import StrEnum
from functools import cached_property
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from walkup_server.engine.ground import Ground
from walkup_server.engine.layers import Layers
from walkup_server.game.model.entities import Entity, Population
from walkup_server.game.model.fighting import Squad
from walkup_shared.geometry.grid import Cell, Mask, box, mask_of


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


# To look a member up on its enum costs as much as three calls, and these are wanted at every step.
FIRE, SMOKE, WET, BLOOD = Layer.FIRE, Layer.SMOKE, Layer.WET, Layer.BLOOD
UNLIT, AJAR = Layer.UNLIT, Layer.AJAR


class Incoming(Struct):
    """An enemy on the stairs."""

    turns: int
    enemy: Entity


class Site(Struct, array_like=True, gc=False):
    """A part of a floor about which there is something to say, once."""

    area: tuple[int, int, int, int]
    sort: Literal["room", "vault", "lesson"]
    name: str
    told: bool = False
    """Only a lesson is kept once it is told, since its goal shows whenever a player is there."""

    def holds(self, x: int, y: int) -> bool:
        left, top, width, height = self.area
        return left <= x < left + width and top <= y < top + height


class ActiveObjective(Struct):
    """A floor's objective, until it is done or has failed."""

    objective: str
    turns: int = 0
    holding: bool = False
    lost_a_hostage: bool = False


class PendingEvent(Struct):
    """A floor's event, until it has happened for the last time."""

    event: str
    turns: int
    times: int


class PlanMark(Struct, array_like=True, gc=False):
    """Something that the floor's plan shows. `at` is exact, and no player is told it."""

    sort: str
    subject: str
    at: Cell


class Floor(Struct, dict=True):
    number: int
    zone: str
    width: int
    height: int
    terrain: bytes
    """Changed only by `retile`."""
    start: Cell
    exit: Cell | None
    rooms: int
    entities: Population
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
    task: ActiveObjective | None = None
    omen: PendingEvent | None = None
    squads: list[Squad] = []
    marks: list[PlanMark] = []
    prize: str = ""
    hazard: str = ""
    reached: int | None = None
    """The minutes that were left when it first was."""
    rules: list[str] = []
    """The tower rules in force."""
    imposed: list[str] = []
    """Those whose enemies, terrain and traps have been put in place."""
    recurring: dict[str, PendingEvent] = {}
    """The events of its zone and its rules."""
    missed: list[int] = []
    """The ids of the bodies that a radio check has sent somebody to."""
    unlocked: bool = False
    """Its safes open to anybody."""
    roused: bool = False
    """The last enemy has been in a fight."""

    @cached_property
    def ground(self) -> Ground:
        return Ground(self.terrain)

    @cached_property
    def bounds(self) -> Mask:
        return box(0, 0, self.width, self.height)

    def squad_of(self, enemy: Entity) -> Squad | None:
        return next((one for one in self.squads if enemy.id in one.members), None)

    def forget_derived(self) -> None:
        """Drop the caches of a floor that is being left, to save memory."""
        vars(self).clear()

    def expect(self, enemy: Entity, landing: Cell, turns: int) -> None:
        """Start an enemy, who is on no floor, along the stairs to this one."""
        self.incoming.append(Incoming(turns, replace(enemy, at=landing)))

    @property
    def stairs(self) -> Mask:
        return mask_of(at for at in (self.start, self.exit, self.fork) if at is not None)

    def remove_mark(self, subject: str) -> None:
        self.marks = [one for one in self.marks if one.subject != subject]

    def remove_mark_at(self, at: Cell) -> None:
        self.marks = [one for one in self.marks if one.at != at]

    def retile(self, at: Cell, number: int) -> None:
        self.ground = self.ground.with_tile(at, number)
        self.terrain = self.ground.terrain
