"""Makes the state of a run, new or saved, doing the slow part ahead of time in slices."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Container
from contextlib import suppress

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
from walkup_server.store.packs import Packs
from walkup_server.store.runs import RunRecord, Runs, RunSetup
from walkup_server.view.match import Match
from walkup_shared.language.phrases import Phrase
from walkup_shared.steps import run_to_end

log = logging.getLogger(__name__)


class RunLoader:
    def __init__(
        self,
        db: sqlite3.Connection,
        offered_packs: OfferedPacks,
        packs: Packs,
        slices: SliceRunner,
        live: Container[str],
    ) -> None:
        self._db, self._runs, self._offered_packs, self._packs = db, Runs(db), offered_packs, packs
        self._slices, self._live, self._catching_up = slices, live, asyncio.Lock()

    async def prepare(self, terms: Callable[[], RunSetup]) -> tuple[RunSetup, PreparedFloors]:
        """Others have a turn meanwhile, so the terms are asked for again afterwards."""
        foreseen, floors = terms(), {}
        # A failure comes again in `begin_match`, where it is dealt with.
        with suppress(Exception):
            floors = await self._slices.run(
                prepare_first_floors_in_steps(self._packs.get(foreseen.pack), foreseen)
            )
        setting = terms()
        return setting, floors if setting == foreseen else {}

    async def catch_up(self, record: RunRecord) -> None:
        """After a crash, play the journal on from the snapshot, so that `recover` has none to play.

        One run at a time, in the order asked. Damage is left for `recover` to report.
        """
        if record.key in self._live or not Journal(self._db, record.id).is_ahead():
            return
        async with self._catching_up:
            with suppress(Exception):
                journal = Journal(self._db, record.id)
                if record.key in self._live or not journal.is_ahead():
                    return
                match, lost = await self._slices.run(
                    recover_in_steps(self._pack_of(record), record, journal), urgent=True
                )
                if not lost and Journal(self._db, record.id).steps == journal.steps:
                    journal.save_checkpoint(match.save())

    async def catch_up_all(self) -> None:
        for number in self._runs.unfinished():
            await asyncio.sleep(0)
            if record := self._runs.get(number):
                await self.catch_up(record)

    def opening(self, record: RunRecord, prepared: PreparedFloors | None) -> Match:
        try:
            return begin_match(self._packs.get(record.setting.pack), record.setting, prepared)
        except Exception as error:
            # The run will never exist, so its seed is no secret.
            log.exception("a run cannot begin from %r", record.setting)
            raise Denied(Code.FAILED, "The tower failed to make that run.") from error

    def _pack_of(self, record: RunRecord) -> Pack:
        """If the pack has not changed, the run shares the copy that is in memory."""
        if record.setting.game in self._offered_packs.names:
            self._packs.offer(self._offered_packs.get(record.setting.game))
        return self._packs.get(record.setting.pack)

    def recover(self, record: RunRecord) -> Recovered:
        try:
            return run_to_end(
                recover_in_steps(self._pack_of(record), record, Journal(self._db, record.id))
            )
        except sqlite3.OperationalError:
            raise
        except Exception as error:
            expected = isinstance(error, DamagedError)
            log.error("run %s cannot be loaded: %s", record.key, error, exc_info=not expected)
            reason = error if expected else Phrase("damage.records")
            raise Denied(Code.DAMAGED, Phrase("damage.run", reason=reason)) from error
