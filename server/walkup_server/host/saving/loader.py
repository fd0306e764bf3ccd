"""Makes the state of a run, new or saved, doing the slow part ahead of time in slices."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress

from walkup_protocol.codes import Code, Denied
from walkup_server.content.schema.pack import Pack
from walkup_server.game.model.run import PreparedFloors
from walkup_server.host.saving.replay import (
    Recovered,
    begin_match,
    prepare_first_floors_in_steps,
    recover_in_steps,
)
from walkup_server.host.support.offered_packs import OfferedPacks
from walkup_server.host.support.slices import SliceRunner
from walkup_server.store.journal import DamagedError, Journal
from walkup_server.store.runs import RunRecord, RunSetup
from walkup_server.store.store import Store
from walkup_server.view.match import Match
from walkup_server.view.snapshots import NewerSnapshotError
from walkup_shared.language.phrases import Phrase
from walkup_shared.steps import run_to_end

log = logging.getLogger(__name__)


class RunLoader:
    """`live` holds the keys of the runs that are being played, whose journals it leaves alone."""

    def __init__(
        self, store: Store, offered_packs: OfferedPacks, slices: SliceRunner, live: Container[str]
    ) -> None:
        self._store, self._offered_packs, self._slices = store, offered_packs, slices
        self._live, self._catching_up = live, asyncio.Lock()

    async def prepare(self, make_setup: Callable[[], RunSetup]) -> tuple[RunSetup, PreparedFloors]:
        """A new run's setup and first floors. Others act meanwhile, so the setup is made twice."""
        expected = make_setup()
        with _refusing_if_it_fails(expected):
            pack = self._store.packs.get(expected.pack)
            floors = await self._slices.run(prepare_first_floors_in_steps(pack, expected))
        setup = make_setup()
        return setup, floors if setup == expected else {}

    def begin(self, setup: RunSetup, prepared: PreparedFloors | None) -> Match:
        with _refusing_if_it_fails(setup):
            return begin_match(self._store.packs.get(setup.pack), setup, prepared)

    def load(self, record: RunRecord) -> Match:
        """A saved run's state, at once. A run whose journal diverges goes back to its snapshot."""
        journal = self._store.journal(record.id)
        if record.outcome and not journal.steps and not journal.checkpoint():
            raise Denied(Code.UNKNOWN_RUN, Phrase("replay.cleared"))
        with _refusing_if_damaged(record):
            recovered = run_to_end(recover_in_steps(self._pack_of(record), record, journal))
        if recovered.divergence:
            self._roll_back(record, journal, recovered)
        return recovered.match

    async def catch_up(self, record: RunRecord) -> None:
        """Bring a snapshot up to date with its journal in slices, so that `load` has none to play.

        One run at a time, in the order asked. It fails as `load` would.
        """
        if not self._is_behind(record):
            return
        async with self._catching_up:
            if not self._is_behind(record):
                return
            journal = self._store.journal(record.id)
            with _refusing_if_damaged(record):
                work = recover_in_steps(self._pack_of(record), record, journal)
                recovered = await self._slices.run(work, urgent=True)
            # Meanwhile it may have been played on, or deleted.
            if not self._is_behind(record) or self._store.journal(record.id).steps != journal.steps:
                return
            if recovered.divergence:
                self._roll_back(record, journal, recovered)
            else:
                journal.save_checkpoint(recovered.match.save())

    async def catch_up_all(self) -> None:
        for number in self._store.runs.unfinished():
            await asyncio.sleep(0)
            if record := self._store.runs.get(number):
                # Damage is in the log now, and its player is told on resuming.
                with suppress(Denied):
                    await self.catch_up(record)

    def _is_behind(self, record: RunRecord) -> bool:
        if record.outcome or record.key in self._live:
            return False
        return self._store.journal(record.id).is_ahead()

    def _roll_back(self, record: RunRecord, journal: Journal, recovered: Recovered) -> None:
        match, undone = recovered.match, journal.steps - recovered.step
        with self._store.transaction():
            journal.undo_after(recovered.step)
            journal.save_checkpoint(match.save())
            self._store.runs.note_rollback(record, [seat.turn for seat in match.run.seats])
        log.warning(
            "run %s goes back %d steps to its snapshot: %s",
            record.key,
            undone,
            recovered.divergence,
            exc_info=recovered.divergence and recovered.divergence.__cause__,
        )

    def _pack_of(self, record: RunRecord) -> Pack:
        """The pack that a run began with. If it has not changed, that is the copy in memory."""
        packs, name = self._store.packs, record.setup.game
        if name in self._offered_packs.names:
            packs.offer(self._offered_packs.get(name))
        return packs.get(record.setup.pack)


@contextmanager
def _refusing_if_it_fails(setup: RunSetup) -> Iterator[None]:
    """Log a failure to make a run, and turn it into the visitor's answer."""
    try:
        yield
    except Exception as error:
        # The run will never exist, so its seed is no secret.
        log.exception("a run cannot begin from %r", setup)
        raise Denied(Code.FAILED, Phrase("denied.unmade")) from error


@contextmanager
def _refusing_if_damaged(record: RunRecord) -> Iterator[None]:
    """Log a failure to load a run, and turn it into the visitor's answer."""
    try:
        yield
    except sqlite3.OperationalError:
        raise
    except NewerSnapshotError as error:
        log.error("run %s cannot be loaded: %s", record.key, error)
        raise Denied(Code.DAMAGED, Phrase("damage.newer_run")) from error
    except Exception as error:
        expected = isinstance(error, DamagedError)
        log.error("run %s cannot be loaded: %s", record.key, error, exc_info=not expected)
        reason = error if expected else Phrase("damage.records")
        raise Denied(Code.DAMAGED, Phrase("damage.run", reason=reason)) from error
