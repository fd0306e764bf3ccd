"""Limits on how often something may happen."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Hashable


class Bucket:
    """Refills at a steady rate, up to a burst. It can go into debt, which is time to wait."""

    def __init__(self, rate: float, burst: float, clock: Callable[[], float] = time.monotonic):
        self._rate, self._burst, self._clock = rate, burst, clock
        self._level, self._at = burst, clock()

    @property
    def full(self) -> bool:
        return self._level + (self._clock() - self._at) * self._rate >= self._burst

    def take(self, cost: float = 1) -> float:
        """How many seconds to wait before going on."""
        now = self._clock()
        self._level = min(self._burst, self._level + (now - self._at) * self._rate) - cost
        self._at = now
        return max(0, -self._level / self._rate)


class Quota:
    """At most `count` in any `seconds`, for each key."""

    def __init__(self, count: int, seconds: float, clock: Callable[[], float] = time.monotonic):
        self._count, self._seconds, self._clock = count, seconds, clock
        self._uses: dict[Hashable, deque[float]] = {}

    def __len__(self) -> int:
        return len(self._uses)

    def take(self, key: Hashable) -> float:
        """0 if one was granted, and otherwise the seconds until one is free."""
        now, uses = self._clock(), self._uses.setdefault(key, deque())
        while uses and uses[0] <= now - self._seconds:
            uses.popleft()
        if len(uses) >= self._count:
            return uses[0] + self._seconds - now
        uses.append(now)
        return 0

    async def wait_for(self, key: Hashable) -> None:
        while wait := self.take(key):  # noqa: ASYNC110
            await asyncio.sleep(wait)

    def refund(self, key: Hashable) -> None:
        if uses := self._uses.get(key):
            uses.pop()

    def prune(self) -> None:
        since = self._clock() - self._seconds
        self._uses = {key: uses for key, uses in self._uses.items() if uses and uses[-1] > since}
