"""Draws the open screens on a canvas, and says what a click on that canvas means."""

from typing import assert_never

from walkup_client.displays.cells.boxes import draw_form, draw_menu, draw_page, draw_prompt
from walkup_client.displays.cells.canvas import BOLD, MARKED, Canvas, ClickTargets, Span, wrap
from walkup_client.displays.cells.cards import draw_cards
from walkup_client.displays.cells.hud.dock import dock_for
from walkup_client.displays.cells.hud.floor_plan import draw_floor_plan
from walkup_client.displays.cells.hud.frame import HudRenderer
from walkup_client.displays.cells.hud.layout import SMALLEST, fits
from walkup_client.displays.cells.lobby import draw_lobby
from walkup_client.displays.cells.palette import GOLD, NIGHT
from walkup_client.displays.cells.poster import draw_poster
from walkup_client.ui.descriptions.hud import Hud
from walkup_client.ui.descriptions.menus import Cards, Form, Lobby, Menu, Page, Poster, Prompt
from walkup_client.ui.descriptions.scene import FloorPlan
from walkup_client.ui.descriptions.stack import Description, Stack
from walkup_client.ui.input.pointer import TileClick, TileHover, coordinates

CLICK, HOVER = "click:", "hover:"
"""With `x,y`: the pointer on a cell."""


class CellRenderer:
    def __init__(self) -> None:
        self._hud, self._targets = HudRenderer(), ClickTargets()

    def draw(self, stack: Stack, size: tuple[int, int]) -> Canvas:
        canvas = Canvas(*size, stack.style, stack.screen)
        if fits(size):
            self._draw_layers(canvas, stack)
            if stack.banner:
                _draw_banner(canvas, stack.banner)
        else:
            least = "{}x{}".format(*SMALLEST)
            _draw_notice(canvas, stack.say("small", width=size[0], height=size[1], least=least))
        self._targets = canvas.targets
        return canvas

    def meaning(self, key: str) -> str:
        """The pointer's key, by what was last drawn under it. Any other key is left as it is."""
        if not key.startswith((CLICK, HOVER)):
            return key
        at = coordinates(key.partition(":")[2])
        tile = self._targets.tile_at(*at) if at else None
        if key.startswith(HOVER):
            return TileHover(tile).key
        button = self._targets.button_at(*at) if at else ""
        return button or (TileClick(tile).key if tile else "")

    def _draw_layers(self, canvas: Canvas, stack: Stack) -> None:
        """A link is never docked, since one that is wrapped cannot be copied."""
        base, top = stack.layers[0], stack.layers[-1]
        if isinstance(base, Hud) and not stack.link and (dock := dock_for(canvas, base, top)):
            self._hud.draw(canvas, base, dock)
            self._draw_layer(docked := canvas.inset_canvas(dock), top)
            canvas.paste(docked, dock.right, dock.y)
            return
        for at, layer in enumerate(stack.layers):
            if at:
                canvas.shade()
            self._draw_layer(canvas, layer)

    def _draw_layer(self, canvas: Canvas, layer: Description) -> None:
        match layer:
            case Hud():
                self._hud.draw(canvas, layer)
            case Menu():
                draw_menu(canvas, layer)
            case Cards():
                draw_cards(canvas, layer)
            case Form():
                draw_form(canvas, layer)
            case Prompt():
                draw_prompt(canvas, layer)
            case Page():
                draw_page(canvas, layer)
            case Poster():
                draw_poster(canvas, layer)
            case Lobby():
                draw_lobby(canvas, layer)
            case FloorPlan():
                draw_floor_plan(canvas, layer)
            case _:
                assert_never(layer)


def _draw_notice(canvas: Canvas, text: str) -> None:
    lines = wrap(text, canvas.area.width)
    for y, line in enumerate(lines, canvas.area.centred(1, len(lines)).y):
        canvas.write_centred(canvas.area, y, Span(line))


def _draw_banner(canvas: Canvas, text: str) -> None:
    canvas.shade()
    bar = canvas.area._replace(y=canvas.area.bottom - 1, height=1)
    canvas.fill(bar, GOLD, MARKED)
    canvas.write_centred(bar, bar.y, Span(text, NIGHT, BOLD | MARKED), on=GOLD)
