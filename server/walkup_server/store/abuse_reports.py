"""The names and lines of chat that visitors have reported to the host."""

import sqlite3
import time
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from walkup_server.store.accounts import Account


class ChatLine(NamedTuple):
    at: float
    name: str
    text: str
    is_reported: bool = False


class AbuseReport(NamedTuple):
    made: float
    reporter: str
    """Empty once their account is deleted."""
    subject: str
    line: str
    """Empty if it is the name that is reported."""
    chat: list[ChatLine]


class StoredAbuseReports:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, reporter: Account, subject: Account, line: str, chat: Sequence[ChatLine]) -> None:
        """The same report again, with no more said since, changes nothing."""
        self._db.execute(
            "INSERT OR IGNORE INTO abuse_report VALUES (NULL, ?, ?, ?, ?, ?)",
            [time.time(), reporter.id, subject.id, line, msgspec.json.encode(chat).decode()],
        )

    def all(self) -> list[AbuseReport]:
        """The oldest first."""
        rows = self._db.execute(
            "SELECT made, coalesce(reporters.name, ''), subjects.name, line, chat "
            "FROM abuse_report JOIN account AS subjects ON subjects.id = subject "
            "LEFT JOIN account AS reporters ON reporters.id = reporter ORDER BY abuse_report.id"
        )
        return [
            AbuseReport(made, by, subject, line, msgspec.json.decode(chat, type=list[ChatLine]))
            for made, by, subject, line, chat in rows
        ]

    def delete_about(self, subject: Account) -> int:
        return self._db.execute("DELETE FROM abuse_report WHERE subject = ?", [subject.id]).rowcount

    def delete_before(self, when: float) -> None:
        # Even a `DELETE` of nothing takes the lock for writing.
        if self._db.execute("SELECT 1 FROM abuse_report WHERE made < ?", [when]).fetchall():
            self._db.execute("DELETE FROM abuse_report WHERE made < ?", [when])
