"""Starts runs, brings saved ones back into memory, and lets idle ones out of it."""

import logging
import secrets
import sqlite3
import time
from collections.abc import Callable
from functools import partial

from walkup_protocol.codes import Code, Denied
from walkup_protocol.messages import Start
from walkup_server.game.model.run import PreparedFloors
from walkup_server.game.players.seating import SeatEvent
from walkup_server.host.config.schema import Config
from walkup_server.host.runs.live_run import LiveRun
from walkup_server.host.runs.new_run import run_setup_for
from walkup_server.host.runs.viewers import RunViewers, Viewer
from walkup_server.host.saving.archive import first_snapshot
from walkup_server.host.saving.loader import RunLoader
from walkup_server.host.support.offered_packs import OfferedPacks
from walkup_server.host.support.slices import SliceRunner
from walkup_server.store.accounts import Account, Accounts
from walkup_server.store.database import transaction
from walkup_server.store.journal import Journal
from walkup_server.store.listings import Listings
from walkup_server.store.mayday_calls import Calls
from walkup_server.store.packs import Packs
from walkup_server.store.recordings import Recordings
from walkup_server.store.runs import ABANDONED, RunRecord, Runs, RunSetup
from walkup_server.view.match import Match
from walkup_shared.steps import Work

log = logging.getLogger(__name__)

_SAVING_SECONDS = 0.8


class RunRegistry:
    def __init__(
        self,
        db: sqlite3.Connection,
        offered_packs: OfferedPacks,
        config: Config,
        *,
        count: Callable[[str], None],
        on_change: Callable[[RunRecord, LiveRun | None], None],
    ) -> None:
        self.db, self.timing, self.count = db, config.timing, count
        self.live: dict[str, LiveRun] = {}
        self._offered_packs, self._most_open, self._on_change = (
            offered_packs,
            config.limits.open_runs,
            on_change,
        )
        self._calls, self.slices = Calls(db), SliceRunner()
        self._runs, self.packs, self._accounts = Runs(db), Packs(db), Accounts(db)
        self.loader = RunLoader(db, offered_packs, self.packs, self.slices, self.live)

    async def start(self, account: Account, request: Start, *, bot: bool, by: Viewer) -> LiveRun:
        """If anything fails, the run that was to be abandoned goes on."""
        pack, chance = self._offered_packs.get(request.pack), secrets.token_hex(16)
        terms = partial(
            run_setup_for,
            self.db,
            pack,
            self.packs.offer(pack),
            account,
            request,
            bot=bot,
            chance=chance,
        )
        if not request.abandon:
            self.require_room_for(account)
        setting, prepared = await self.loader.prepare(terms)
        given_up = self.own(account, request.abandon) if request.abandon else None
        if given_up and given_up.outcome:
            raise _unknown()
        if given_up is None:
            self.require_room_for(account)
        elif len(given_up.players) > 1:
            # To abandon a party's run is only to leave it to the others.
            run = self.create(account, setting, None, prepared)
            left, _ = self.resume(given_up, bot=False)
            left.viewers.remove(by)
            self.unseat(left, given_up.seat_of(account) or 0)
            left.close_if_empty()
            return run
        run = self.create(account, setting, given_up, prepared)
        if given_up and (live := self.live.get(given_up.key)):
            live.viewers.remove(by)
            code = Code.REPLACED if live.viewers.players else Code.PLAYER_LEFT
            live.close(Denied(code, "The run was abandoned."), save=False)
        return run

    def require_room_for(self, account: Account) -> None:
        if len(Listings(self.db).saved(account)) >= self._most_open:
            raise Denied(
                Code.TOO_MANY_RUNS, f"You have {self._most_open} open runs. Finish or abandon one."
            )

    def create(
        self,
        account: Account,
        setting: RunSetup,
        given_up: RunRecord | None = None,
        prepared: PreparedFloors | None = None,
    ) -> LiveRun:
        with transaction(self.db):
            if given_up:
                self._abandon(given_up)
            record = self._runs.create(setting, account)
            match = self.loader.opening(record, prepared)
            Journal(self.db, record.id).save_checkpoint(match.save())
            Recordings(self.db).begin(record.id, first_snapshot(match))
        self.count("runs_started")
        log.info("%r started run %s", account.name, record.key)
        if given_up:
            self._on_change(given_up, None)
        return self._go_live(record, match)

    def unseat(self, run: LiveRun, seat: int) -> bool:
        """Take a member out for good. False if there is none such, or it is the last player."""
        record = run.record
        if seat >= len(run.match.run.seats) or list(record.players) == [seat]:
            return False
        if run.enter_seat_event(seat, SeatEvent.REMOVED, lambda: self._runs.vacate(record, seat)):
            return False
        run.viewers.vacate(seat)
        self._on_change(record, None)
        run.close_if_empty()
        return True

    def own(self, account: Account, key: str) -> RunRecord:
        record = self._runs.find(key, account)
        if record is None or record.outcome == ABANDONED:
            raise _unknown()
        return record

    def resume(self, record: RunRecord, *, bot: bool) -> tuple[LiveRun, int]:
        """The run, and how many of its inputs were lost to a change in the rules."""
        if bot:
            self._runs.rank_with_bots(record)
        if record.key in self.live:
            return self.live[record.key], 0
        match, lost = self.loader.recover(record)
        Journal(self.db, record.id).save_checkpoint(match.save())
        return self._go_live(record, match), lost

    def load(self, record: RunRecord) -> Match:
        return self.loader.recover(record).match

    def state_of(self, record: RunRecord) -> Match:
        """To read only. A live run's is at hand, with no journal to play again."""
        live = self.live.get(record.key)
        return live.match if live and live.in_memory else self.load(record)

    def forget(self, run: LiveRun, *, ended: bool) -> None:
        del self.live[run.record.key]
        self._on_change(run.record, run if ended else None)

    def changed(self, run: LiveRun) -> None:
        self._on_change(run.record, None)

    def reread(self, run: LiveRun) -> None:
        run.record = record = self._runs.get(run.record.id) or run.record
        viewers, answers = run.viewers, record.setting.answers
        captive = self._runs.get(answers) if answers else None
        viewers.owner, viewers.stances = record.owner, self._accounts.stances(record.owner)
        viewers.insiders = {*record.players.values(), *([captive.owner] if captive else [])}
        run.rescuer = self._calls.rescuer(record.id) if record.setting.mayday else None

    def owned_by(self, account: Account) -> list[LiveRun]:
        return [run for run in self.live.values() if run.record.owner == account]

    def unload_idle_in_steps(self) -> Work[None]:
        since = time.monotonic() - self.timing.idle_seconds
        for run in list(self.live.values()):
            if run.in_memory and run.active_at < since and not run.closed:
                run.unload()
                yield

    def close(self) -> None:
        """Snapshots are taken while there is time. For the rest, the journal is enough."""
        self.slices.close()
        deadline = time.monotonic() + _SAVING_SECONDS
        for run in list(self.live.values()):
            why = Denied(Code.SHUTDOWN, "The tower is closing.")
            run.close(why, save=time.monotonic() < deadline)

    def _abandon(self, record: RunRecord) -> None:
        """Even a damaged run can be given up. Its records stay."""
        try:
            match = self.state_of(record)
        except Denied:
            self._runs.end(record, ABANDONED, "", [])
        else:
            self._runs.end(record, ABANDONED, match.run.digest(), match.summaries())

    def _go_live(self, record: RunRecord, match: Match) -> LiveRun:
        viewers = RunViewers(record.owner, record.setting.admit)
        run = self.live[record.key] = LiveRun(self, record, match, viewers)
        self.reread(run)
        self._on_change(record, None)
        return run


def _unknown() -> Denied:
    return Denied(Code.UNKNOWN_RUN, "You have no open run with that id.")
