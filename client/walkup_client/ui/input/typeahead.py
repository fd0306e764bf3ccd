"""Keys that arrive faster than the tower answers them, and keys that are being held down.

A terminal never says that a key was released. A held key shows as one press, a long pause, and
then repeats with short gaps between them.
"""

from collections import deque
from math import inf

_SAME_READ = 0.003
_REPEAT = 0.1
_FIRST_PAUSE = 0.75
_LONGEST_QUEUE = 256


class Typeahead:
    def __init__(self) -> None:
        self.due: float | None = None
        """When a press that may be a held key's first repeat will have proved not to be."""
        self._queue: deque[str] = deque()
        self._last, self._last_at = "", 0.0
        self._latched = False

    def may_be_held(self, key: str, now: float) -> bool:
        return key == self._last and now - self._last_at < _REPEAT

    def offer(self, key: str, now: float, *, busy: bool) -> None:
        """Queues a key.

        Repeats never pile up behind a slow link, so letting go of a key stops the walk.
        """
        # Another key proves the one in doubt a real press, as surely as time does.
        self._settle(now if key == self._last else inf)
        gap = now - self._last_at if key == self._last else _FIRST_PAUSE
        self._last, self._last_at, self.due = key, now, None
        self._latched &= gap < _FIRST_PAUSE
        if self._latched:
            self.due = now + _REPEAT if gap >= _REPEAT else None
        elif not (_SAME_READ < gap < _REPEAT and (busy or self._queue)):
            self._enqueue(key)

    def repeat(self, key: str, now: float, *, busy: bool) -> None:
        """Queues a key that a browser says is a repeat, unless others are waiting."""
        self._settle(now)
        if not (self._latched or busy or self._queue):
            self._enqueue(key)

    def take(self, now: float) -> str | None:
        self._settle(now)
        return self._queue.popleft() if self._queue else None

    def cancel(self) -> None:
        """Forget what was typed ahead. A key that is down counts again once it is pressed anew."""
        self._queue.clear()
        self._latched, self.due = True, None

    def await_release(self, key: str) -> None:
        """One key counts again only once it is pressed anew. Others that were typed ahead stand."""
        while self._queue and self._queue[0] == key:
            self._queue.popleft()
        if key == self._last:
            self._latched, self.due = True, None

    def _settle(self, now: float) -> None:
        if self.due is not None and now >= self.due:
            self._latched, self.due = False, None
            self._enqueue(self._last)

    def _enqueue(self, key: str) -> None:
        if len(self._queue) < _LONGEST_QUEUE:
            self._queue.append(key)
