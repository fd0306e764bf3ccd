"""Wall time, which the rules know nothing of: the pace of standing orders, and countdowns."""

from collections.abc import Callable, Collection
from functools import partial
from math import ceil
from typing import NamedTuple, Protocol

from walkup_server.game.model.run import Run
from walkup_server.game.model.scene import scene_of
from walkup_server.game.players import readiness
from walkup_server.game.players.seating import SeatEvent
from walkup_server.game.senses.player_vision import is_hunted
from walkup_server.game.turns import Input
from walkup_server.view.match import Match

_PARTY_STEP, _LARGEST_BATCH = 1 / 30, 16
_CALM_COUNTDOWN = 30


class Timer(Protocol):
    def when(self) -> float: ...

    def cancel(self) -> None: ...


class Clock(Protocol):
    """The part of an event loop that keeps time."""

    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], object]) -> Timer: ...


class _Countdown(NamedTuple):
    timer: Timer
    actions: int
    """How many the player had made when it began. Free ones are not counted."""


class RunTimers:
    """One run's timers. `in_turn` is given a seat and its step that is due, and may put it off."""

    def __init__(
        self,
        clock: Clock,
        step_seconds: float,
        enter: Callable[[Input], None],
        in_turn: Callable[[int, Callable[[], None]], None] = lambda seat, step: step(),
        batch_seconds: float = 0,
    ) -> None:
        self._in_turn, self._batch_seconds = in_turn, batch_seconds
        self._clock, self._step_seconds, self._enter = clock, step_seconds, enter
        self._steps: dict[int, Timer] = {}
        self._countdowns: dict[int, _Countdown] = {}

    def seconds_left(self, seat: int) -> int:
        if seat not in self._countdowns:
            return 0
        return max(1, ceil(self._countdowns[seat].timer.when() - self._clock.time()))

    def _pace(self, run: Run) -> float:
        is_shared = self._step_seconds and run.is_party
        return max(self._step_seconds, _PARTY_STEP) if is_shared else self._step_seconds

    def batch_steps(self, run: Run) -> int:
        """How many steps of a standing order are taken together."""
        pace = self._pace(run)
        return max(1, min(_LARGEST_BATCH, round(self._batch_seconds / pace))) if pace else 1

    def review(
        self, match: Match, connected: Collection[int], countdown: int, pauses: float = 1
    ) -> bool:
        """Set the timers that the run now needs. True if a countdown began or ended.

        The next step of a standing order comes after that many of the `pauses` between steps.
        """
        clock, run = self._clock, match.run
        if not (run.is_party or run.seats[0].order):
            return False
        awaited = readiness.awaited(match.pack, run) if countdown else set()
        wait, changed = pauses * self._pace(run), False
        for seat in run.seats:
            number, scene = seat.number, scene_of(match.pack, run, seat)
            is_idle = number in connected and number not in self._steps
            if is_idle and readiness.has_a_step(scene, seat):
                self._steps[number] = clock.call_later(wait, partial(self._step, number))

            late = number in awaited
            running = self._countdowns.get(number)
            if running and not (late and running.actions == seat.deeds.actions):
                self._countdowns.pop(number).timer.cancel()
                changed = True
            if late and number not in self._countdowns:
                seconds = countdown if is_hunted(scene, seat) else max(countdown, _CALM_COUNTDOWN)
                timeout = Input(number, occurrence=SeatEvent.TIMED_OUT)
                timer = clock.call_later(seconds, partial(self._enter, timeout))
                self._countdowns[number], changed = _Countdown(timer, seat.deeds.actions), True
        return changed

    def stop(self) -> None:
        for timer in [*self._steps.values(), *(one.timer for one in self._countdowns.values())]:
            timer.cancel()
        self._steps, self._countdowns = {}, {}

    def _step(self, seat: int) -> None:
        self._in_turn(seat, partial(self._take_step, seat, self._steps[seat]))

    def _take_step(self, seat: int, timer: Timer) -> None:
        if self._steps.get(seat) is timer:
            del self._steps[seat]
            self._enter(Input(seat))
