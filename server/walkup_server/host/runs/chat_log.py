"""The latest lines said in one run, and who was there for each. They are only in memory."""

import time
from collections import deque
from collections.abc import Iterable

from walkup_server.store.abuse_reports import ChatLine
from walkup_server.store.accounts import Account

_LINES_KEPT = 20


class ChatLog:
    def __init__(self) -> None:
        self._lines: deque[tuple[ChatLine, set[Account | None]]] = deque(maxlen=_LINES_KEPT)

    def add(self, name: str, text: str, present: Iterable[Account | None]) -> None:
        self._lines.append((ChatLine(time.time(), name, text), set(present)))

    def heard_by(self, account: Account | None) -> list[ChatLine]:
        return [line for line, present in self._lines if account in present]
