"""How far behind the tower is running, and how much it eases off because of that."""

import asyncio
import logging
from collections.abc import Callable

log = logging.getLogger(__name__)

_SAMPLE_SECONDS, _SMOOTHING = 0.1, 0.2
_SLOWER, _FASTER = 1.04, 1.015
"""What one sample can change the slowdown by, so that a single stall changes little."""
_FULL, _SLOWEST = 2, 5
_WATCHER_DELAY_SECONDS = 0.25


class Load:
    """The lag is what a visitor's work waits: for the event loop, and then for its turn.

    While it is over `limit`, the slowdown grows. It shrinks again under half of that. A limit of
    0 only measures.
    """

    def __init__(self, limit: float) -> None:
        self._limit = limit
        self.lag, self.slowdown = 0.0, 1.0
        """Standing orders take this many times as long as usual."""

    @property
    def is_full(self) -> bool:
        return self.slowdown >= _FULL

    @property
    def watcher_delay(self) -> float:
        """The seconds for which watchers' frames are gathered before they are sent."""
        return _WATCHER_DELAY_SECONDS * self.slowdown if self.slowdown > 1 else 0

    async def follow(self, queue_wait: Callable[[], float]) -> None:
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + _SAMPLE_SECONDS
            await asyncio.sleep(_SAMPLE_SECONDS)
            self.take_sample(max(0, loop.time() - due) + queue_wait())

    def take_sample(self, lag: float) -> None:
        was_full = self.is_full
        self.lag += _SMOOTHING * (lag - self.lag)
        if self._limit and min(lag, self.lag) > self._limit:
            self.slowdown = min(_SLOWEST, self.slowdown * _SLOWER)
        elif self.lag < self._limit / 2:
            self.slowdown = max(1, self.slowdown / _FASTER)
        if self.is_full and not was_full:
            log.warning("full, with a lag of %.0f ms: newcomers wait", 1000 * self.lag)
        elif was_full and not self.is_full:
            log.info("no longer full")
