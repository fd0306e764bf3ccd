"""The lists of runs that are read from the store, kept for all, and fitted to each visitor."""

import asyncio
from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from walkup_protocol.listings import Call, RunInfo, ScoreTable
from walkup_server.host.support.watch_policy import WatchPolicy
from walkup_server.store.accounts import Account
from walkup_server.store.listings import Contest
from walkup_server.store.stances import BLOCK
from walkup_server.store.store import Store


class SharedLists:
    """Score tables, endings and Maydays. Each is read once, until `forget` is called."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._tables: dict[Contest, ScoreTable] = {}
        self._policies: dict[str, WatchPolicy | None] = {}

    def forget(self) -> None:
        self._tables.clear()
        self._policies.clear()
        for name in ("_endings", "_calls"):
            vars(self).pop(name, None)

    async def tables(self, account: Account | None) -> tuple[ScoreTable, ...]:
        tables = []
        for contest in self._store.listings.contests():
            if contest not in self._tables:
                await asyncio.sleep(0)
            tables.append(self.table(contest, account))
        return tuple(table for table in tables if table.runs)

    def table(self, contest: Contest, account: Account | None) -> ScoreTable:
        if contest not in self._tables:
            self._tables[contest] = self._store.listings.table(contest)
        table = self._tables[contest]
        return replace(table, runs=self.marked(table.runs, account))

    def endings(self, account: Account | None) -> tuple[RunInfo, ...]:
        return self.marked(self._endings, account)

    def calls(self, account: Account | None) -> tuple[Call, ...]:
        return tuple(call for call, barred in self._calls if account not in barred)

    def marked(self, runs: Iterable[RunInfo], account: Account | None) -> tuple[RunInfo, ...]:
        """Ended runs, each saying if it is closed to this visitor, so that it is not offered."""
        marked = []
        for run in runs:
            policy = self._policy(run.id)
            reason = policy.objection(account) if policy else ""
            marked.append(replace(run, closed=reason) if reason else run)
        return tuple(marked)

    def _policy(self, key: str) -> WatchPolicy | None:
        if key not in self._policies:
            record = self._store.runs.by_key(key)
            self._policies[key] = WatchPolicy.read(self._store, record) if record else None
        return self._policies[key]

    @cached_property
    def _endings(self) -> tuple[RunInfo, ...]:
        return self._store.listings.endings()

    @cached_property
    def _calls(self) -> list[tuple[Call, set[Account]]]:
        """Each call on the board, with those who cannot answer it."""
        calls = []
        for call in self._store.calls.board():
            if (record := self._store.runs.by_key(call.run)) and (policy := self._policy(call.run)):
                blocked = {one for one in policy.stances if policy.holds(BLOCK, one)}
                calls.append((call, blocked | self._store.calls.who_set_out(record.id)))
        return calls
