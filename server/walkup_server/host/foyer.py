"""The lobby: which runs a visitor is shown, and merged updates for those who follow it."""

import asyncio
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from walkup_protocol.codes import Code, Denied
from walkup_protocol.listings import Call, RunInfo, ScoreTable
from walkup_protocol.messages import Lobby, Watch
from walkup_server.content.schema import Pack
from walkup_server.host.gallery import Viewer
from walkup_server.host.live import LiveRun
from walkup_server.store.accounts import Account
from walkup_server.store.codes import Calls
from walkup_server.store.listings import Listings
from walkup_server.store.runs import Board
from walkup_shared.text import folded

_LISTED = 100
_BETWEEN_PAUSES = 20


class Foyer:
    def __init__(
        self,
        listings: Listings,
        calls: Calls,
        live: Mapping[str, LiveRun],
        pack: Pack,
        interval: float,
    ) -> None:
        self._listings, self._live, self._interval = listings, live, interval
        self._calls = calls
        self._main_table = (pack.id, Board.PEOPLE, pack.mode_named(""), pack.rules.difficulty)
        self._followers: dict[Viewer, Lobby] = {}
        self._outdated: set[Viewer] = set()
        self._updates: asyncio.Task[None] | None = None

    @cached_property
    def tables(self) -> tuple[ScoreTable, ...]:
        return self._listings.tables()

    @cached_property
    def endings(self) -> tuple[RunInfo, ...]:
        return self._listings.endings()

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        return self._calls.board()

    def scores_changed(self) -> None:
        for name in ("tables", "endings", "calls"):
            vars(self).pop(name, None)

    def own_runs_changed(self, account: Account) -> None:
        self._outdated.update(one for one in self._followers if one.account == account)

    def lobby(self, account: Account | None) -> Lobby:
        return self._with_news(self._own(account), account, self._ranked())

    def follow(self, viewer: Viewer, shown: Lobby) -> None:
        self._followers[viewer] = shown
        if self._updates is None or self._updates.done():
            self._updates = asyncio.create_task(self._update())

    def unfollow(self, viewer: Viewer) -> None:
        self._followers.pop(viewer, None)
        self._outdated.discard(viewer)

    def find(self, request: Watch, account: Account | None, after: LiveRun | None) -> LiveRun:
        """A run that is closed to this visitor is answered like one that does not exist."""
        runs = [run for run in self._live.values() if run.gallery.welcomes(account)]
        if request.run:
            runs = [run for run in runs if run.record.key == request.run]
        elif request.player:
            name = folded(request.player)
            runs = [
                run
                for run in runs
                if any(folded(one.name) == name for one in run.record.players.values())
            ]
            runs.sort(key=lambda run: -run.active_at)
        else:
            at = runs.index(after) + 1 if after in runs else 0
            runs = [run for run in runs[at:] + runs[:at] if _is_listed(run, account)]
        if not runs:
            raise Denied(Code.NOT_LIVE, "There is no such live run.")
        return runs[0]

    def _own(self, account: Account | None) -> Lobby:
        if account is None:
            return Lobby()
        return Lobby(saved=self._listings.saved(account), profile=self._listings.profile(account))

    def _ranked(self) -> list[tuple[LiveRun, RunInfo]]:
        runs = [(run, run.info()) for run in self._live.values()]
        return sorted(runs, key=lambda pair: (-pair[1].watchers, pair[1].idle))

    def _with_news(
        self, lobby: Lobby, account: Account | None, ranked: list[tuple[LiveRun, RunInfo]]
    ) -> Lobby:
        live = [info for run, info in ranked if _is_listed(run, account)]
        parties = [
            info for run, info in ranked if run.is_open_to(account) and _is_listed(run, account)
        ]
        tables = {(one.pack, one.board, one.mode, one.difficulty): one.runs for one in self.tables}
        best = tables.get(self._main_table, ())
        return replace(
            lobby,
            live=tuple(live[:_LISTED]),
            playing=len(live),
            best=best,
            endings=self.endings,
            parties=tuple(parties[:_LISTED]),
            calls=self.calls,
        )

    async def _update(self) -> None:
        """Each update replaces the last, so a follower who is behind simply misses one."""
        while self._followers:
            await asyncio.sleep(self._interval)
            ranked = self._ranked()
            for number, viewer in enumerate(list(self._followers), 1):
                if (shown := self._followers.get(viewer)) and not viewer.link.unsent:
                    with suppress(sqlite3.Error):
                        own = self._own(viewer.account) if viewer in self._outdated else shown
                        self._outdated.discard(viewer)
                        if (lobby := self._with_news(own, viewer.account, ranked)) != shown:
                            self._followers[viewer] = lobby
                            viewer.link.send(viewer.link.codec.encode(lobby))
                if number % _BETWEEN_PAUSES == 0:
                    await asyncio.sleep(0)


def _is_listed(run: LiveRun, account: Account | None) -> bool:
    """Test runs are shown only to testers."""
    tester = bool(account and account.throwaway)
    return run.gallery.welcomes(account) and (tester or not run.record.owner.throwaway)
