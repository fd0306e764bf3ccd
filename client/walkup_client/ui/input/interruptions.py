"""Times when keys are not meant for what is on screen, and must not be played."""

from math import inf

_STALL_SECONDS = 2
_PAUSE_SECONDS = 1.5


class Stall:
    """Notices that the tower is slow to answer. Keys would pile up, to be played blind."""

    def __init__(self) -> None:
        self._since = inf

    def observe(self, now: float, *, waiting: bool) -> None:
        self._since = min(self._since, now) if waiting else inf

    def begins_at(self, now: float) -> float | None:
        """When the present wait will count as a stall, unless it does already."""
        start = self._since + _STALL_SECONDS
        return start if now < start < inf else None

    def holds(self, now: float) -> bool:
        return now >= self._since + _STALL_SECONDS


class CutSentence:
    """Swallows the rest of a line whose box was taken away while it was being typed."""

    def __init__(self) -> None:
        self._until = -inf

    def begin(self, now: float) -> None:
        self._until = now + _PAUSE_SECONDS

    def swallows(self, now: float, *, ends_line: bool) -> bool:
        """It ends with Enter or Esc, or at a pause."""
        swallowed = now < self._until
        self._until = now + _PAUSE_SECONDS if swallowed and not ends_line else -inf
        return swallowed
