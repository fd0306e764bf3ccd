"""Names, and the secrets that hold them."""

import secrets
import sqlite3
import time
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, NamedTuple, Self

from walkup_server.store.database import transaction
from walkup_shared.safe_text import folded

ACCOUNT = "account.id, account.name, account.bot, account.expires IS NOT NULL"
_MOST_TOKENS = 20
_SOLE_RUNS = (
    "SELECT DISTINCT run FROM seat AS own WHERE account = ?1 AND NOT EXISTS "
    "(SELECT 1 FROM seat WHERE seat.run = own.run AND account != ?1 AND NOT gone)"
)


class Account(NamedTuple):
    id: int
    name: str
    bot: bool
    throwaway: bool

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> Self:
        return cls(row[0], row[1], bool(row[2]), bool(row[3]))


class Standing(NamedTuple):
    """What can change while an account is signed in."""

    password: str
    """An argon2 hash, or empty."""
    muted: bool
    banned: str | None
    """The reason."""


class Accounts:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def find(self, name: str) -> Account | None:
        query = f"SELECT {ACCOUNT} FROM account WHERE folded = ?"
        row = self._db.execute(query, [folded(name)]).fetchone()
        return Account.from_row(row) if row else None

    def holder(self, name: str) -> Account | None:
        """Whoever has a name, or had it until the host changed it."""
        query = (
            f"SELECT {ACCOUNT} FROM former_name JOIN account ON id = former_name.account "
            "WHERE former_name.folded = ?"
        )
        row = self._db.execute(query, [folded(name)]).fetchone()
        return Account.from_row(row) if row else self.find(name)

    def rename(self, account: Account, name: str) -> None:
        with transaction(self._db):
            self._db.execute(
                "INSERT OR IGNORE INTO former_name VALUES (?, ?)",
                [folded(account.name), account.id],
            )
            self._db.execute(
                "UPDATE account SET name = ?, folded = ? WHERE id = ?",
                [name, folded(name), account.id],
            )

    def former_names_in(self, run: int) -> list[str]:
        """Those that a run's players had and have no longer, folded."""
        query = (
            "SELECT former.folded FROM seat JOIN former_name AS former USING (account) "
            "JOIN account ON id = seat.account WHERE run = ? AND former.folded != account.folded"
        )
        return [name for (name,) in self._db.execute(query, [run])]

    def names_after(self, last: int) -> list[tuple[int, str]]:
        """The ids and names of the accounts made since the one with that id."""
        query = "SELECT id, name FROM account WHERE id > ? ORDER BY id"
        return self._db.execute(query, [last]).fetchall()

    def standing(self, account: Account) -> Standing:
        query = "SELECT password, muted, banned FROM account WHERE id = ?"
        row = self._db.execute(query, [account.id]).fetchone() or ("", True, "It was deleted.")
        return Standing(row[0], bool(row[1]), row[2])

    def claim(
        self, name: str, token: str, *, bot: bool = False, password: str = "", life: float = 0
    ) -> Account:
        """Make an account. With a `life` in seconds, it is a throwaway."""
        now = time.time()
        with transaction(self._db):
            (row,) = self._db.execute(
                "INSERT INTO account (name, folded, bot, seen, password, expires) "
                f"VALUES (?, ?, ?, ?, ?, ?) RETURNING {ACCOUNT}",
                [name, folded(name), bot, 0, password, now + life if life else None],
            ).fetchall()
            self.add_token(account := Account.from_row(row), token)
        return account

    def add_token(self, account: Account, token: str) -> None:
        """Let a token sign in. Only a hash is kept, and only of the newest few."""
        with transaction(self._db):
            self._db.execute(
                "INSERT INTO token (account, hash) VALUES (?, ?)", [account.id, _hashed(token)]
            )
            self._db.execute(
                "DELETE FROM token WHERE id IN "
                "(SELECT id FROM token WHERE account = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                [account.id, _MOST_TOKENS],
            )

    def remove_token(self, account: Account, token: str) -> None:
        query = "DELETE FROM token WHERE account = ? AND hash = ?"
        self._db.execute(query, [account.id, _hashed(token)])

    def holds(self, account: Account, token: str) -> bool:
        query = "SELECT 1 FROM token WHERE account = ? AND hash = ?"
        return bool(self._db.execute(query, [account.id, _hashed(token)]).fetchone())

    def set_password(self, account: Account, hashed: str, keep_token: str = "") -> None:
        with transaction(self._db):
            self._db.execute("UPDATE account SET password = ? WHERE id = ?", [hashed, account.id])
            self._db.execute(
                "DELETE FROM token WHERE account = ? AND hash != ?",
                [account.id, _hashed(keep_token)],
            )

    def set_muted(self, account: Account, muted: bool) -> None:
        self._db.execute("UPDATE account SET muted = ? WHERE id = ?", [muted, account.id])

    def set_banned(self, account: Account, reason: str | None) -> None:
        self._db.execute("UPDATE account SET banned = ? WHERE id = ?", [reason, account.id])

    def sanctioned(self) -> list[tuple[str, Standing]]:
        rows = self._db.execute(
            "SELECT name, muted, banned FROM account WHERE muted OR banned NOTNULL"
        )
        return [(name, Standing("", bool(muted), banned)) for name, muted, banned in rows]

    def touch(self, account: Account) -> None:
        self._db.execute("UPDATE account SET seen = ? WHERE id = ?", [time.time(), account.id])

    def latest_name(self) -> str:
        """The name last played under at this machine. Visitors are never `seen`."""
        row = self._db.execute(
            "SELECT name FROM account WHERE seen ORDER BY seen DESC LIMIT 1"
        ).fetchone()
        return str(row[0]) if row else ""

    def expired(self) -> list[Account]:
        rows = self._db.execute(f"SELECT {ACCOUNT} FROM account WHERE expires < ?", [time.time()])
        return list(map(Account.from_row, rows))

    def sole_runs(self, account: Account) -> list[int]:
        """The account's runs in which nobody else has a seat."""
        return [run for (run,) in self._db.execute(_SOLE_RUNS, [account.id])]

    def delete(self, account: Account) -> list[str]:
        """Delete an account and its sole runs. Returns their keys."""
        with transaction(self._db):
            query = f"DELETE FROM run WHERE id IN ({_SOLE_RUNS}) RETURNING key"
            runs = self._db.execute(query, [account.id]).fetchall()
            self._db.execute("DELETE FROM account WHERE id = ?", [account.id])
        return [key for (key,) in runs]


def new_token() -> str:
    return secrets.token_urlsafe(24)


def _hashed(token: str) -> bytes:
    """A token is random and long, so a fast hash is as good as a slow one."""
    return sha256(token.encode()).digest()
