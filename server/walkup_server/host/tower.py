"""One tower: its parts put together, who is connected to it, and its maintenance."""

import asyncio
import logging
import sqlite3
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol
from weakref import WeakValueDictionary

from walkup_protocol.codes import Code, Denied
from walkup_protocol.states import State
from walkup_server.content.schema.pack import Pack
from walkup_server.host.accounts.deletion import delete_account, delete_runs_in_steps
from walkup_server.host.accounts.sign_in import SignIn
from walkup_server.host.config.schema import PRIVATE, Config
from walkup_server.host.lobby.abuse_reports import AbuseReports
from walkup_server.host.lobby.lobby import LobbyFeed
from walkup_server.host.lobby.maydays import Maydays
from walkup_server.host.lobby.moderation import Moderation
from walkup_server.host.lobby.parties import Parties
from walkup_server.host.lobby.waiting_line import WaitingLine
from walkup_server.host.runs.live_run import LiveRun
from walkup_server.host.runs.registry import RunRegistry
from walkup_server.host.runs.reports import Reports
from walkup_server.host.runs.viewers import Viewer
from walkup_server.host.saving.archive import Archive
from walkup_server.host.support.fair_shares import FairShares
from walkup_server.host.support.load import Load
from walkup_server.host.support.offered_packs import OfferedPacks
from walkup_server.host.support.rate_limits import Bucket, Quota
from walkup_server.host.support.request_origin import Origin
from walkup_server.host.support.slices import SliceRunner
from walkup_server.store.accounts import Account
from walkup_server.store.daily import today
from walkup_server.store.runs import RunRecord
from walkup_server.store.store import Store
from walkup_shared.language.phrases import Phrase

log = logging.getLogger(__name__)

_MAINTENANCE_SECONDS, _FLUSH_CHANGES = 30, 1000
_DAY = 86400
_LOCK_SECONDS, _LOCK_POLL_SECONDS = 3, 0.05


class Visitor(Viewer, Protocol):
    origin: Origin
    state: State
    token: str

    def dismiss(self, why: Denied) -> None: ...


class Tower:
    """All that a server holds. A `private` one has a single user, who needs no token.

    `others` are the packs that it offers besides its first: loaded, or built in and named.
    """

    def __init__(
        self,
        db: sqlite3.Connection,
        pack: Pack,
        config: Config = PRIVATE,
        folder: Path | None = None,
        *,
        private: bool = False,
        others: Sequence[Pack | str] = (),
    ) -> None:
        self.pack, self.config, self.folder = pack, config, folder
        self.store = store = Store(db)
        self.accounts, self.access = store.accounts, store.access
        self.counts: Counter[str] = Counter()
        self.health, self.shares = store.watch_health(folder), FairShares()
        self._slices, self.load = SliceRunner(), Load(config.timing.lag_seconds)
        self._is_private, self.waiting_line = private, WaitingLine(self._is_full)
        self.sign_in = SignIn(store, config, trusting=private)
        self.offered_packs = OfferedPacks(pack, others)
        self.registry = registry = RunRegistry(
            store,
            self.offered_packs,
            self._slices,
            config,
            count=self.count,
            health=self.health,
            load=self.load,
            on_change=self._run_changed,
        )
        self.parties = Parties(store, registry, config.timing.invite_seconds)
        self.maydays = Maydays(store, registry)
        self.archive = Archive(store, self._slices)
        self.reports = Reports(folder)
        self.lobby_feed = LobbyFeed(
            store, registry.live, self.offered_packs, config.timing.lobby_seconds
        )
        self.moderation = Moderation(store, registry, self.lobby_feed.scores_changed)
        self.abuse_reports = AbuseReports(store)
        self._wal = store.open_wal_checkpointer(folder) if folder else None
        self._day = today()
        self.chat_quota = Quota(config.limits.chat_lines, config.limits.chat_seconds)
        self.visitors: set[Visitor] = set()
        self._per_network: Counter[str] = Counter()
        self._rates: WeakValueDictionary[Account | str, Bucket] = WeakValueDictionary()
        self._refilling: set[Bucket] = set()

    def _is_full(self) -> bool:
        """With no run under way, the lag is the machine's, and waiting would not mend it."""
        return self.load.is_full and bool(self.registry.live)

    def count(self, what: str, times: int = 1) -> None:
        self.counts[what] += times
        if what in ("run_failures", f"error:{Code.STORAGE}"):
            self.health.note_failure()
        self.flush_if_due()

    def flush_if_due(self) -> None:
        """Start copying SQLite's log, if enough has been written to it."""
        if self._wal:
            # Every run writes to a page of its own, which is copied once however often it changed.
            self._wal.flush_after(max(_FLUSH_CHANGES, 8 * len(self.registry.live)))

    async def wait_for_saves(self) -> None:
        """Wait a few seconds at most for another program to unlock the saves. Others go on."""
        end = time.monotonic() + _LOCK_SECONDS
        while self.health.is_locked() and time.monotonic() < end:  # noqa: ASYNC110
            await asyncio.sleep(_LOCK_POLL_SECONDS)

    def rate_of(self, who: Account | str | None) -> Bucket:
        """An account, or an address until it names one, has one rate over all its links.

        It is kept until it has refilled, so connecting again gains nothing.
        """
        fresh = Bucket(self.config.limits.commands_per_second, self.config.limits.command_burst)
        if who is None:
            return fresh
        self._refilling.add(bucket := self._rates.setdefault(who, fresh))
        return bucket

    def arrive(self, visitor: Visitor) -> None:
        limits, origin = self.config.limits, visitor.origin
        if (reason := self.access.ban_on(origin.address)) is not None:
            raise Denied(Code.BANNED, Phrase("denied.address_banned"), reason)
        if len(self.visitors) >= limits.connections:
            raise Denied(Code.FULL, Phrase("denied.full"))
        if origin.network and self._per_network[origin.network] >= limits.connections_per_address:
            raise Denied(Code.FULL, Phrase("denied.connections"))
        self.visitors.add(visitor)
        self._per_network[origin.network] += 1
        self.count("connections")

    def depart(self, visitor: Visitor) -> None:
        if visitor in self.visitors:
            self.visitors.remove(visitor)
            self._per_network[network := visitor.origin.network] -= 1
            if not self._per_network[network]:
                del self._per_network[network]

    def disconnect(self, account: Account, why: Denied, sparing: Visitor | None = None) -> int:
        found = [one for one in self.visitors if one.account == account and one is not sparing]
        for visitor in found:
            visitor.dismiss(why)
        return len(found)

    def sign_out(self, visitor: Visitor, account: Account) -> None:
        """End a visitor's token, and any other link that came in by it."""
        self.accounts.remove_token(account, visitor.token)
        for other in list(self.visitors):
            if other is not visitor and (other.account, other.token) == (account, visitor.token):
                other.dismiss(Denied(Code.KICKED, Phrase("denied.signed_out")))

    async def delete(self, account: Account) -> None:
        """Delete an account. It is put out twice, since it could come back meanwhile."""
        self.disconnect(account, why := Denied(Code.KICKED, Phrase("denied.deleted")))
        await self._slices.run(delete_runs_in_steps(self.store, self.reports, account))
        self.disconnect(account, why)
        delete_account(self.store, self.registry, self.reports, account)
        self.lobby_feed.scores_changed()

    def rename(self, account: Account, name: str) -> None:
        """Change a name wherever it is shown. Its player signs in by either."""
        self.accounts.rename(account, name)
        self.sign_in.note_new_name(name)
        self.disconnect(account, Denied(Code.KICKED, Phrase("denied.renamed", name=name)))
        for run in list(self.registry.live.values()):
            run.chat_log.rename(account.name, name)
            if run.knows(account):
                run.refresh_watch_policy()
                run.refresh()
        self.lobby_feed.scores_changed()

    def report_of(self, record: RunRecord) -> str:
        return self.reports.read(record, self.accounts.former_names_in(record.id))

    async def expire_runs(self, days: float) -> int:
        """End, as abandoned, the open runs that nobody has played for that long."""
        return await self._slices.run(self.registry.expire_in_steps(time.time() - days * _DAY))

    async def follow_load(self) -> None:
        if not self._is_private:
            await self.load.follow(self.shares.take_longest_wait)

    async def run_maintenance(self) -> None:
        """Catch up the saved runs, and then keep clearing away whatever is idle or expired."""
        waits = (
            self.config.timing.idle_seconds,
            self.config.accounts.throwaway_seconds,
            self.config.timing.mayday_seconds,
        )
        try:
            await self.registry.catch_up_all()
        except sqlite3.Error as error:
            log.error("the saved runs cannot be caught up ahead of time: %s", error)
        while True:
            await asyncio.sleep(min(_MAINTENANCE_SECONDS, *waits))
            self.sign_in.prune()
            self.chat_quota.prune()
            self.shares.prune()
            self.abuse_reports.prune()
            self._refilling = {bucket for bucket in self._rates.values() if not bucket.full}
            await self._slices.run(self.registry.unload_idle_in_steps())
            if self._day != today():
                self._day = today()
                self.lobby_feed.scores_changed()
            try:
                self.maydays.expire()
                kept = self.config.retention
                self.store.abuse_reports.delete_before(time.time() - kept.report_days * _DAY)
                if kept.open_run_days:
                    await self.expire_runs(kept.open_run_days)
                await self.archive.pack_and_trim(int(self.config.replays.disk_megabytes * 10**6))
                for account in self.accounts.expired():
                    await self.delete(account)
                    await asyncio.sleep(0)
            except sqlite3.Error as error:
                self.health.note_failure()
                log.error("what has expired cannot be cleared away: %s", error)
            if self._wal:
                self._wal.flush_after(1)

    def close(self) -> None:
        self._slices.close()
        self.registry.close()
        if self._wal:
            self._wal.close()
            self._wal = None
        for visitor in list(self.visitors):
            visitor.dismiss(Denied(Code.SHUTDOWN, Phrase("denied.closing")))

    def _run_changed(self, record: RunRecord, ended: LiveRun | None) -> None:
        for account in record.players.values():
            self.lobby_feed.own_runs_changed(account)
        if record.setup.answers and (captive := self.store.runs.get(record.setup.answers)):
            self.lobby_feed.own_runs_changed(captive.owner)
        if ended:
            self._run_ended(ended)
        if record.setup.mayday or record.setup.goal:
            self.lobby_feed.scores_changed()
            # Later, since this is called from within a run's own step.
            asyncio.get_running_loop().call_soon(
                self._reconcile_mayday, record.setup.answers or record.id
            )

    def _reconcile_mayday(self, captive: int) -> None:
        try:
            self.maydays.reconcile_all(captive)
        except sqlite3.Error as error:
            log.error("a Mayday's result cannot be passed on yet: %s", error)

    def _run_ended(self, run: LiveRun) -> None:
        outcome = run.state.outcome
        self.count(f"runs_{outcome}")
        self.lobby_feed.scores_changed()
        log.info("%r %s in run %s", run.record.owner.name, outcome, run.record.key)
        self.reports.write(run)
