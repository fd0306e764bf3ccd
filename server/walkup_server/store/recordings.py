"""Recordings. A finished run's journal is packed into one, which is a fraction of its size."""

import sqlite3

from walkup_protocol.recording import Reel, Step
from walkup_server.store.journal import Journal
from walkup_server.store.retention import trim_in_steps
from walkup_shared.steps import Work

_PAGE = 250


class Recordings:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def begin(self, run: int, opening: bytes) -> None:
        self._db.execute("INSERT INTO recording (run, opening) VALUES (?, ?)", [run, opening])

    def read_in_steps(self, run: int) -> Work[bytes | Reel | None]:
        """A run's recording: packed, or not yet packed, or None if it has been cleared away."""
        steps, last = list[Step](), 0
        query = "SELECT step, input, frames FROM journal WHERE run = ? AND step > ? ORDER BY step"
        while True:
            # Asked each time, since it may have been packed during a pause.
            row = self._db.execute(
                "SELECT opening, reel FROM recording WHERE run = ?", [run]
            ).fetchone()
            if row is None or row[1]:
                return row and bytes(row[1])
            if not (rows := self._db.execute(f"{query} LIMIT {_PAGE}", [run, last]).fetchall()):
                return Reel(row[0], steps)
            steps, last = steps + [Step(*one[1:]) for one in rows], rows[-1][0]
            yield

    def unpacked(self) -> list[int]:
        query = (
            "SELECT id FROM recording CROSS JOIN run ON run.id = recording.run "
            "WHERE size IS NULL AND outcome != ''"
        )
        return [run for (run,) in self._db.execute(query)]

    def save_packed(self, run: int, reel: bytes) -> None:
        self._db.execute("UPDATE recording SET opening = x'', reel = ? WHERE run = ?", [reel, run])

    def clear_journal_in_steps(self, run: int) -> Work[None]:
        """Remove a packed run's journal. It counts as unpacked until then, in case of a crash."""
        journal = Journal(self._db, run)
        yield from journal.clear_in_steps(journal.steps + 1)
        self._db.execute(
            "UPDATE recording SET size = length(reel) + "
            "coalesce((SELECT length(state) FROM snapshot WHERE run = ?1), 0) WHERE run = ?1",
            [run],
        )

    def trim_in_steps(self, most: int) -> Work[None]:
        return trim_in_steps(self._db, most)
