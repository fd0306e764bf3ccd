"""Invites to a party."""

import sqlite3
import time
from typing import NamedTuple

from walkup_server.store.accounts import Account
from walkup_server.store.join_codes import new_code, normalised_code


class Invite(NamedTuple):
    run: int
    expires: float
    used_by: int | None


class Invites:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def current(self, run: int, life: float) -> str:
        """The run's unused invite, or a new one if that has less than half its life left."""
        query = "SELECT code FROM invite WHERE run = ? AND used_by IS NULL AND expires > ?"
        if row := self._db.execute(query, [run, time.time() + life / 2]).fetchone():
            return str(row[0])
        self._db.execute(
            "INSERT INTO invite VALUES (?, ?, ?, NULL)",
            [code := new_code(), run, time.time() + life],
        )
        return code

    def find(self, code: str) -> Invite | None:
        row = self._db.execute(
            "SELECT run, expires, used_by FROM invite WHERE code = ?", [normalised_code(code)]
        ).fetchone()
        return Invite(*row) if row else None

    def use(self, code: str, by: Account) -> None:
        self._db.execute(
            "UPDATE invite SET used_by = ? WHERE code = ?", [by.id, normalised_code(code)]
        )
