"""Turns one canvas after another into the escape sequences for just the cells that changed."""

import colorsys
from itertools import compress
from operator import is_not
from typing import NamedTuple

from blessed import Terminal

from walkup_client.displays.ascii import plain
from walkup_client.displays.cells.canvas import (
    BLANK,
    BOLD,
    DIM,
    MARKED,
    UNDERLINED,
    Canvas,
    Glyph,
    width_of,
)
from walkup_client.displays.cells.palette import NIGHT, Colour, channels
from walkup_client.displays.colours import recoloured
from walkup_client.displays.terminal.capabilities import TRUECOLOUR
from walkup_client.ui.descriptions.style import DisplayStyle

# Cyan stands in for blue, which is too dark to read on black.
_WHEEL = ("red", "yellow", "green", "cyan", "cyan", "magenta")
_ON_WHITE = {"white": "black", "cyan": "blue", "yellow": "black"}
# Colours are written as ECMA-48 and xterm have them, since a setting may ask for more than TERM
# describes.
_INK, _PAPER = 3, 4
_MOST_CHANGES = 4000
_BASIC = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")


class _Pen(NamedTuple):
    """The sequence for its attributes, and the parameters for its two colours."""

    attributes: str
    ink: str
    paper: str


class Painter:
    def __init__(self, terminal: Terminal, style: DisplayStyle) -> None:
        self._terminal, self._style = terminal, style
        self._shown: list[list[Glyph]] = []
        self._pen: _Pen | None = None
        self._pens: dict[tuple[Colour, Colour, int], _Pen] = {}
        self._changes: dict[tuple[_Pen | None, Glyph], tuple[str, _Pen]] = {}
        """What writes a glyph with a pen in hand, and the pen that it leaves."""
        self._is_ecma = terminal.move_xy(1, 2) == "\x1b[3;2H"
        self._normal = str(terminal.normal)

    def forget(self) -> None:
        """Has the next canvas drawn whole, since the screen may hold anything."""
        self._shown, self._pen = [], None

    def paint(self, canvas: Canvas) -> str:
        out: list[str] = []
        rows, shown = canvas.rows, self._shown
        if len(shown) != len(rows) or (rows and len(shown[0]) != len(rows[0])):
            blank, self._pen = self._change(None, BLANK)
            out += blank.removesuffix(" "), self._terminal.clear
            shown = [[("", -1, -1, 0)] * len(row) for row in rows]
        if len(self._changes) > _MOST_CHANGES:
            self._changes.clear()
        for y, (row, old) in enumerate(zip(rows, shown, strict=True)):
            if row != old:
                self._paint_row(y, row, old, out)
        self._shown = rows
        return "".join(out)

    def _paint_row(self, y: int, row: list[Glyph], old: list[Glyph], out: list[str]) -> None:
        cursor, pen, changes = -1, self._pen, self._changes
        for x in compress(range(len(row)), map(is_not, row, old)):
            text = (glyph := row[x])[0]
            if not text or glyph == old[x]:
                continue
            if x != cursor:
                out.append(self._move(x, y, cursor))
            written, pen = changes.get((pen, glyph)) or self._change(pen, glyph)
            out.append(written)
            # After anything that a terminal may measure differently, the cursor is placed anew.
            cursor = x + 1 if text.isascii() or (len(text) == width_of(text) == 1) else -1
        self._pen = pen

    def _move(self, x: int, y: int, cursor: int) -> str:
        """ECMA-48's sequences are written out, since reading terminfo's takes 0.1 ms each."""
        if not self._is_ecma:
            return str(self._terminal.move_xy(x, y))
        return f"\x1b[{y + 1};{x + 1}H" if cursor < 0 else f"\x1b[{x - cursor}C"

    def _change(self, old: _Pen | None, glyph: Glyph) -> tuple[str, _Pen]:
        """Changes only those parts of the pen that differ, and that would show."""
        text, style = glyph[0], glyph[1:]
        pen = self._pens.get(style) or self._pens.setdefault(style, self._make_pen(*style))
        reset, was = "", old
        if old and text == " " and (self._style.tints or not (old.attributes or pen.attributes)):
            pen = old._replace(paper=pen.paper)
        if was is None or was.attributes != pen.attributes:
            reset, was = self._normal + pen.attributes, _Pen("", "", "")
        colours = ";".join(new for new, had in zip(pen[1:], was[1:], strict=True) if new != had)
        text = text if self._style.unicode or text.isascii() else plain(text)
        change = f"{reset}\x1b[{colours}m{text}" if colours else reset + text, pen
        return self._changes.setdefault((old, glyph), change)

    def _make_pen(self, ink: Colour, paper: Colour, flags: int) -> _Pen:
        terminal, bold = self._terminal, str(self._terminal.bold) if flags & BOLD else ""
        palette = self._style.palette
        if self._style.tints:
            ink, paper = recoloured(palette, ink, paper)
            return _Pen(bold, self._tint(_INK, ink), self._tint(_PAPER, paper))
        attributes = bold + (terminal.dim if flags & DIM else "")
        attributes += terminal.reverse if flags & MARKED else ""
        attributes += terminal.underline if flags & UNDERLINED else ""
        if not self._style.colours:
            return _Pen(attributes, "", "")
        # Few colours cannot tint, so the brighter of the two is the one that carries the meaning.
        brighter = max(ink, paper, key=lambda colour: sum(channels(colour)))
        name = _basic(recoloured(palette, brighter, NIGHT)[0])
        if palette == "light":
            return _Pen(
                attributes, _plain(_INK, _ON_WHITE.get(name, name)), _plain(_PAPER, "white")
            )
        return _Pen(attributes, _plain(_INK, name), _plain(_PAPER, "black"))

    def _tint(self, layer: int, colour: Colour) -> str:
        red, green, blue = channels(colour)
        if self._style.colours == TRUECOLOUR:
            return f"{layer}8;2;{red};{green};{blue}"
        return f"{layer}8;5;{self._terminal.rgb_downconvert(red, green, blue)}"


def _plain(layer: int, name: str) -> str:
    return f"{layer}{_BASIC.index(name)}"


def _basic(colour: Colour) -> str:
    """The nearest of eight colours by hue. Never black, so that nothing is invisible."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*channels(colour))
    return "white" if saturation < 0.3 else _WHEEL[round(hue * 6) % 6]
