"""The lobby's lists of runs: who is playing, the best scores and the latest endings."""

from walkup_client.ui.descriptions.blocks import Column, Table
from walkup_client.ui.descriptions.menus import Listing
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.screens.menus.profile import listed_fate, players, tone_of
from walkup_protocol.listings import RunInfo
from walkup_protocol.messages import Lobby
from walkup_shared.language.templates import Words


def live_runs(say: Words, lobby: Lobby) -> Listing:
    """The runs that can be watched. Each row's id is its run's."""
    columns = (
        Column(say("lobby.live", count=lobby.playing)),
        *(Column(say(f"column.{name}"), numeric=True) for name in ("floor", "turn")),
        *(
            Column(say(f"column.{one}"), numeric=True, optional=True)
            for one in ("watchers", "idle")
        ),
    )
    figures = [
        (_player(say, run), run.floor, run.turn, run.watchers or "", _idle(say, run.idle))
        for run in lobby.live
    ]
    rows = tuple(tuple(Text(str(cell)) for cell in row) for row in figures)
    return Listing(Table(columns, rows), tuple(run.id for run in lobby.live))


def best_runs(say: Words, lobby: Lobby) -> Listing:
    is_old = any(run.old_rules for run in lobby.best)
    columns = (
        Column(say("overtime.old_best" if is_old else "lobby.best")),
        *(Column(say(f"column.{name}"), numeric=True) for name in ("floor", "turn", "rescued")),
    )
    rows = []
    for run in lobby.best:
        floor = say("lobby.won") if run.outcome == "won" else run.floor
        figures = run.player, floor, run.turn, run.rescued
        rows.append(tuple(Text(str(cell), tone_of(run)) for cell in figures))
    return Listing(Table(columns, tuple(rows)), empty=say("lobby.no_best"))


def recent_endings(say: Words, lobby: Lobby) -> Listing:
    rows = [
        (Text(_player(say, run)), Text(listed_fate(say, run), tone_of(run)))
        for run in lobby.endings
    ]
    return Listing(Table((Column(say("lobby.endings"), gives_way=True), Column()), tuple(rows)))


def _player(say: Words, run: RunInfo) -> str:
    return (
        say("lobby.bot", player=run.player)
        if run.board == "bots" and not run.party
        else players(say, run)
    )


def _idle(say: Words, seconds: int) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= length:
            return say(f"lobby.{unit}", count=seconds // length)
    return say("lobby.seconds", count=seconds)
