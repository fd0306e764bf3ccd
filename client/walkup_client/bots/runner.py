"""Plays one run with a bot, over any link, and reports how it went."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from walkup_client.bots.styles.camp import Camp
from walkup_client.bots.styles.loud import Loud
from walkup_client.bots.styles.quiet import Quiet
from walkup_client.bots.styles.random_play import RandomPlay
from walkup_client.bots.styles.rush import Rush
from walkup_client.bots.styles.teammate import Teammate
from walkup_client.link.errors import LinkError, Rejoin, TowerError
from walkup_client.link.remote import Remote
from walkup_protocol.actions import Action
from walkup_protocol.events import Shot
from walkup_protocol.messages import (
    Browse,
    Error,
    Frame,
    Join,
    Lead,
    ListScores,
    Lobby,
    Scores,
    Start,
)
from walkup_protocol.mirror import Mirror
from walkup_shared.errors import UserError

STUCK_AFTER = 20_000
"""Commands without reaching a new floor."""


class Bot(Protocol):
    def decide(self, view: Mirror) -> Action | None: ...


STYLES: dict[str, Callable[[Mirror, str], Bot]] = {
    "loud": Loud,
    "quiet": Quiet,
    "rush": Rush,
    "camp": Camp,
    "random": RandomPlay,
}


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
    party: int = 1
    revives: int = 0
    freed: int = 0


class BotRunner:
    """Plays runs with a bot over a link. `pace` is a pause before each command, for watchers."""

    def __init__(self, remote: Remote, style: str, pace: float = 0, rejoin: Rejoin | None = None):
        self.remote, self._style, self._pace, self._rejoin = remote, style, pace, rejoin

    async def fly(self, start: Start) -> Report:
        await self.begin(start)
        return await self.play(start.seed or "")

    async def begin(self, start: Start) -> None:
        while not self.remote.in_run:
            async with self._mending():
                await self.remote.ask_for_run(replace(start, abandon=self._spare_run()))

    async def play(self, seed: str, *, in_party: bool = False) -> Report:
        """Play the run that the connection is in."""
        remote, report, idle = self.remote, Report(seed), 0
        bot = Teammate(self._view, seed) if in_party else STYLES[self._style](self._view, seed)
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
        assert self.remote.mirror is not None, "a snapshot has arrived"
        return self.remote.mirror

    @asynccontextmanager
    async def _mending(self) -> AsyncIterator[None]:
        try:
            yield
        except LinkError as error:
            if not (self._rejoin and error.retry):
                raise
            await self._rejoin()

    def _spare_run(self) -> str:
        """The open run to give up, if interrupted bots have left as many as the tower allows."""
        saved = self.remote.lobby.saved
        return saved[-1].id if len(saved) >= self.remote.welcome.limits.open_runs else ""

    async def _turn(self, bot: Bot, report: Report) -> bool:
        """Hear one message, after a command if one is awaited. True if there was."""
        remote, view = self.remote, self._view
        busy = remote.waiting or view.summary or (view.order and not view.crew)
        action = None if busy else bot.decide(view)
        if action:
            if self._pace:
                await asyncio.sleep(self._pace)
            remote.command(action)
        message = await remote.receive()
        if isinstance(message, Error):
            raise TowerError(message)
        if isinstance(message, Frame):
            report.actions += 1
            report.shots += sum(isinstance(e, Shot) and e.source == view.at for e in message.events)
        return action is not None

    def _complete(self, report: Report) -> Report:
        view = self._view
        report.party = len(view.teammates()) + 1
        report.turns, report.kills, report.rescued = view.turn, view.tally.kills, view.tally.rescued
        if summary := view.summary:
            report.outcome, report.killed_by = summary.outcome, summary.killed_by or None
            report.actions, report.shots = summary.actions, summary.shots
            report.kills = sum(one.kills for one in summary.party) or report.kills
            report.revives = sum(one.revives for one in summary.party)
            report.freed = sum(one.freed for one in summary.party)
            # Practice runs are in nobody's history.
            for ended in self.remote.lobby.profile.history:
                if ended.id == view.run:
                    report.seed, report.digest = ended.seed, ended.digest
        elif not self.remote.in_run:
            raise UserError("The tower no longer has the bot's run.")
        return report


async def play_as_party(pilots: Sequence[BotRunner], start: Start) -> Report:
    """Plays one run with several bots.

    The first starts the run and invites the rest. Its report speaks for the party.
    """
    leader, seed = pilots[0].remote, start.seed or ""
    await pilots[0].begin(start)
    for runner in pilots[1:]:
        # The scores mark the end of all that the last to join set off.
        leader.send(Lead("invite"))
        await leader.ask(ListScores(), Scores)
        assert leader.party, "the leader has been sent an invite"
        await runner.remote.ask_for_run(Join(leader.party.invite))
    await leader.ask(ListScores(), Scores)
    flights = [asyncio.create_task(runner.play(seed, in_party=True)) for runner in pilots]
    try:
        done, _ = await asyncio.wait(flights, return_when=asyncio.FIRST_COMPLETED)
        first = next(iter(done)).result()
        return first if first.outcome == "stuck" else (await asyncio.gather(*flights))[0]
    finally:
        for flight in flights:
            flight.cancel()
