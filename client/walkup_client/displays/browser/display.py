"""A page in a browser: it is sent the cells that changed, and draws them by `page/screen.js`."""

from collections.abc import Callable
from itertools import groupby

from msgspec import Struct

from walkup_client.displays.ascii import plain
from walkup_client.displays.colours import recoloured
from walkup_client.ui.cells.canvas import BOLD, DIM, MARKED, Canvas, Glyph
from walkup_client.ui.cells.palette import FAINT, NIGHT, TEXT, Colour, DisplayStyle
from walkup_client.ui.loop import Display


class Stroke(Struct, array_like=True):
    """Cells side by side in one style. The cell after a wide character has no text."""

    x: int
    y: int
    ink: Colour
    paper: Colour
    bold: bool
    cells: list[str]


class Paint(Struct, tag="paint", omit_defaults=True):
    strokes: list[Stroke]
    size: tuple[int, int] | None = None
    """With this, everything is drawn anew."""
    paper: Colour | None = None
    typing: bool = False
    link: str = ""


class Say(Struct, tag="say"):
    lines: list[str]
    typing: bool


class Browser(Display):
    def __init__(self, size: tuple[int, int], send: Callable[[Struct], None]) -> None:
        super().__init__(DisplayStyle(), size)
        self._send, self._style = send, self.abilities
        self._shown: list[list[Glyph]] = []
        self._extras = False, ""

    def adopt(self, style: DisplayStyle) -> None:
        self._style, self._shown = style, []

    def resize(self, size: tuple[int, int]) -> None:
        """The cells may have changed size, even if there are as many."""
        self._shown = []
        super().resize(size)

    def say(self, lines: list[str], *, typing: bool) -> None:
        if lines:
            self._send(Say(lines, typing))

    def show(self, canvas: Canvas) -> None:
        rows, shown, extras = canvas.rows, self._shown, (canvas.typing, canvas.link)
        paint = Paint([], typing=canvas.typing, link=canvas.link)
        if len(shown) != len(rows) or len(shown[0]) != len(rows[0]):
            paint.size, paint.paper = canvas.area[2:], self._colours(TEXT, NIGHT, 0)[1]
            shown = Canvas(*paint.size).rows
        for y, (row, old) in enumerate(zip(rows, shown, strict=True)):
            if row != old:
                paint.strokes += self._strokes(y, row, old)
        if paint.strokes or paint.size or extras != self._extras:
            self._send(paint)
        self._shown, self._extras = rows, extras

    def _strokes(self, y: int, row: list[Glyph], old: list[Glyph]) -> list[Stroke]:
        strokes = []
        for style, group in groupby(range(len(row)), lambda x: row[x] != old[x] and row[x][1:]):
            if style:
                columns = list(group)
                cells = [row[x][0] for x in columns]
                if not self._style.unicode:
                    cells = [plain(text)[:1] if text else " " for text in cells]
                strokes.append(Stroke(columns[0], y, *self._colours(*style), cells))
        return strokes

    def _colours(self, ink: Colour, paper: Colour, flags: int) -> tuple[Colour, Colour, bool]:
        if not self._style.tints:
            ink = max(ink, paper) if self._style.colours else FAINT if flags & DIM else TEXT
            ink, paper = (NIGHT, ink) if flags & MARKED else (ink, NIGHT)
        return *recoloured(self._style.palette, ink, paper), bool(flags & BOLD)
