"""Turns one canvas after another into the escape sequences for just the cells that changed."""

import colorsys
from itertools import compress
from operator import is_not

from blessed import Terminal

from walkup_client.displays.ascii import plain
from walkup_client.displays.cells.canvas import BLANK, BOLD, DIM, MARKED, Canvas, Glyph, width_of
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
_BASIC = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")


class Painter:
    def __init__(self, terminal: Terminal, style: DisplayStyle) -> None:
        self._terminal, self._style = terminal, style
        self._shown: list[list[Glyph]] = []
        self._pen: tuple[str, str, str] | None = None
        self._pens: dict[tuple[Colour, Colour, int], tuple[str, str, str]] = {}
        self._moves: dict[tuple[int, int], str] = {}
        self._normal = str(terminal.normal)

    def forget(self) -> None:
        """Has the next canvas drawn whole, since the screen may hold anything."""
        self._shown, self._pen = [], None

    def paint(self, canvas: Canvas) -> str:
        out: list[str] = []
        rows, shown = canvas.rows, self._shown
        if len(shown) != len(rows) or (rows and len(shown[0]) != len(rows[0])):
            self._pen = None
            self._dip(BLANK, out)
            out.append(self._terminal.clear)
            shown = [[("", -1, -1, 0)] * len(row) for row in rows]
        for y, (row, old) in enumerate(zip(rows, shown, strict=True)):
            if row != old:
                self._paint_row(y, row, old, out)
        self._shown = rows
        return "".join(out)

    def _paint_row(self, y: int, row: list[Glyph], old: list[Glyph], out: list[str]) -> None:
        cursor, unicode = -1, self._style.unicode
        for x in compress(range(len(row)), map(is_not, row, old)):
            text = (glyph := row[x])[0]
            if not text or glyph == old[x]:
                continue
            if x != cursor:
                if (move := self._moves.get((x, y))) is None:
                    move = self._moves[x, y] = self._terminal.move_xy(x, y)
                out.append(move)
            self._dip(glyph, out)
            out.append(text if unicode or text.isascii() else plain(text))
            # After anything that a terminal may measure differently, the cursor is placed anew.
            cursor = x + 1 if text.isascii() or (len(text) == width_of(text) == 1) else -1

    def _dip(self, glyph: Glyph, out: list[str]) -> None:
        """Change only those parts of the pen that differ."""
        style = glyph[1:]
        if (pen := self._pens.get(style)) is None:
            pen = self._pens[style] = self._make_pen(*style)
        old = self._pen
        if pen is old:
            return
        if old is None or old[0] != pen[0]:
            out.append(self._normal + "".join(pen))
        elif glyph[0] == " " and not pen[0]:
            pen = (old[0], old[1], pen[2])
            out.append(pen[2] if pen[2] != old[2] else "")
        else:
            out += [new for new, was in zip(pen, old, strict=True) if new != was]
        self._pen = pen

    def _make_pen(self, ink: Colour, paper: Colour, flags: int) -> tuple[str, str, str]:
        """The sequences for the attributes, the foreground and the background."""
        terminal, bold = self._terminal, str(self._terminal.bold) if flags & BOLD else ""
        palette = self._style.palette
        if self._style.tints:
            ink, paper = recoloured(palette, ink, paper)
            return bold, self._tint(_INK, ink), self._tint(_PAPER, paper)
        attributes = bold + (terminal.dim if flags & DIM else "")
        attributes += terminal.reverse if flags & MARKED else ""
        if not self._style.colours:
            return attributes, "", ""
        # Few colours cannot tint, so the brighter of the two is the one that carries the meaning.
        brighter = max(ink, paper, key=lambda colour: sum(channels(colour)))
        name = _basic(recoloured(palette, brighter, NIGHT)[0])
        if palette == "light":
            return attributes, _plain(_INK, _ON_WHITE.get(name, name)), _plain(_PAPER, "white")
        return attributes, _plain(_INK, name), _plain(_PAPER, "black")

    def _tint(self, layer: int, colour: Colour) -> str:
        red, green, blue = channels(colour)
        if self._style.colours == TRUECOLOUR:
            return f"\x1b[{layer}8;2;{red};{green};{blue}m"
        return f"\x1b[{layer}8;5;{self._terminal.rgb_downconvert(red, green, blue)}m"


def _plain(layer: int, name: str) -> str:
    return f"\x1b[{layer}{_BASIC.index(name)}m"


def _basic(colour: Colour) -> str:
    """The nearest of eight colours by hue. Never black, so that nothing is invisible."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*channels(colour))
    return "white" if saturation < 0.3 else _WHEEL[round(hue * 6) % 6]
