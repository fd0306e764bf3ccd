"""Copying the write-ahead log while commits go on."""

import sqlite3
from contextlib import closing

import pytest

from walkup_server.store.database import FILE_NAME, open_folder
from walkup_server.store.wal_checkpoints import WalCheckpointer


@pytest.mark.parametrize("already_copied", [False, True])
async def test_no_checkpoint_can_write_while_the_log_can_restart(tmp_path, already_copied):
    """SQLite's race needs both. A commit comes as each checkpoint starts, to see which it has."""
    path, commits, exposed = tmp_path / FILE_NAME, [], []

    def restarts():
        return (tmp_path / f"{FILE_NAME}-wal").read_bytes()[12:24]

    def commit_meanwhile(statement):
        if "wal_checkpoint" not in statement:
            return
        with closing(sqlite3.connect(path, isolation_level=None)) as other:
            other.execute("PRAGMA wal_checkpoint").fetchall()
            before = restarts()
            other.execute("INSERT INTO setting VALUES (?, '')", [len(commits)])
            commits.append(statement)
            (_, _, copied) = other.execute("PRAGMA wal_checkpoint").fetchone()
            exposed.append(restarts() != before and copied > 0)

    with open_folder(tmp_path) as db, closing(WalCheckpointer(db, path)) as checkpointer:
        db.execute("INSERT INTO setting VALUES ('first', '')")
        if already_copied:
            db.execute("PRAGMA wal_checkpoint").fetchall()
        for connection in (db, checkpointer._copier):
            connection.set_trace_callback(commit_meanwhile)
        checkpointer.flush_after(1)
        await checkpointer._task
        assert exposed == [False] * 4
        assert db.execute("SELECT count(*) FROM setting").fetchone() == (5,)
        assert checkpointer._copier.execute("PRAGMA fullfsync").fetchone() == (1,)
