"""Draws twelve real moments of bots' runs at three sizes, to be looked at.

python -m tools.scenes FOLDER [SETTING=VALUE ...]
"""

import sys
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

import msgspec
import pyte

from benchmarks.screen_bytes import followed
from tools.render import render
from walkup_client.displays.cells.renderer import CellRenderer
from walkup_client.displays.terminal.capabilities import capabilities
from walkup_client.displays.terminal.painter import Painter
from walkup_client.ui.descriptions.stack import Description, Stack
from walkup_client.ui.screens.run.inventory import Inventory
from walkup_client.ui.screens.run.play import Play
from walkup_client.ui.state.preferences import Preferences
from walkup_protocol.mirror import Mirror
from walkup_server.content.loader import built_in
from walkup_server.view.match import Match

SIZES = ((80, 24), (120, 36), (200, 55))
_WELL_LIT, _WELL_KNOWN = 60, 380
"""Tiles in sight, and tiles seen."""


def _count(view: Mirror, *states: str) -> int:
    return sum(one.state in states for one in view.having_role("enemy"))


def _tiles(view: Mirror, layer: str) -> int:
    return view.layers.get(layer, 0).bit_count()


def _floor(number: int) -> Callable[[Mirror], bool]:
    def shows_it(view: Mirror) -> bool:
        is_lit = view.sight.bit_count() - _tiles(view, "dark") > _WELL_LIT
        is_known = len(view.tiles) - view.tiles.count(0) > _WELL_KNOWN
        return (
            view.place.floor == number and is_lit and is_known and bool(view.having_role("enemy"))
        )

    return shows_it


SCENES: dict[str, Callable[[Mirror], bool]] = {
    **{f"floor_{number}": _floor(number) for number in range(2, 8)},
    "squad": lambda view: _count(view, "alert") > 3 and _tiles(view, "marked") > 0,
    "fire": lambda view: _tiles(view, "fire") > 3 and _tiles(view, "smoke") > 2,
    "darkness": lambda view: _tiles(view, "dark") > 15 and _count(view, "calm", "suspicious") > 0,
    "roof": lambda view: _floor(8)(view) and _count(view, "alert") > 0,
    "menu": lambda view: _count(view, "alert") > 1 and len(view.kit.pack) > 2,
    "party": lambda view: bool(view.crew) and view.place.floor > 1 and _count(view, "alert") > 1,
}


def moments(preferences: Preferences) -> Iterator[tuple[str, Stack]]:
    """Each scene, the first time that it comes about. Its stack holds only until the next."""
    wanted, pack = dict(SCENES), built_in()
    for seed in count(1):
        players = 2 if list(wanted) == ["party"] else 1
        match = Match.begin(pack, str(seed), "express", "easy", players)
        for _, run in followed(match, preferences):
            for name in [name for name, is_now in wanted.items() if is_now(run.view)][:1]:
                del wanted[name]
                layers: list[Description] = [Play(run).describe()]
                layers += [Inventory(run).describe()] if name == "menu" else []
                yield name, Stack(tuple(layers), 0, run.context.style, run.context.say)
            if not wanted:
                return


def screen_of(stack: Stack, size: tuple[int, int]) -> pyte.Screen:
    """What a terminal shows, once it has been sent the stack."""
    painter = Painter(capabilities("xterm-256color", stack.style.colours), stack.style)
    pyte.Stream(screen := pyte.Screen(*size)).feed(painter.paint(CellRenderer().draw(stack, size)))
    return screen


def main() -> None:
    folder, settings = Path(sys.argv[1]), dict(one.split("=") for one in sys.argv[2:])
    folder.mkdir(parents=True, exist_ok=True)
    for name, stack in moments(msgspec.convert(settings, Preferences, strict=False)):
        for size in SIZES:
            render(screen_of(stack, size)).save(folder / "{}-{}x{}.png".format(name, *size))


if __name__ == "__main__":
    main()
