"""A page in a browser: it is sent the cells that changed, and draws them by `page/screen.js`."""

from collections.abc import Callable
from itertools import groupby

from msgspec import Struct

from walkup_client.displays.ascii import plain
from walkup_client.displays.cells.canvas import BOLD, DIM, MARKED, Canvas, Glyph
from walkup_client.displays.cells.palette import FAINT, NIGHT, TEXT, Colour
from walkup_client.displays.colours import recoloured
from walkup_client.displays.grid import GridDisplay
from walkup_client.ui.descriptions.stack import Stack
from walkup_client.ui.descriptions.style import DisplayStyle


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


class Claim(Struct, tag="claim"):
    """The keys that the page is to take from the browser."""

    keys: list[str]


class Browser(GridDisplay):
    def __init__(self, size: tuple[int, int], send: Callable[[Struct], None]) -> None:
        super().__init__(DisplayStyle(), size)
        self._send = send
        self._shown: list[list[Glyph]] = []
        self._extras = False, ""

    def adopt(self, style: DisplayStyle) -> None:
        if style.claimed_keys != (self.style or self.abilities).claimed_keys:
            self._send(Claim(sorted(style.claimed_keys)))
        super().adopt(style)
        self._shown = []

    def resize(self, size: tuple[int, int]) -> None:
        """Starts afresh. The cells may have changed size, even if there are as many."""
        self._shown = []
        super().resize(size)

    def say(self, lines: list[str], stack: Stack) -> None:
        if lines:
            self._send(Say(lines, stack.typing))

    def paint(self, canvas: Canvas, stack: Stack) -> None:
        rows, shown, extras = canvas.rows, self._shown, (stack.typing, stack.link)
        paint = Paint([], typing=stack.typing, link=stack.link)
        if len(shown) != len(rows) or len(shown[0]) != len(rows[0]):
            paint.size, paint.paper = canvas.area[2:], _colours(stack.style, TEXT, NIGHT, 0)[1]
            shown = Canvas(*paint.size).rows
        for y, (row, old) in enumerate(zip(rows, shown, strict=True)):
            if row != old:
                paint.strokes += _strokes(stack.style, y, row, old)
        if paint.strokes or paint.size or extras != self._extras:
            self._send(paint)
        self._shown, self._extras = rows, extras


def _strokes(style: DisplayStyle, y: int, row: list[Glyph], old: list[Glyph]) -> list[Stroke]:
    strokes = []
    for pen, group in groupby(range(len(row)), lambda x: row[x] != old[x] and row[x][1:]):
        if pen:
            columns = list(group)
            cells = [row[x][0] for x in columns]
            if not style.unicode:
                cells = [plain(text)[:1] if text else " " for text in cells]
            strokes.append(Stroke(columns[0], y, *_colours(style, *pen), cells))
    return strokes


def _colours(
    style: DisplayStyle, ink: Colour, paper: Colour, flags: int
) -> tuple[Colour, Colour, bool]:
    if not style.tints:
        ink = max(ink, paper) if style.colours else FAINT if flags & DIM else TEXT
        ink, paper = (NIGHT, ink) if flags & MARKED else (ink, NIGHT)
    return *recoloured(style.palette, ink, paper), bool(flags & BOLD)
