"""Plays one run with a bot, over any link, and reports how it went."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from walkup_client.bots.erratic import Erratic
from walkup_client.bots.loud import Loud
from walkup_client.link.errors import LinkError, Rejoin, TowerError
from walkup_client.link.remote import Remote
from walkup_protocol.actions import Action
from walkup_protocol.events import Shot
from walkup_protocol.messages import Browse, Error, Frame, Lobby, Snapshot, Start
from walkup_protocol.mirror import Mirror
from walkup_shared.errors import UserError

STUCK_AFTER = 20_000
"""Commands without reaching a new floor."""


class Bot(Protocol):
    def decide(self, view: Mirror) -> Action: ...


STYLES: dict[str, Callable[[Mirror, str], Bot]] = {"loud": Loud, "random": Erratic}


class Report(Struct):
    seed: str
    outcome: str = "stuck"
    floor: int = 1
    turns: int = 0
    actions: int = 0
    shots: int = 0
    kills: int = 0
    rescued: int = 0
    killed_by: str | None = None
    digest: str = ""


class Pilot:
    """`pace` is a pause before each command, for the sake of anyone watching."""

    def __init__(self, remote: Remote, style: str, pace: float = 0, rejoin: Rejoin | None = None):
        self._remote, self._style, self._pace, self._rejoin = remote, style, pace, rejoin

    async def fly(self, start: Start) -> Report:
        remote, report, idle = self._remote, Report(start.seed or ""), 0
        while not remote.in_run:
            async with self._mending():
                await remote.ask(replace(start, abandon=self._spare_run()), Snapshot)
        bot = STYLES[self._style](self._view, report.seed)
        while remote.in_run and idle < STUCK_AFTER:
            async with self._mending():
                idle += await self._turn(bot, report)
            if self._view.place.floor > report.floor:
                report.floor, idle = self._view.place.floor, 0
        report = self._complete(report)
        while remote.in_run:
            async with self._mending():
                await remote.ask(Browse(), Lobby)
        return report

    @property
    def _view(self) -> Mirror:
        assert self._remote.mirror is not None, "a snapshot has arrived"
        return self._remote.mirror

    @asynccontextmanager
    async def _mending(self) -> AsyncIterator[None]:
        try:
            yield
        except LinkError as error:
            if not (self._rejoin and error.retry):
                raise
            await self._rejoin()

    def _spare_run(self) -> str:
        """Interrupted bots leave runs open. At the tower's limit, the oldest is given up."""
        saved = self._remote.lobby.saved
        return saved[-1].id if len(saved) >= self._remote.welcome.limits.open_runs else ""

    async def _turn(self, bot: Bot, report: Report) -> bool:
        """Hear one message, after a command if one is awaited. True if there was."""
        remote, view = self._remote, self._view
        awaited = not (remote.waiting or view.order or view.summary)
        if awaited:
            if self._pace:
                await asyncio.sleep(self._pace)
            remote.command(bot.decide(view))
        message = await remote.receive()
        if isinstance(message, Error):
            raise TowerError(message)
        if isinstance(message, Frame):
            report.actions += 1
            report.shots += sum(isinstance(e, Shot) and e.source == view.at for e in message.events)
        return awaited

    def _complete(self, report: Report) -> Report:
        view = self._view
        report.turns, report.kills, report.rescued = view.turn, view.tally.kills, view.tally.rescued
        if summary := view.summary:
            report.outcome, report.killed_by = summary.outcome, summary.killed_by or None
            report.actions, report.shots = summary.actions, summary.shots
            ended = next(run for run in self._remote.lobby.profile.history if run.id == view.run)
            report.seed, report.digest = ended.seed, ended.digest
        elif not self._remote.in_run:
            raise UserError("The tower no longer has the bot's run.")
        return report
