"""The newcomers who wait for room on a full tower."""

import time
from collections.abc import Callable, Hashable
from itertools import islice

from walkup_protocol.codes import Code, Denied
from walkup_shared.language.phrases import Phrase

_PLACE_KEPT_SECONDS = 15
_AT_ONCE, _GAP_SECONDS = 5, 0.25
"""Any of the first few may go in, one after another, so that the load is felt as they do."""


class WaitingLine:
    """A visitor keeps their place for as long as they keep asking."""

    def __init__(
        self, is_full: Callable[[], bool], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._is_full, self._clock = is_full, clock
        self._asked_at: dict[Hashable, float] = {}
        self._next_at = 0.0

    def __len__(self) -> int:
        since = self._clock() - _PLACE_KEPT_SECONDS
        self._asked_at = {who: at for who, at in self._asked_at.items() if at > since}
        return len(self._asked_at)

    def require_turn(self, who: Hashable) -> None:
        """Let a visitor in, or refuse them with their place."""
        now, is_full = self._clock(), self._is_full()
        if not (len(self) or is_full):
            return
        self._asked_at[who] = now
        if is_full or now < self._next_at or who not in islice(self._asked_at, _AT_ONCE):
            place = list(self._asked_at).index(who) + 1
            raise Denied(Code.BUSY, Phrase("denied.busy", count=place))
        del self._asked_at[who]
        self._next_at = now + _GAP_SECONDS
