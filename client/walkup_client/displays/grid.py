"""A display that shows a grid of cells, or in text mode a run of lines."""

from walkup_client.displays.cells.canvas import Canvas
from walkup_client.displays.cells.hud.layout import fits
from walkup_client.displays.cells.renderer import CellRenderer
from walkup_client.displays.lines import LineRenderer
from walkup_client.ui.descriptions.stack import Stack
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.key_queue import INTERRUPT
from walkup_client.ui.loop import Display


class GridDisplay(Display):
    def __init__(self, abilities: DisplayStyle, size: tuple[int, int]) -> None:
        super().__init__(abilities)
        self.size = size
        self.style: DisplayStyle | None = None
        """The one that it has adopted."""
        self._cells, self._lines = CellRenderer(), LineRenderer()

    def adopt(self, style: DisplayStyle) -> None:
        """Takes on a style: before anything is shown, and whenever the settings change it."""
        self.style = style

    def paint(self, canvas: Canvas, stack: Stack) -> None:
        raise NotImplementedError

    def say(self, lines: list[str], stack: Stack) -> None:
        """Adds lines to those already said. Text mode calls this in place of `paint`."""
        raise NotImplementedError

    def show(self, stack: Stack) -> None:
        if stack.style != self.style:
            self.adopt(stack.style)
        if stack.style.spoken:
            self.say(self._lines.news(stack), stack)
        else:
            self.paint(self._cells.draw(stack, self.size), stack)

    def press(self, keys: list[str]) -> None:
        """Passes keys on, with clicks named. In a window too small for the game, none plays it."""
        if self.style and not (self.style.spoken or fits(self.size)):
            keys = [key for key in keys if key == INTERRUPT]
        self.on_keys([meant for key in keys if (meant := self._cells.meaning(key))])

    def resize(self, size: tuple[int, int]) -> None:
        self.size = size
        self.on_stale()
