"""What is stored as a run is played: each input, snapshots, its Mayday and its end."""

import logging
import sqlite3
from collections.abc import Callable

from walkup_server.host.saving.batches import Played
from walkup_server.store.mayday_calls import CallState
from walkup_server.store.runs import RunRecord
from walkup_server.store.store import Store
from walkup_server.view.match import Match

log = logging.getLogger(__name__)

CHECKPOINT_EVERY = 250


class RunRecorder:
    def __init__(self, store: Store, run: int, call_seconds: float) -> None:
        self._store, self._journal, self._call_seconds = store, store.journal(run), call_seconds
        self._unsaved = 0

    @property
    def steps(self) -> int:
        return self._journal.steps

    def record(
        self, record: RunRecord, match: Match, played: list[Played], also: Callable[[], None] | None
    ) -> None:
        """Store some inputs and all that comes of them, in one commit."""
        last, halted = played[-1], match.run.halted
        steps = [(one.entry, one.packed, one.floor, one.turn) for one in played]
        self._unsaved += len(steps)
        is_new_floor = last.frames[last.entry.seat].place
        if not (also or halted or is_new_floor or self._unsaved >= CHECKPOINT_EVERY):
            self._journal.extend(steps)
            return
        with self._store.transaction():
            self._journal.extend(steps)
            self._journal.save_checkpoint(match.save())
            if also:
                also()
            if halted:
                self._record_halt(record, match)
        self._unsaved = 0

    def save(self, match: Match) -> bool:
        """Bring the snapshot up to date. False if it cannot be written."""
        try:
            if self._unsaved:
                self._journal.save_checkpoint(match.save())
                self._unsaved = 0
        except sqlite3.Error as error:
            log.warning("a run has no new snapshot; its journal stands: %s", error)
        return not self._unsaved

    def _record_halt(self, record: RunRecord, match: Match) -> None:
        run, calls = match.run, self._store.calls
        if not run.outcome:
            calls.raise_call(record.id, run.seats[0].floor, self._call_seconds)
            return
        if run.outcome == "rescued":
            calls.close(record.setup.answers, CallState.ANSWERED, record.owner)
        self._store.runs.end(record, run.outcome, run.digest(), match.summaries())
