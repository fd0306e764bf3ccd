"""What the rules cost for each action, over whole bot runs."""

from time import perf_counter

from benchmarks.simulated import play
from walkup_server.content.loader import built_in
from walkup_server.game.turns import apply, begin
from walkup_server.view.match import Match

_SEEDS, _MOST_ACTIONS = 5, 5000


def milliseconds_an_action() -> float:
    """Each run is played first, and then timed as its inputs are applied again, without views."""
    pack, seconds, actions = built_in(), 0.0, 0
    for style in ("loud", "quiet"):
        for seed in map(str, range(_SEEDS)):
            inputs = play(
                Match.begin(pack, seed, "express", "normal"),
                style,
                lambda _, tried: tried > _MOST_ACTIONS,
            )
            run, _ = begin(pack, seed, "express", "normal")
            start = perf_counter()
            for entry in inputs:
                apply(pack, run, entry)
            seconds, actions = (
                seconds + perf_counter() - start,
                actions + run.seats[0].deeds.actions,
            )
    return 1000 * seconds / actions
