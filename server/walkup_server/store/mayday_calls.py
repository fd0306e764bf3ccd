"""Mayday calls: their codes, and whether each is still open."""

import sqlite3
import time
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from walkup_protocol.listings import Call
from walkup_server.store.accounts import ACCOUNT, Account
from walkup_server.store.join_codes import new_code, normalised_code
from walkup_server.store.runs import OVERTIME, PRIVATE

_CALLS_LISTED = 20


class CallState(StrEnum):
    OPEN = "open"
    ANSWERED = "answered"
    EXPIRED = "expired"
    GIVEN_UP = "given_up"


class CallRecord(NamedTuple):
    run: int
    code: str
    floor: int
    expires: float
    state: str


class Calls:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def raise_call(self, run: int, floor: int, life: float) -> None:
        self._db.execute(
            "INSERT OR IGNORE INTO mayday VALUES (?, ?, ?, ?, ?, NULL)",
            [run, new_code(), floor, time.time() + life, CallState.OPEN],
        )

    def of(self, run: int | None) -> CallRecord | None:
        return self._one("run = ?", run)

    def by_code(self, code: str) -> CallRecord | None:
        return self._one("code = ?", normalised_code(code))

    def on_the_board(self, key: str) -> CallRecord | None:
        """A listed call, by its run's key. A private run's is found only by its code."""
        return self._one(f"run IN (SELECT id FROM run WHERE key = ? AND admit != '{PRIVATE}')", key)

    def close(self, run: int | None, state: CallState, rescuer: Account | None = None) -> None:
        """Close a call if it is open, so that of two rescuers exactly one is credited."""
        self._db.execute(
            "UPDATE mayday SET state = ?, rescuer = ? WHERE run = ? AND state = ?",
            [state, rescuer and rescuer.id, run, CallState.OPEN],
        )

    def rescuer(self, run: int) -> Account | None:
        query = f"SELECT {ACCOUNT} FROM mayday JOIN account ON account.id = rescuer WHERE run = ?"
        row = self._db.execute(query, [run]).fetchone()
        return Account.from_row(row) if row else None

    def who_set_out(self, run: int) -> set[Account]:
        """Everyone who has begun a rescue for a call, however it went."""
        rows = self._db.execute(
            f"SELECT {ACCOUNT} FROM run JOIN seat ON seat.run = run.id "
            "JOIN account ON account.id = seat.account WHERE answers = ?",
            [run],
        )
        return set(map(Account.from_row, rows))

    def overdue(self) -> list[int]:
        query = "SELECT run FROM mayday WHERE state = ? AND expires <= ?"
        return [run for (run,) in self._db.execute(query, [CallState.OPEN, time.time()])]

    def board(self) -> tuple[Call, ...]:
        """The open calls that anybody may answer, the most urgent first."""
        rows = self._db.execute(
            "SELECT key, name, mayday.floor, difficulty, CAST(mayday.expires AS INTEGER), "
            f"run.game, {OVERTIME} "
            "FROM mayday JOIN run ON run.id = mayday.run JOIN seat ON seat.run = run.id "
            "JOIN account ON account.id = seat.account WHERE state = ? AND admit != ? "
            "AND account.expires IS NULL ORDER BY mayday.expires LIMIT ?",
            [CallState.OPEN, PRIVATE, _CALLS_LISTED],
        )
        return tuple(replace(Call(*row), pack=game, overtime=level) for *row, game, level in rows)

    def _one(self, condition: str, value: object) -> CallRecord | None:
        query = f"SELECT run, code, floor, expires, state FROM mayday WHERE {condition}"
        row = self._db.execute(query, [value]).fetchone()
        return CallRecord(*row) if row else None
