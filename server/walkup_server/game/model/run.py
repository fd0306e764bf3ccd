"""The whole state of a run. All of it is saved, and nothing else affects the rules."""

from collections.abc import Hashable
from enum import StrEnum
from functools import cached_property
from hashlib import sha256
from typing import TypeAlias

import msgspec
from msgspec import Struct

from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.progress import Mode
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.floor import Floor
from walkup_server.game.model.seat import Condition, Seat

HEAT_SHARES = 12
"""Heat is kept in twelfths of an action, which any size of party divides."""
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
    overtime: int = 0


class TimelineEntry(Struct, array_like=True, gc=False):
    turn: int
    floor: int
    what: str
    subject: str = ""


class Retreat(Struct):
    """An enemy who has fallen back to a floor, until a player gets there."""

    floor: int
    enemy: Entity


class Mayday(StrEnum):
    NONE = ""
    ALLOWED = "allowed"
    CALLED = "called"
    ANSWERED = "answered"


_CALLED, _ANSWERED = Mayday.CALLED, Mayday.ANSWERED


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
    clock: int = 0
    """What the party has spent of the time until midnight, in parts of a minute."""
    taken: int = 0
    """The hostages who have been taken away since midnight."""
    earned: list[int] = []
    """The stretches of floors whose perk a rescue has earned."""
    told: list[str] = []
    """The warnings that are given only once."""
    retreats: list[Retreat] = []
    knows_finale: bool = False
    takeoff: int | None = None
    """The party's tick at which the last enemy gets away."""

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
    def playing(self) -> int:
        """How many members are not away, for scaling what is sent against them. At least one."""
        return max(1, sum(not one.away for one in self.members))

    @property
    def halted(self) -> bool:
        return self.outcome != "" or self.mayday is _CALLED

    @property
    def has_called(self) -> bool:
        return self.mayday is _CALLED or self.mayday is _ANSWERED

    @property
    def spent(self) -> int:
        """The party's time, in ticks: the most that any member has played."""
        return max(seat.spent for seat in self.seats)

    def overtime_rules(self, mode: Mode) -> tuple[str, ...]:
        return mode.overtime[: self.heritage.overtime]

    def heat_level(self, pack: Pack) -> int:
        return self.heat // (HEAT_SHARES * pack.rules.heat.level)

    def has_done(self, what: str, subject: str) -> bool:
        return any(one.what == what and one.subject == subject for one in self.timeline)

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
