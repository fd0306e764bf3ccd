"""Plays one run with a bot, over any link, and reports how it went."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from walkup_client.bots.erratic import Erratic
from walkup_client.bots.loud import Loud
from walkup_client.link.remote import Remote, TowerError
from walkup_protocol.actions import Action
from walkup_protocol.events import Shot
from walkup_protocol.messages import Error, Frame, Lobby, Snapshot, Start
from walkup_protocol.mirror import Mirror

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


async def fly(remote: Remote, style: str, start: Start, pace: float = 0) -> Report:
    """`pace` is a pause before each command, for the sake of anyone watching."""
    remote.send(start)
    await remote.expect(Snapshot)
    report, idle = Report(start.seed or ""), 0
    bot = STYLES[style](_view(remote), report.seed)
    while not (view := _view(remote)).summary and idle < STUCK_AFTER:
        if remote.in_flight is None and not view.order:
            if pace:
                await asyncio.sleep(pace)
            remote.command(bot.decide(view))
            idle += 1
        message = await remote.receive()
        if isinstance(message, Error):
            raise TowerError(message)
        if isinstance(message, Frame):
            report.actions += 1
            report.shots += sum(isinstance(e, Shot) and e.source == view.at for e in message.events)
        if view.place.floor > report.floor:
            report.floor, idle = view.place.floor, 0

    report.turns, report.kills, report.rescued = view.turn, view.tally.kills, view.tally.rescued
    if summary := view.summary:
        report.outcome, report.killed_by = summary.outcome, summary.killed_by or None
        report.actions, report.shots = summary.actions, summary.shots
        history = (await remote.expect(Lobby)).profile.history
        ended = next(run for run in history if run.id == view.run)
        report.seed, report.digest = ended.seed, ended.digest
    return report


def _view(remote: Remote) -> Mirror:
    assert remote.mirror is not None, "a snapshot has arrived"
    return remote.mirror
