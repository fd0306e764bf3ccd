"""The lobby: which runs a visitor is shown, and merged updates for those who follow it."""

import asyncio
import sqlite3
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache

from msgspec.structs import replace

from walkup_protocol.codes import Code, Denied
from walkup_protocol.listings import RunInfo, ScoreTable
from walkup_protocol.messages import Lobby, Scores, Watch
from walkup_server.host.lobby.run_words import RunWords
from walkup_server.host.lobby.shared_lists import SharedLists
from walkup_server.host.runs.live_run import LiveRun
from walkup_server.host.runs.overtime import profile_with_overtime
from walkup_server.host.runs.viewers import Viewer, broadcast
from walkup_server.host.support.offered_packs import OfferedPacks
from walkup_server.store.accounts import Account
from walkup_server.store.listings import Contest
from walkup_server.store.runs import PRIVATE, JoinPolicy, ScoreBoard
from walkup_server.store.store import Store
from walkup_shared.language.phrases import Phrase
from walkup_shared.language.templates import ENGLISH
from walkup_shared.safe_text import folded

_LISTED = 100
_BETWEEN_PAUSES = 20


class LobbyFeed:
    def __init__(
        self, store: Store, live: Mapping[str, LiveRun], packs: OfferedPacks, interval: float
    ) -> None:
        pack, self._packs, self._words = packs.default, packs, RunWords(packs)
        self._listings, self._dailies = store.listings, store.dailies
        self._lists, self._live, self._interval = SharedLists(store), live, interval
        self._main_table = Contest(
            pack.id, ScoreBoard.PEOPLE, pack.mode_named(""), pack.rules.difficulty
        )
        self._followers: dict[Viewer, Lobby] = {}
        self._bots: set[Viewer] = set()
        self._outdated: set[Viewer] = set()
        self._updates: asyncio.Task[None] | None = None

    async def tables(self, account: Account | None = None) -> tuple[ScoreTable, ...]:
        return await self._lists.tables(account)

    async def scores(self, account: Account | None, language: str) -> Scores:
        tables = await self.tables(account)
        return Scores(tables, self._words.of((run for one in tables for run in one.runs), language))

    def public_history(self, player: Account) -> tuple[RunInfo, ...]:
        return self._lists.marked(self._listings.shown(player), None)

    def scores_changed(self) -> None:
        self._lists.forget()

    def own_runs_changed(self, account: Account) -> None:
        self._outdated.update(one for one in self._followers if one.account == account)

    def lobby(
        self, account: Account | None, language: str = ENGLISH, *, bot: bool = False
    ) -> Lobby:
        ranked = _RankedRuns(self._live.values())
        lobby = self._with_live_runs(self._own(account), account, ranked, bot=bot)
        return self._worded(lobby, language)

    def follow(self, viewer: Viewer, shown: Lobby, *, bot: bool = False) -> None:
        if bot:
            self._bots.add(viewer)
        self._followers[viewer] = shown
        if self._updates is None or self._updates.done():
            self._updates = asyncio.create_task(self._update())

    def unfollow(self, viewer: Viewer) -> None:
        self._followers.pop(viewer, None)
        self._bots.discard(viewer)
        self._outdated.discard(viewer)

    def find(self, request: Watch, account: Account | None, after: LiveRun | None) -> LiveRun:
        """The run to watch. A private one is as if it did not exist."""
        runs = list(self._live.values())
        if request.run:
            runs = [self._live[request.run]] if request.run in self._live else []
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
        objections = [run.watch_policy.objection(account) for run in runs]
        if "" in objections:
            return runs[objections.index("")]
        reason = next((one for one in objections if one != PRIVATE), "")
        raise Denied(Code.NOT_LIVE, Phrase(f"closed.{reason}" if reason else "denied.not_live"))

    def _own(self, account: Account | None) -> Lobby:
        if account is None:
            return Lobby()
        return Lobby(
            saved=self._listings.saved(account),
            profile=profile_with_overtime(self._listings, account, self._packs),
            dailies_tried=self._dailies.tried_today(account),
        )

    def _with_live_runs(
        self, lobby: Lobby, account: Account | None, ranked: "_RankedRuns", *, bot: bool
    ) -> Lobby:
        """Add the shared lists. Only listed runs are described, and each once for everybody."""
        others = [run for run in ranked.restricted if _is_listed(run, account)]
        shut_out = [run for run in ranked.blocking if not run.welcomes(account)]
        live = ranked.best(
            [run for run in ranked.public[: _LISTED + len(shut_out)] if run not in shut_out]
            + others
        )
        parties = [run for run in ranked.open if account and _can_join(run, account, bot=bot)]
        return replace(
            lobby,
            live=live,
            playing=len(ranked.public) - len(shut_out) + len(others),
            best=self._best(account),
            endings=self._lists.endings(account),
            parties=ranked.best(parties),
            calls=self._lists.calls(account),
        )

    def _best(self, account: Account | None) -> tuple[RunInfo, ...]:
        """The main table. Until a run has ended in it, that of the old rules stands in."""
        main, old = self._main_table, self._main_table._replace(old_rules=True)
        return self._lists.table(main, account).runs or self._lists.table(old, account).runs

    def _worded(self, lobby: Lobby, language: str) -> Lobby:
        runs = *lobby.saved, *lobby.profile.history, *lobby.best, *lobby.endings, *lobby.parties
        return replace(lobby, words=self._words.of(runs, language, lobby.calls))

    async def _update(self) -> None:
        """Send followers the lobby as it changes. One who is behind simply misses an update."""
        while self._followers:
            await asyncio.sleep(self._interval)
            ranked = _RankedRuns(self._live.values())
            for number, viewer in enumerate(list(self._followers), 1):
                if (shown := self._followers.get(viewer)) and not viewer.link.unsent:
                    with suppress(sqlite3.Error):
                        own = self._own(viewer.account) if viewer in self._outdated else shown
                        self._outdated.discard(viewer)
                        is_bot = viewer in self._bots
                        lobby = self._with_live_runs(own, viewer.account, ranked, bot=is_bot)
                        if (lobby := self._worded(lobby, viewer.language)) != shown:
                            self._followers[viewer] = lobby
                            broadcast(lobby, [viewer])
                if number % _BETWEEN_PAUSES == 0:
                    await asyncio.sleep(0)


class _RankedRuns:
    """The live runs at one moment, sorted so that a visitor's share costs little to pick out."""

    def __init__(self, runs: Iterable[LiveRun]) -> None:
        now = time.monotonic()
        ranked = sorted(runs, key=lambda run: (-run.watcher_count, int(now - run.active_at)))
        self._ranks = {run: rank for rank, run in enumerate(ranked)}
        self.public, self.restricted = list[LiveRun](), list[LiveRun]()
        for run in ranked:
            (self.public if _is_listed(run, None) else self.restricted).append(run)
        self.blocking = [run for run in self.public if run.watch_policy.stances]
        self.open = [run for run in ranked if run.record.door != JoinPolicy.INVITE]
        self._info = cache(LiveRun.info)

    def best(self, runs: list[LiveRun]) -> tuple[RunInfo, ...]:
        return tuple(map(self._info, sorted(runs, key=self._ranks.__getitem__)[:_LISTED]))


def _is_listed(run: LiveRun, account: Account | None) -> bool:
    """Whether a visitor's lobby shows a run."""
    return run.welcomes(account) and _is_real(run, account)


def _can_join(run: LiveRun, account: Account, *, bot: bool) -> bool:
    return (
        run.is_open_to(account)
        and _is_real(run, account)
        and not run.watch_policy.objection_to_joining(account, bot=bot)
    )


def _is_real(run: LiveRun, account: Account | None) -> bool:
    """Whether a run counts for a visitor. Test runs do only for testers."""
    return bool(account and account.throwaway) or not run.record.owner.throwaway
