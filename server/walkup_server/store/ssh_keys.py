"""What a tower remembers for an SSH key, since the visitor's own machine can keep nothing."""

import sqlite3

from walkup_server.store.accounts import Account

_MOST_KEYS = 10


class SshKeys:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def recall(self, fingerprint: str) -> str:
        query = "SELECT memory FROM ssh_key WHERE fingerprint = ?"
        return next((str(one) for (one,) in self._db.execute(query, [fingerprint])), "")

    def remember(self, fingerprint: str, account: Account, memory: str) -> None:
        """Store a key's settings. Only an account's latest few keys are kept."""
        self._db.execute("REPLACE INTO ssh_key VALUES (?, ?, ?)", [fingerprint, account.id, memory])
        self._db.execute(
            "DELETE FROM ssh_key WHERE rowid IN "
            "(SELECT rowid FROM ssh_key WHERE account = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            [account.id, _MOST_KEYS],
        )
