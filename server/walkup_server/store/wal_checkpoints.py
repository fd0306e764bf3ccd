"""Copies SQLite's write-ahead log into the save file, without making the event loop wait."""

import asyncio
import logging
import sqlite3
import threading
from pathlib import Path

log = logging.getLogger(__name__)

_MOST_PAGES = 50_000
_COPY = "PRAGMA wal_checkpoint(PASSIVE)"


class WalCheckpointer:
    """Copies the log in a thread. Left to itself, SQLite would in the middle of a commit."""

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        # Opened now, so that it needs no descriptor when there may be none.
        self._db, self._other = db, sqlite3.connect(path, check_same_thread=False)
        self._other.execute("SELECT count(*) FROM sqlite_master").fetchall()
        self._in_use = threading.Lock()
        self._task: asyncio.Task[None] | None = None
        self._flushed = db.total_changes
        db.execute(f"PRAGMA wal_autocheckpoint = {_MOST_PAGES}")

    def flush_after(self, changes: int) -> None:
        if self._db.total_changes - self._flushed >= changes and not self._task:
            self._flushed, self._task = self._db.total_changes, asyncio.create_task(self._flush())

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        with self._in_use:
            self._other.close()

    async def _flush(self) -> None:
        """Copy the whole log, so that it starts afresh. The last few pages are done on the loop."""
        try:
            await asyncio.to_thread(self._copy_most)
            self._db.execute(_COPY)
        except sqlite3.Error as error:
            log.warning("the write-ahead log cannot be copied yet: %s", error)
        finally:
            self._task = None

    def _copy_most(self) -> None:
        with self._in_use:
            for _ in range(3):
                self._other.execute(_COPY).fetchall()
