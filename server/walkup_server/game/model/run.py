"""The whole state of a run. All of it is saved, and nothing else affects the rules."""

from collections.abc import Hashable
from enum import StrEnum
from functools import cached_property
from hashlib import sha256
from typing import TypeAlias

import msgspec
from msgspec import Struct, field

from walkup_protocol.actions import Order
from walkup_protocol.view import Wound
from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.engine.layers import packed, unpacked
from walkup_server.game.model.floor import Floor
from walkup_shared.geometry.grid import Cell, Mask

PreparedFloors: TypeAlias = dict[tuple[int, Hashable], Floor]
"""Floors made ahead of time, by their number and inputs. They change no result."""


class ProfileCarryOver(Struct, frozen=True, omit_defaults=True):
    """All that a run takes from a profile."""

    kit: str = ""
    locked: tuple[str, ...] = ()
    """Items that are kept out of the tower."""
    runs: int = 0
    last_outcome: str = ""
    last_floor: int = 0
    last_killer: str = ""
    detours: tuple[int, ...] = ()
    """For a rescue, the floors that the captive reached by the other route."""


class TimelineEntry(Struct, array_like=True, gc=False):
    turn: int
    floor: int
    what: str
    subject: str = ""


class RememberedThing(Struct, frozen=True, array_like=True, gc=False):
    """Something that does not move, as it was last seen."""

    alias: int
    kind: str
    at: Cell
    count: int
    visited: bool = False


class Memory(Struct, dict=True):
    """What one player knows of one floor."""

    tiles: bytes
    things: dict[int, RememberedThing] = {}
    """By entity id."""
    told: bytes = b""
    dark: bytes = b""
    shunned: bytes = b""
    shunned_until: int = 0
    """The cones that the player was last glimpsed in, which exploring keeps out of for a while."""
    live: bytes = b""
    """Water that carried current when last seen."""

    @cached_property
    def checked(self) -> tuple[bytes, bytes, Mask]:
        """A terrain, these tiles as they then were, and the cells in which the two agree."""
        return b"", b"", 0

    def forget_derived(self) -> None:
        vars(self).clear()

    @property
    def hearsay(self) -> Mask:
        """The cells known only from a plan."""
        return unpacked(self.told)

    @hearsay.setter
    def hearsay(self, cells: Mask) -> None:
        self.told = packed(cells)


class SeatStats(Struct):
    actions: int = 0
    shots: int = 0
    hits: int = 0
    kills: int = 0
    takedowns: int = 0
    rescued: int = 0
    revives: int = 0
    freed: int = 0
    wounds: list[Wound] = []
    """The latest, for the recap."""


class Condition(StrEnum):
    STANDING = "standing"
    DOWN = "down"
    CAPTURED = "captured"


class Mayday(StrEnum):
    NONE = ""
    ALLOWED = "allowed"
    CALLED = "called"
    ANSWERED = "answered"


_STANDING, _CALLED, _ANSWERED = Condition.STANDING, Mayday.CALLED, Mayday.ANSWERED


class Seat(Struct, dict=True):
    """One player's place in a run."""

    number: int
    floor: int = 1
    entity: int = 0
    ticks: int = 0
    memories: dict[int, Memory] = {}
    in_view: dict[int, int] = {}
    """The alias of each actor in view, by entity id. Out of sight, an alias is forgotten."""
    last_alias: int = 0
    order: Order | None = None
    deeds: SeatStats = field(default_factory=SeatStats)
    condition: Condition = Condition.STANDING
    remaining: int = 0
    """Ticks until one who is down is captured, or a captive works loose."""
    escaped_alone: bool = False
    """Has worked loose while nobody else was playing."""
    engaged: bool = False
    attacked: int | None = None
    """The tick of the last attack on them."""
    timeouts: int = 0
    away: bool = False
    calm_since: int = 0
    deputy: bool = False
    """A bot plays this seat."""
    absent: bool = False
    gone: bool = False
    dragging: int | None = None
    ping: tuple[int, Cell, int] | None = None
    """The floor, the place and the turn."""
    hauling: int | None = None
    """The id of the body that they are dragging."""
    heard: int | None = None
    """The tick of the last noise from out of sight."""
    forewarned: bytes = b""
    """The tiles that they knew to be marked or live, when it was last their move."""
    perks_owed: int = 0
    met: list[str] = []

    @cached_property
    def _met(self) -> set[str]:
        return set(self.met)

    @cached_property
    def noted(self) -> set[str]:
        """Kinds that need no second look."""
        return set()

    def meet(self, word: str) -> bool:
        """True the first time."""
        if word in self._met:
            return False
        self._met.add(word)
        self.met.append(word)
        return True

    @property
    def attended(self) -> bool:
        return not (self.away or self.deputy or self.gone)

    @property
    def in_play(self) -> bool:
        return self.attended and self.condition is _STANDING

    @property
    def unattended(self) -> bool:
        """On their feet, with nobody at the keys."""
        return not self.attended and self.condition is _STANDING

    @property
    def turn(self) -> int:
        return self.ticks // TICKS_PER_TURN

    @property
    def memory(self) -> Memory:
        return self.memories[self.floor]


class Run(Struct, dict=True):
    seed: str
    mode: str
    difficulty: str
    seats: list[Seat]
    floors: dict[int, Floor] = {}
    """Those that anyone has reached."""
    outcome: str = ""
    mayday: Mayday = Mayday.NONE
    first: int = 1
    goal: int = 0
    """In answer to a Mayday, the run goes from floor `first` to the captive's."""
    heat: int = 0
    lost: int = 0
    keys: dict[str, int] = {}
    identified: list[str] = []
    heritage: ProfileCarryOver = ProfileCarryOver()
    other_route: bool = False
    saved: list[str] = []
    """The kind of each hostage who has been freed."""
    dealt: dict[str, int] = {}
    """How many lines of each group have been used."""
    lesson: str = ""
    routed: bool = False
    """The mode's last enemy has fallen, and only the way out is left."""
    timeline: list[TimelineEntry] = []

    @cached_property
    def prepared(self) -> PreparedFloors:
        return {}

    @property
    def is_party(self) -> bool:
        return len(self.seats) > 1

    @property
    def members(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.gone]

    @property
    def halted(self) -> bool:
        return self.outcome != "" or self.mayday is _CALLED

    @property
    def has_called(self) -> bool:
        return self.mayday is _CALLED or self.mayday is _ANSWERED

    def remember(self, floor: int, what: str, subject: str = "") -> None:
        self.timeline.append(
            TimelineEntry(max(seat.turn for seat in self.seats), floor, what, subject)
        )

    def eyes_of(self, seat: Seat) -> Seat:
        """Whose view a seat is shown.

        A captive watches a teammate: one who is playing, if there is one.
        """
        if seat.condition is not Condition.CAPTURED:
            return seat
        present = [one for one in self.members if not one.absent]
        return min(present, key=lambda one: not one.attended, default=seat)

    def digest(self) -> str:
        plain = msgspec.to_builtins(self, str_keys=True)
        return sha256(msgspec.json.encode(plain, order="sorted")).hexdigest()[:32]
