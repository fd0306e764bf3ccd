"""Starts runs, brings saved ones back into memory, and lets idle ones out of it."""

import logging
import secrets
import time
from collections.abc import Callable, Iterator
from functools import partial

from walkup_protocol.codes import Code, Denied
from walkup_protocol.listings import RunInfo
from walkup_protocol.messages import Start
from walkup_server.game.model.run import PreparedFloors
from walkup_server.host.config.schema import Config
from walkup_server.host.runs.live_run import LiveRun
from walkup_server.host.runs.new_run import run_setup_for
from walkup_server.host.runs.viewers import Viewer
from walkup_server.host.saving.archive import first_snapshot
from walkup_server.host.saving.loader import RunLoader
from walkup_server.host.support.load import Load
from walkup_server.host.support.offered_packs import OfferedPacks
from walkup_server.host.support.slices import SliceRunner
from walkup_server.store.accounts import Account
from walkup_server.store.health import SaveHealth
from walkup_server.store.runs import ABANDONED, RunRecord, RunSetup
from walkup_server.store.store import Store
from walkup_server.view.match import Match
from walkup_shared.language.phrases import Phrase
from walkup_shared.steps import Work

log = logging.getLogger(__name__)


class RunRegistry:
    """The runs in memory. `live` has them by key, and is for others only to read."""

    def __init__(
        self,
        store: Store,
        offered_packs: OfferedPacks,
        slices: SliceRunner,
        config: Config,
        *,
        count: Callable[[str, int], None],
        health: SaveHealth,
        load: Load,
        on_change: Callable[[RunRecord, LiveRun | None], None],
    ) -> None:
        self.live: dict[str, LiveRun] = {}
        self._store, self._offered_packs, self._slices = store, offered_packs, slices
        self._timing, self._most_open = config.timing, config.limits.open_runs
        self._count, self._health, self._on_change = count, health, on_change
        self._load, self._loader = load, RunLoader(store, offered_packs, slices, self.live)

    async def start(self, account: Account, request: Start, *, bot: bool, by: Viewer) -> LiveRun:
        """Begin a run. If anything fails, the run that was to be abandoned goes on."""
        pack, chance = self._offered_packs.get(request.pack), secrets.token_hex(16)
        make_setup = partial(
            run_setup_for, self._store, pack, account, request, bot=bot, chance=chance
        )
        if not request.abandon:
            self.require_room_for(account)
        setup, prepared = await self._loader.prepare(make_setup)
        given_up = self._open_run(account, request.abandon) if request.abandon else None
        if given_up is None:
            self.require_room_for(account)
        is_shared = given_up is not None and len(given_up.players) > 1
        run = self._create(account, setup, prepared, None if is_shared else given_up)
        if given_up:
            self._let_go(given_up, account, by)
        return run

    def abandon(self, account: Account, key: str, by: Viewer) -> None:
        """Give up a run. To abandon a party's is only to leave it to the others."""
        record = self._open_run(account, key)
        if len(record.players) == 1:
            self._abandon(record)
            self._on_change(record, None)
        self._let_go(record, account, by)

    def _open_run(self, account: Account, key: str) -> RunRecord:
        if (record := self.own(account, key)).outcome:
            raise _unknown()
        return record

    def _let_go(self, record: RunRecord, account: Account, by: Viewer) -> None:
        """Take a player out of a party, or close a run that they have abandoned."""
        if len(record.players) > 1:
            left = self.resume(record, bot=False)
            left.detach(by)
            self.unseat(left, record.seat_of(account) or 0)
            left.close_if_empty()
        elif live := self.live.get(record.key):
            live.detach(by)
            code = Code.REPLACED if live.has_players else Code.PLAYER_LEFT
            live.close(Denied(code, Phrase("denied.abandoned")), save=False)

    async def start_from(self, account: Account, make_setup: Callable[[], RunSetup]) -> LiveRun:
        """Begin a run whose setup is not the player's choice, such as a rescue."""
        return self._create(account, *await self._loader.prepare(make_setup))

    def require_room_for(self, account: Account) -> None:
        if len(self._store.listings.saved(account)) >= self._most_open:
            raise Denied(Code.TOO_MANY_RUNS, Phrase("denied.open_runs", count=self._most_open))

    def _create(
        self,
        account: Account,
        setup: RunSetup,
        prepared: PreparedFloors,
        given_up: RunRecord | None = None,
    ) -> LiveRun:
        with self._store.transaction():
            if given_up:
                self._abandon(given_up)
            record = self._store.runs.create(setup, account)
            match = self._loader.begin(setup, prepared)
            self._store.journal(record.id).save_checkpoint(match.save())
            self._store.recordings.begin(record.id, first_snapshot(match))
        self.count("runs_started")
        log.info("%r started run %s", account.name, record.key)
        if given_up:
            self._on_change(given_up, None)
        return self._go_live(record, match)

    def unseat(self, run: LiveRun, seat: int) -> bool:
        """Take a member out for good. False if there is none such, or it is the last player."""
        record = run.record
        if seat >= len(run.state.seats) or list(record.players) == [seat] or not run.vacate(seat):
            return False
        self._on_change(record, None)
        run.close_if_empty()
        return True

    def own(self, account: Account, key: str) -> RunRecord:
        record = self._store.runs.find(key, account)
        if record is None or record.outcome == ABANDONED:
            raise _unknown()
        return record

    async def catch_up(self, record: RunRecord) -> None:
        """Do the slow part of `resume` ahead of it, in slices."""
        await self._loader.catch_up(record)

    async def catch_up_all(self) -> None:
        await self._loader.catch_up_all()

    def resume(self, record: RunRecord, *, bot: bool) -> LiveRun:
        """Bring a saved run into memory, unless it is there already."""
        if bot:
            self._store.runs.rank_with_bots(record)
        if record.key in self.live:
            return self.live[record.key]
        match = self.load(record)
        # The snapshot names the version of the rules that the steps after it are played under.
        self._store.journal(record.id).save_checkpoint(match.save())
        return self._go_live(record, match)

    def load(self, record: RunRecord) -> Match:
        return self._loader.load(record)

    def state_of(self, record: RunRecord) -> Match:
        """A run's state, to read only. A live run's is at hand, with no journal to play again."""
        live = self.live.get(record.key)
        return live.match if live and live.in_memory else self.load(record)

    def forget(self, run: LiveRun, *, ended: bool) -> None:
        del self.live[run.record.key]
        self._on_change(run.record, run if ended else None)

    def changed(self, run: LiveRun) -> None:
        self._on_change(run.record, None)

    def count(self, what: str, times: int = 1) -> None:
        self._count(what, times)

    def saves_are_locked(self) -> bool:
        return self._health.is_locked()

    def rescues_of(self, record: RunRecord) -> Iterator[RunInfo]:
        return (one.info() for one in self.live.values() if one.record.setup.answers == record.id)

    def owned_by(self, account: Account) -> list[LiveRun]:
        return [run for run in self.live.values() if run.record.owner == account]

    def unload_idle_in_steps(self) -> Work[None]:
        since = time.monotonic() - self._timing.idle_seconds
        for run in list(self.live.values()):
            if run.in_memory and run.active_at < since and not run.closed:
                run.unload()
                yield

    def expire_in_steps(self, before: float) -> Work[int]:
        """Abandon the open runs that were last saved before a time. Returns how many."""
        runs, count = self._store.runs, 0
        for number in runs.left_before(before):
            record = runs.get(number)
            if record and record.key not in self.live and runs.left_before(before, number):
                self._abandon(record)
                self._on_change(record, None)
                log.info("run %s of %r has expired", record.key, record.owner.name)
                count += 1
                yield
        return count

    def close(self) -> None:
        """Snapshot every live run, so that none depends on its journal under later rules."""
        for run in list(self.live.values()):
            run.close(Denied(Code.SHUTDOWN, Phrase("denied.closing")))

    def _abandon(self, record: RunRecord) -> None:
        """End a run as abandoned, even a damaged one. Its records stay."""
        try:
            match = self.state_of(record)
        except Denied:
            self._store.runs.end(record, ABANDONED, "", [])
        else:
            self._store.runs.end(record, ABANDONED, match.run.digest(), match.summaries())

    def _go_live(self, record: RunRecord, match: Match) -> LiveRun:
        # Resuming as a bot changes the record.
        record = self._store.runs.get(record.id) or record
        run = self.live[record.key] = LiveRun(
            record,
            match,
            owner=self,
            store=self._store,
            slices=self._slices,
            timing=self._timing,
            load=self._load,
        )
        self._on_change(record, None)
        return run


def _unknown() -> Denied:
    return Denied(Code.UNKNOWN_RUN, Phrase("denied.not_yours"))
