"""One run's history: every input with the frames that it gave, and the latest snapshot."""

import sqlite3
import time
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from walkup_protocol.recording import decode_frames
from walkup_server.game import RULES_VERSION
from walkup_server.game.turns import Input
from walkup_server.store.database import transaction
from walkup_shared.language.phrases import Phrase
from walkup_shared.steps import Work

_encode = msgspec.msgpack.Encoder().encode
decode_input = msgspec.msgpack.Decoder(Input).decode
_PAGE = 250


class DamagedError(Exception):
    """A run's records are not what was written."""


class JournalStep(NamedTuple):
    step: int
    turn: int
    input: Input
    frames: dict[int, bytes]
    """As sent in msgpack, by seat."""


class Checkpoint(NamedTuple):
    step: int
    rules: int
    state: bytes


class Journal:
    """Reads and writes one run's history. Steps count from 1.

    Each method that writes is one commit, unless in a transaction.
    """

    def __init__(self, db: sqlite3.Connection, run: int) -> None:
        self._db, self._run = db, run
        query = "SELECT coalesce(max(step), 0) FROM journal WHERE run = ?"
        self.steps: int = db.execute(query, [run]).fetchone()[0]

    def extend(self, steps: Sequence[tuple[Input, dict[int, bytes], int, int]]) -> None:
        """Adds inputs, each with its frames, floor and turn. They are one statement."""
        values = [
            value
            for step, (entry, frames, floor, turn) in enumerate(steps, self.steps + 1)
            for value in (self._run, step, floor, turn, _encode(entry), _encode(frames))
        ]
        rows = ", ".join(["(?, ?, ?, ?, ?, ?)"] * len(steps))
        self._db.execute(f"INSERT INTO journal VALUES {rows}", values)
        self.steps += len(steps)

    def entries(self, after: int = 0) -> Iterator[JournalStep]:
        query = "SELECT step, turn, input, frames FROM journal WHERE run = ? AND step > ?"
        rows = self._db.execute(query + " ORDER BY step", [self._run, after]).fetchall()
        for step, turn, entry, frames in rows:
            try:
                yield JournalStep(step, turn, decode_input(entry), decode_frames(frames))
            except (TypeError, ValueError) as error:
                raise DamagedError(Phrase("damage.record", turn=turn)) from error

    def save_checkpoint(self, state: bytes) -> None:
        self._db.execute(
            "INSERT OR REPLACE INTO snapshot VALUES (?, ?, ?, ?, ?)",
            (self._run, self.steps, RULES_VERSION, zlib.compress(state, 1), time.time()),
        )

    def undo_after(self, step: int) -> None:
        """Take the later steps out of the run's history. They are kept, for finding out why."""
        later = "FROM journal WHERE run = ? AND step > ?"
        with transaction(self._db):
            self._db.execute(f"INSERT INTO undone_step SELECT * {later}", [self._run, step])
            self._db.execute(f"DELETE {later}", [self._run, step])
        self.steps = step

    def clear_in_steps(self, before: int) -> Work[None]:
        """Remove the steps up to that one, the oldest first."""
        while self._db.execute(
            "DELETE FROM journal WHERE run = ?1 AND step < "
            f"min(?2, (SELECT min(step) FROM journal WHERE run = ?1) + {_PAGE})",
            [self._run, before],
        ).rowcount:
            yield

    def is_ahead(self) -> bool:
        """Whether it holds inputs that the snapshot does not."""
        query = "SELECT 1 FROM snapshot WHERE run = ? AND step >= ?"
        return not self._db.execute(query, [self._run, self.steps]).fetchone()

    def checkpoint(self) -> Checkpoint | None:
        """The latest snapshot, unless there is none or it fails the checksum that zlib keeps."""
        query = "SELECT step, rules, state FROM snapshot WHERE run = ?"
        row = self._db.execute(query, [self._run]).fetchone()
        try:
            return Checkpoint(row[0], row[1], zlib.decompress(row[2])) if row else None
        except (TypeError, zlib.error):
            return None
