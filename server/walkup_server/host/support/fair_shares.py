"""Shares the event loop's time between visitors, by how much of it each has lately taken."""

import asyncio
import heapq
import time
import types
from collections import deque
from collections.abc import Awaitable, Callable, Generator
from math import inf
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from walkup_server.host.support.request_origin import Origin

T = TypeVar("T")
SLICE_SECONDS = 0.004
_ALLOWANCE = 1 / 7
"""The part of the core that a visitor can use without falling behind the others."""
_HEAVY_AHEAD_SECONDS, _MOST_AHEAD_SECONDS = 5, 20
_REST_SECONDS, _MOST_BEHIND_SECONDS = 0.03, 0.5
_NEW_LINK_SECONDS = 0.02
"""What a link is taken to have used already, so that opening more gains nothing."""
_PAUSE_ROUNDS, _PAUSE_SECONDS = 8, 0.002
_BATCH = 16


class _Usage:
    """A virtual clock, as packet schedulers use. The earliest `due` goes first.

    Work that comes after a rest is due when it comes, so ordinary visitors are served in order.
    A key on a page is answered in about ten small pieces, and those keep the first one's place.
    Whoever works more than the allowance runs ahead of the real clock, and goes last.
    """

    def __init__(self) -> None:
        self.due = self._worked_at = -inf

    def note_request(self, now: float) -> None:
        if now - self._worked_at > _REST_SECONDS:
            self.due = max(self.due, now)

    def add(self, seconds: float, now: float) -> None:
        due = max(self.due, now - _MOST_BEHIND_SECONDS) + seconds / _ALLOWANCE
        self.due, self._worked_at = min(due, now + _MOST_AHEAD_SECONDS), now


class FairShares:
    """Lets visitors' work onto the loop a slice at a time.

    Work starts at once until a slice is used up. Then the loop attends to its sockets, and those
    who wait go in order of usage: first their address's, then their link's. A piece of work is
    never interrupted, so a bystander waits for a slice and the longest piece.
    """

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self.clock = clock
        self._addresses: WeakValueDictionary[str, _Usage] = WeakValueDictionary()
        self._requests: dict[str, Share] = {}
        self._waiting: dict[Share, float] = {}
        """When each began to wait."""
        self._longest_wait = 0.0
        self._first: Share | None = None
        self._spent, self._scheduled, self._depth = 0.0, False, 0

    def for_link(self, origin: Origin) -> "Share":
        usage = self._addresses.setdefault(origin.network, _Usage())
        return Share(self, usage, is_exempt=not origin.network)

    def for_requests(self, origin: Origin) -> "Share":
        """The one share of all HTTP requests from an address."""
        if origin.network not in self._requests:
            self._requests[origin.network] = self.for_link(origin)
        return self._requests[origin.network]

    def prune(self) -> None:
        self._requests = {key: one for key, one in self._requests.items() if not one.is_idle}

    def take_longest_wait(self) -> float:
        """Since the last call. A heavy address's waits are its own doing, and do not count."""
        now = self.clock()
        still = [now - since for share, since in self._waiting.items() if not share.is_heavy]
        longest, self._longest_wait = max([self._longest_wait, *still]), 0.0
        return longest

    def admits(self, share: "Share") -> bool:
        """Whether a share may work now, ahead of all who wait."""
        first = self._first
        return self.has_time and (first is None or share.rank < first.rank)

    @property
    def has_time(self) -> bool:
        return self._spent < SLICE_SECONDS

    def enqueue(self, share: "Share") -> None:
        self._waiting.setdefault(share, self.clock())
        if self._first is None or share.rank < self._first.rank:
            self._first = share
        self._schedule()

    def begin(self) -> None:
        self._depth += 1

    def end(self) -> bool:
        """Finish a piece of work. False if it was part of another, which pays for it."""
        self._depth -= 1
        return not self._depth

    def spend(self, seconds: float) -> None:
        self._spent += seconds
        if not self.has_time:
            self._schedule()

    def _schedule(self) -> None:
        if not self._scheduled:
            self._scheduled = True
            asyncio.get_running_loop().call_soon(self._start_slice)

    def _start_slice(self) -> None:
        rounds = 0 if self.has_time else _PAUSE_ROUNDS
        self._spent = 0.0
        self._pause(rounds, self.clock() + _PAUSE_SECONDS)

    def _pause(self, rounds: int, until: float) -> None:
        """Let the loop go round, since answering a bystander takes it several rounds."""
        if rounds and self._waiting and self.clock() < until:
            asyncio.get_running_loop().call_soon(self._pause, rounds - 1, until)
            return
        for share in heapq.nsmallest(_BATCH, self._waiting, key=_rank):
            since = self._waiting.pop(share)
            if not share.is_heavy:
                self._longest_wait = max(self._longest_wait, self.clock() - since)
            share.wake()
        self._first = min(self._waiting, key=_rank, default=None)
        # This comes after those just woken, so it sees what they have spent.
        asyncio.get_running_loop().call_soon(self._review)

    def _review(self) -> None:
        self._scheduled = False
        if self._waiting or not self.has_time:
            self._schedule()


class Share:
    """One link's claim on the loop. As a context manager, it is charged for the block's time."""

    def __init__(self, shares: FairShares, address: _Usage, *, is_exempt: bool = False) -> None:
        self._is_exempt = is_exempt
        self._shares, self._address, self._own = shares, address, _Usage()
        self._own.due = shares.clock() + _NEW_LINK_SECONDS / _ALLOWANCE
        self._queue: deque[Callable[[], None] | asyncio.Future[None]] = deque()
        self._began: list[float] = []

    @property
    def rank(self) -> tuple[float, float]:
        return self._address.due, self._own.due

    @property
    def waiting(self) -> int:
        return len(self._queue)

    @property
    def is_heavy(self) -> bool:
        ahead = self._address.due - self._shares.clock()
        return not self._is_exempt and ahead > _HEAVY_AHEAD_SECONDS

    @property
    def is_idle(self) -> bool:
        return not self._queue and self._own.due < self._shares.clock()

    @property
    def may_work(self) -> bool:
        return not self._queue and self._shares.admits(self)

    @property
    def has_time(self) -> bool:
        """Whether any of the slice is left, for work whose turn has come."""
        return self._shares.has_time

    def __enter__(self) -> None:
        self._shares.begin()
        self._began.append(self._shares.clock())

    def __exit__(self, *_: object) -> None:
        seconds = self._shares.clock() - self._began.pop()
        if self._shares.end():
            self.charge(seconds)

    def charge(self, seconds: float) -> None:
        now = self._shares.clock()
        self._address.add(seconds, now)
        self._own.add(seconds, now)
        self._shares.spend(seconds)

    def do(self, work: Callable[[], None]) -> None:
        """Do some work now, or else in this share's turn."""
        self._note_request()
        if self.may_work:
            with self:
                work()
        else:
            self._queue.append(work)
            self._shares.enqueue(self)

    def wake(self) -> None:
        """Let the oldest work that waits run in the loop's next round. `FairShares` calls this."""
        work = self._queue.popleft()
        if self._queue:
            self._shares.enqueue(self)
        if not isinstance(work, asyncio.Future):
            asyncio.get_running_loop().call_soon(self._resume, work)
        elif not work.done():
            work.set_result(None)

    def _resume(self, work: Callable[[], None]) -> None:
        if self.has_time:
            with self:
                work()
        else:
            self._queue.appendleft(work)
            self._shares.enqueue(self)

    async def turn(self, cost: float = 0) -> None:
        """Wait until this share may work. `cost` is the seconds of work that cannot be timed."""
        self._note_request()
        if not self.may_work:
            await self._wait()
            # Many are woken together, and those before may have used up the slice.
            while not self.has_time:
                await self._wait()
        if cost:
            self.charge(cost)

    async def run(self, work: Awaitable[T], *, every_step: bool = False, overhead: float = 0) -> T:
        """Start a coroutine in turn, and charge the time that it runs for.

        With `every_step`, it also waits its turn after each pause, so it must hold no lock.
        """
        steps = work.__await__()
        try:
            await self.turn(overhead)
            return await self._timed(steps, every_step)
        finally:
            steps.close()

    def _note_request(self) -> None:
        if not self._queue:
            now = self._shares.clock()
            self._address.note_request(now)
            self._own.note_request(now)

    async def _wait(self) -> None:
        woken: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queue.append(woken)
        self._shares.enqueue(self)
        await woken

    @types.coroutine
    def _timed(self, steps: Generator[Any, None, T], every_step: bool) -> Generator[Any, None, T]:
        thrown: BaseException | None = None
        while True:
            try:
                with self:
                    awaited = steps.send(None) if thrown is None else steps.throw(thrown)
            except StopIteration as finished:
                result: T = finished.value
                return result
            finally:
                thrown = None
            try:
                yield awaited
                if every_step:
                    yield from self.turn().__await__()
            except GeneratorExit:
                raise
            except BaseException as error:
                thrown = error


def _rank(share: Share) -> tuple[float, float]:
    return share.rank
