"""Bots playing straight against the rules, with no link or journal in between."""

from collections.abc import Iterator

from benchmarks.builders import FAMILY_STYLES, PERKLESS_STYLES
from benchmarks.dull_bots import DULL_STYLES
from walkup_client.bots.runner import STYLES
from walkup_client.bots.styles.teammate import Teammate
from walkup_protocol.messages import Frame
from walkup_protocol.mirror import Mirror
from walkup_server.game.turns import Input
from walkup_server.view.catalogue import describe
from walkup_server.view.match import Match

_STYLES = STYLES | DULL_STYLES | FAMILY_STYLES | PERKLESS_STYLES
_STUCK_AFTER = 5000
"""Commands from each seat, without a new floor."""


def moves(match: Match, style: str) -> Iterator[tuple[Input, Frame]]:
    """Each input that is accepted, with its frame, until the run ends or the bot is stuck."""
    view = Mirror(describe(match.pack), match.snapshot(0, "", ""))
    bot, refusals = _STYLES[style](view, match.run.seed), 0
    while not view.summary and refusals < _STUCK_AFTER:
        entry = Input(0, None if view.order else bot.decide(view))
        if isinstance(frames := match.play(entry), str):
            refusals += 1
        else:
            refusals = 0
            view.apply(frames[0])
            yield entry, frames[0]


def inputs(match: Match, style: str) -> Iterator[tuple[Input, dict[int, Frame]]]:
    """Plays a run, each seat in turn, until it ends or gets stuck."""
    catalogue, seats = describe(match.pack), match.run.seats
    views = [Mirror(catalogue, match.snapshot(seat.number, "", "")) for seat in seats]
    bots = [(Teammate if seats[1:] else _STYLES[style])(view, match.run.seed) for view in views]
    idle = floors = 0
    while idle < _STUCK_AFTER:
        for number, view in enumerate(views):
            action = None if view.order and not view.crew else bots[number].decide(view)
            entry = Input(number, action)
            if (action or view.order) and not isinstance(frames := match.play(entry), str):
                for seat, frame in frames.items():
                    views[seat].apply(frame)
                yield entry, frames
            if match.run.outcome:
                return
        idle, floors = idle + 1 if len(match.run.floors) == floors else 0, len(match.run.floors)
