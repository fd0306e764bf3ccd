"""Recordings. A finished run's journal is packed into one, which is a fraction of its size."""

import sqlite3

from walkup_protocol.recording import Reel, Step
from walkup_server.store.database import transaction


class Recordings:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def begin(self, run: int, opening: bytes) -> None:
        self._db.execute("INSERT INTO recording (run, opening) VALUES (?, ?)", [run, opening])

    def of(self, run: int) -> bytes | Reel | None:
        """Packed, or not yet packed, or None if it has been cleared away."""
        row = self._db.execute(
            "SELECT opening, reel FROM recording WHERE run = ?", [run]
        ).fetchone()
        if row is None or row[1]:
            return row and bytes(row[1])
        steps = self._db.execute(
            "SELECT input, frames FROM journal WHERE run = ? ORDER BY step", [run]
        )
        return Reel(row[0], [Step(*one) for one in steps])

    def unpacked(self) -> list[int]:
        query = (
            "SELECT id FROM recording CROSS JOIN run ON run.id = recording.run "
            "WHERE size IS NULL AND outcome != ''"
        )
        return [run for (run,) in self._db.execute(query)]

    def shelve(self, run: int, reel: bytes) -> None:
        with transaction(self._db):
            self._db.execute(
                "UPDATE recording SET opening = x'', reel = ?1, size = length(?1) + "
                "coalesce((SELECT length(state) FROM snapshot WHERE run = ?2), 0) WHERE run = ?2",
                [reel, run],
            )
            self._db.execute("DELETE FROM journal WHERE run = ?", [run])

    def trim(self, most: int) -> None:
        """The oldest go, with their last snapshots. Their scores and reports stay."""
        excess = self._db.execute("SELECT total(size) FROM recording").fetchone()[0] - most
        if excess <= 0:
            return
        sizes = self._db.execute("SELECT run, size FROM recording WHERE size > 0 ORDER BY run")
        with transaction(self._db):
            for run, size in sizes.fetchall():
                if excess > 0:
                    excess -= size
                    self._db.execute("DELETE FROM recording WHERE run = ?", [run])
                    self._db.execute("DELETE FROM snapshot WHERE run = ?", [run])
