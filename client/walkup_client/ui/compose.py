"""Puts the open screens on a canvas, or what has to stand in for them."""

from collections.abc import Sequence

from walkup_client.ui.cells.canvas import BOLD, MARKED, Canvas, Span, wrap
from walkup_client.ui.cells.layout import SMALLEST
from walkup_client.ui.cells.palette import GOLD, NIGHT
from walkup_client.ui.screen import Screen
from walkup_client.ui.state.context import Context


def stacked(screens: Sequence[Screen], size: tuple[int, int]) -> Canvas:
    canvas = Canvas(*size)
    base = max(at for at, screen in enumerate(screens) if not screen.overlay)
    for screen in screens[base:]:
        if screen.overlay:
            canvas.shade()
        screen.draw(canvas)
    canvas.typing = screens[-1].typing
    return canvas


def ask_for_room(context: Context, size: tuple[int, int]) -> Canvas:
    canvas, least = Canvas(*size), "{}x{}".format(*SMALLEST)
    lines = wrap(context.say("small", width=size[0], height=size[1], least=least), size[0])
    for y, line in enumerate(lines, canvas.area.centred(1, len(lines)).y):
        canvas.write_centred(canvas.area, y, Span(line))
    return canvas


def show_link_lost(context: Context, canvas: Canvas) -> None:
    canvas.shade()
    bar = canvas.area._replace(y=canvas.area.bottom - 1, height=1)
    canvas.fill(bar, GOLD, MARKED)
    text = context.say("link.lost", key=context.key_for("quit"))
    canvas.write_centred(bar, bar.y, Span(text, NIGHT, BOLD | MARKED), on=GOLD)
