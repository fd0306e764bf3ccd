"""Keys that arrive faster than the tower answers them, and keys that are being held down.

A terminal never says that a key was released. All that marks a held key is the short, even gap
between its repeats.
"""

from collections import deque

_SAME_READ = 0.003
_REPEAT = 0.1
_RELEASED = 0.15
_LONGEST_QUEUE = 256


class Typeahead:
    def __init__(self) -> None:
        self._queue: deque[str] = deque()
        self._last, self._last_at = "", 0.0
        self._latched = ""

    def is_held(self, key: str, now: float) -> bool:
        return key == self._last and now - self._last_at < _RELEASED

    def offer(self, key: str, now: float, *, busy: bool) -> None:
        """Repeats never pile up behind a slow link, so letting go of a key stops the walk."""
        repeat = key == self._last and _SAME_READ < now - self._last_at < _REPEAT
        if not self.is_held(key, now):
            self._latched = ""
        self._last, self._last_at = key, now
        behind = busy or bool(self._queue)
        if key != self._latched and not (repeat and behind) and len(self._queue) < _LONGEST_QUEUE:
            self._queue.append(key)

    def take(self) -> str | None:
        return self._queue.popleft() if self._queue else None

    def cancel(self) -> None:
        """Forget what was typed ahead. A key that is down counts again once it is pressed anew."""
        self._queue.clear()
        self._latched = self._last
