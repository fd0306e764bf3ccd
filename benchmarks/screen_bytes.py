"""`python -m benchmarks.screen_bytes`: what each step of some bots' runs writes to a terminal."""

from collections.abc import Iterator
from statistics import mean, quantiles

from benchmarks.simulated import inputs
from walkup_client.displays.cells.renderer import CellRenderer
from walkup_client.displays.terminal.capabilities import capabilities
from walkup_client.displays.terminal.painter import Painter
from walkup_client.link.remote import Remote
from walkup_client.ui.descriptions.stack import Stack
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.screens.run.play import Play
from walkup_client.ui.state.context import Context
from walkup_client.ui.state.preferences import Preferences
from walkup_client.ui.state.run_state import RunState
from walkup_client.words import load_words
from walkup_protocol.actions import Move
from walkup_protocol.mirror import Mirror
from walkup_server.content.loader import built_in
from walkup_server.game.turns import Input
from walkup_server.view.catalogue import describe
from walkup_server.view.match import Match

_MOST, _TERMINAL = 4096, DisplayStyle()
_SIZE, _SEEDS = (120, 36), range(1, 7)


def followed(
    match: Match, preferences: Preferences, display: DisplayStyle = _TERMINAL
) -> Iterator[tuple[Input, RunState]]:
    """`loud` plays. After each input, the first seat's interface as it is once animations end."""
    catalogue = describe(match.pack)
    words = dict(load_words()) | {
        f"seat.{n}.name": f"Player {n + 1}" for n in range(len(match.run.seats))
    }
    context = Context(Remote.without_tower(catalogue), words, display, preferences=preferences)
    run = RunState(context, Mirror(catalogue, match.snapshot(0, "", "")))
    for entry, frames in inputs(match, "loud"):
        if frame := frames.get(0):
            run.view.apply(frame)
            run.follow(frame)
            run.animation.clear()
            yield entry, run


def step_bytes(seed: str) -> Iterator[int]:
    """For each step of a run, in true colour and square tiles."""
    style = DisplayStyle()
    renderer, painter = CellRenderer(), Painter(capabilities("xterm-256color"), style)
    for number, (entry, run) in enumerate(
        followed(Match.begin(built_in(), seed, "express", "normal", 1), Preferences())
    ):
        stack = Stack((Play(run).describe(),), 0, style, run.context.say)
        written = painter.paint(renderer.draw(stack, _SIZE))
        if number and isinstance(entry.action, Move):
            yield len(written.encode())


def main() -> None:
    sizes = [one for seed in _SEEDS for one in step_bytes(str(seed))]
    cuts, over = quantiles(sizes, n=100), sum(one > _MOST for one in sizes)
    print("| steps | mean | median | p99 | most | over 4 KB |\n" + "| --- " * 6 + "|")
    row = len(sizes), mean(sizes), cuts[49], cuts[98], max(sizes), over
    print(f"| {' | '.join(f'{one:,.0f}' for one in row)} |")


if __name__ == "__main__":
    main()
