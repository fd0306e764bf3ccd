"""Names, and the tokens that hold them."""

import secrets
import sqlite3
import time
from hashlib import sha256
from typing import NamedTuple

from walkup_shared.text import folded


class Account(NamedTuple):
    id: int
    name: str
    bot: bool


class Accounts:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def find(self, name: str) -> Account | None:
        query = "SELECT id, name, bot FROM account WHERE folded = ?"
        row = self._db.execute(query, [folded(name)]).fetchone()
        return Account(row[0], row[1], bool(row[2])) if row else None

    def claim(self, name: str, *, bot: bool) -> tuple[Account, str]:
        """A new account and its token, of which only a hash is kept."""
        token = secrets.token_urlsafe(24)
        (number,) = self._db.execute(
            "INSERT INTO account (name, folded, token, bot, seen) VALUES (?, ?, ?, ?, ?) "
            "RETURNING id",
            [name, folded(name), _hashed(token), bot, time.time()],
        ).fetchall()[0]
        return Account(number, name, bot), token

    def holds(self, account: Account, token: str) -> bool:
        query = "SELECT 1 FROM account WHERE id = ? AND token = ?"
        return bool(self._db.execute(query, [account.id, _hashed(token)]).fetchone())

    def touch(self, account: Account) -> None:
        self._db.execute("UPDATE account SET seen = ? WHERE id = ?", [time.time(), account.id])

    def latest_name(self) -> str:
        row = self._db.execute("SELECT name FROM account ORDER BY seen DESC LIMIT 1").fetchone()
        return str(row[0]) if row else ""


def _hashed(token: str) -> bytes:
    """A token is random and long, so a fast hash is as good as a slow one."""
    return sha256(token.encode()).digest()
