"""Does slow work a slice at a time, between the commands that the event loop has to answer."""

import asyncio
import logging
import time
from typing import TypeVar

from walkup_shared.steps import Work

log = logging.getLogger(__name__)

T = TypeVar("T")
SLICE_SECONDS = 0.001
_LONGEST_URGENT_SLICE = 20
"""In ordinary slices."""


class SliceRunner:
    """Runs slow work on the event loop, without holding up commands.

    A thread would not do: it would hold the interpreter for 5 ms after every system call.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(self, work: Work[T], *, urgent: bool = False) -> T:
        """Finish a job. Jobs take turns, so a round of the loop has one slice, however many wait.

        An `urgent` job's slice is as long as its wait for it, so a busy loop cannot starve it.
        """
        longest = SLICE_SECONDS * (_LONGEST_URGENT_SLICE if urgent else 1)
        paused = time.perf_counter()
        while True:
            async with self._turn:
                now = time.perf_counter()
                end = now + min(longest, max(SLICE_SECONDS, now - paused))
                try:
                    next(work)
                    while time.perf_counter() < end:
                        next(work)
                except StopIteration as finished:
                    result: T = finished.value
                    return result
                paused = time.perf_counter()
                await asyncio.sleep(0)

    def run_in_background(self, work: Work[None]) -> asyncio.Task[None]:
        """Start work that only saves time later. It is no matter if it fails."""
        self._tasks.add(task := asyncio.create_task(self._attempt(work)))
        task.add_done_callback(self._tasks.discard)
        return task

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _attempt(self, work: Work[None]) -> None:
        try:
            await self.run(work, urgent=True)
        except Exception as error:
            log.warning("work ahead of time failed: %r", error)
