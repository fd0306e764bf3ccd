"""The newcomers who wait for room on a full tower."""

import time
from collections.abc import Callable, Hashable

from walkup_protocol.codes import Code, Denied
from walkup_shared.language.phrases import Phrase

_PLACE_KEPT_SECONDS = 15
_A_SECOND, _MOST_ROOM = 4, 30
"""Room opens gradually, so that the load is felt as people go in."""


class WaitingLine:
    """A visitor keeps their place for as long as they keep asking."""

    def __init__(
        self, is_full: Callable[[], bool], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._is_full, self._clock = is_full, clock
        self._asked_at: dict[Hashable, float] = {}
        self._room, self._counted_at = 0.0, clock()

    def __len__(self) -> int:
        since = self._clock() - _PLACE_KEPT_SECONDS
        self._asked_at = {who: at for who, at in self._asked_at.items() if at > since}
        return len(self._asked_at)

    def require_turn(self, who: Hashable) -> None:
        """Let a visitor in, or refuse them with their place."""
        now, is_full = self._clock(), self._is_full()
        opened, self._counted_at = _A_SECOND * (now - self._counted_at), now
        self._room = 0 if is_full else min(_MOST_ROOM, self._room + opened)
        if not (len(self) or is_full):
            return
        self._asked_at[who] = now
        if (place := list(self._asked_at).index(who) + 1) > self._room:
            raise Denied(Code.BUSY, Phrase("denied.busy", count=place))
        del self._asked_at[who]
        self._room -= 1
