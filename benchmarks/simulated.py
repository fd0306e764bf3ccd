"""Bots playing straight against the rules, with no link or journal in between."""

from collections.abc import Callable

from walkup_client.bots.pilot import STYLES
from walkup_protocol.mirror import Mirror
from walkup_server.game.turns import Input
from walkup_server.view.catalogue import describe
from walkup_server.view.match import Match


def play(match: Match, style: str, until: Callable[[Mirror, int], bool]) -> list[Input]:
    """Returns the inputs that were accepted. `until` also gets how many were tried."""
    view = Mirror(describe(match.pack), match.snapshot(0, "", ""))
    bot, inputs, tried = STYLES[style](view, match.run.seed), [], 0
    while not (view.summary or until(view, tried)):
        entry, tried = Input(0, None if view.order else bot.decide(view)), tried + 1
        if not isinstance(frames := match.play(entry), str):
            view.apply(frames[0])
            inputs.append(entry)
    return inputs
