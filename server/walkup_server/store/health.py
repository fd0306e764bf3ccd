"""Whether the saves can be written now, found out without making the event loop wait."""

import os
import secrets
import sqlite3
import time
from pathlib import Path

_PATIENCE_MS = 20
_TRUSTED_SECONDS = 0.1
_AFTER_FAILURE_BYTES = 256 * 1024
"""More than an action and its snapshot, since a nearly full disk still takes a small write."""


class SaveHealth:
    """Watches a tower's connection, and shortens its wait for a lock from SQLite's five seconds."""

    def __init__(self, db: sqlite3.Connection, path: Path | None) -> None:
        self._db, self._path = db, path
        self._file = path.stat() if path else None
        self._was_locked, self._has_failed, self._trusted_until = False, False, 0.0
        db.execute(f"PRAGMA busy_timeout = {_PATIENCE_MS}")

    def is_locked(self) -> bool:
        """Whether another program is writing. Until it is seen to stop, no write waits for it."""
        if self._path is None or self._db.in_transaction:
            return False
        try:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.rollback()
            locked = False
        except sqlite3.Error as error:
            locked = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
        if locked != self._was_locked:
            self._db.execute(f"PRAGMA busy_timeout = {0 if locked else _PATIENCE_MS}")
            self._was_locked = locked
        return locked

    def note_failure(self) -> None:
        """Take in that a write has failed, so that `fault` tries harder."""
        self._has_failed, self._trusted_until = True, 0.0

    def fault(self) -> str | None:
        """Why play cannot be saved, if it cannot. It commits a write to find out."""
        if self._is_detached():
            return "the save file has been moved, replaced or deleted"
        if self.is_locked():
            return "the saves are locked by another program"
        try:
            self._db.execute("SELECT 1 FROM run LIMIT 1").fetchall()
        except sqlite3.Error:
            return "the saves cannot be read"
        try:
            if time.monotonic() >= self._trusted_until:
                self._write()
        except sqlite3.Error:
            self.note_failure()
            return "the saves cannot be written"
        return None

    def _write(self) -> None:
        # The bytes are random because SQLite does not write a page that stays the same.
        filler = secrets.token_bytes(_AFTER_FAILURE_BYTES if self._has_failed else 8)
        self._db.execute("REPLACE INTO setting VALUES ('health_check', ?)", [filler])
        self._has_failed, self._trusted_until = False, time.monotonic() + _TRUSTED_SECONDS

    def _is_detached(self) -> bool:
        """Whether writes go to a file that the next start will not find."""
        if not (self._path and self._file):
            return False
        try:
            return not os.path.samestat(self._file, self._path.stat())
        except OSError:
            return True
