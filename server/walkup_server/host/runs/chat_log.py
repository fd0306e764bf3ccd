"""The latest lines said in one run, and who was there for each. They are only in memory."""

import time
from collections import deque
from collections.abc import Iterable

from walkup_server.store.abuse_reports import ChatLine
from walkup_server.store.accounts import Account

_LINES_KEPT = 20


class ChatLog:
    def __init__(self) -> None:
        self._lines: deque[tuple[ChatLine, set[int]]] = deque(maxlen=_LINES_KEPT)

    def add(self, name: str, text: str, present: Iterable[Account | None]) -> None:
        self._lines.append((ChatLine(time.time(), name, text), set(map(_id_of, present))))

    def heard_by(self, account: Account | None) -> list[ChatLine]:
        return [line for line, present in self._lines if _id_of(account) in present]

    def rename(self, old: str, new: str) -> None:
        for at, (line, present) in enumerate(list(self._lines)):
            if line.name == old:
                self._lines[at] = line._replace(name=new), present


def _id_of(account: Account | None) -> int:
    return account.id if account else 0
