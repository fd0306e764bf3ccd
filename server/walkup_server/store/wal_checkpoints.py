"""Copies SQLite's write-ahead log into the save file, without making the event loop wait."""

import asyncio
import logging
import sqlite3
import threading
from pathlib import Path

log = logging.getLogger(__name__)

_MOST_PAGES = 50_000
_READ = "SELECT count(*) FROM sqlite_master"


class WalCheckpointer:
    """Copies the log in a thread. Left to itself, SQLite would in the middle of a commit."""

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db, self._copier, self._reader = db, _connect(path), _connect(path)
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
            self._copier.close()
            self._reader.close()

    async def _flush(self) -> None:
        """Copy the whole log, so that it starts afresh. The last few pages are done on the loop."""
        try:
            await asyncio.to_thread(self._copy_most)
            self._copy(self._db)
        except sqlite3.Error as error:
            log.warning("the write-ahead log cannot be copied yet: %s", error)
        finally:
            self._task = None

    def _copy_most(self) -> None:
        with self._in_use:
            for _ in range(3):
                self._copy(self._copier)

    def _copy(self, db: sqlite3.Connection) -> None:
        """Run one checkpoint inside another connection's read, so that no commit can be lost.

        Before 3.51.3, SQLite loses commits if a writer restarts the log while a checkpoint is
        starting (https://sqlite.org/wal.html#walresetbug). Its locks rule that out during a read.
        If the log has pages to copy, the reader keeps any writer from restarting it. If it has
        none, the reader keeps the checkpoint from writing anything.
        """
        self._reader.execute("BEGIN")
        try:
            self._reader.execute(_READ).fetchall()
            db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        finally:
            self._reader.rollback()


def _connect(path: Path) -> sqlite3.Connection:
    """A connection with its files open, so that it needs no descriptor when there may be none."""
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    db.executescript(f"PRAGMA fullfsync = ON; {_READ}")
    return db
