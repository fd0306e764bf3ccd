"""Turns one canvas after another into the escape sequences for just the cells that changed."""

import colorsys
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter, ne
from typing import NamedTuple, TypeAlias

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
_MOST_CHANGES = 10_000
_BASIC = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")


_Look: TypeAlias = tuple[Colour, Colour, int]
"""A glyph's ink, paper and flags."""
_Run: TypeAlias = tuple[int, int, _Look, list[str]]
"""Neighbouring cells that look alike: the first one's place, and each one's text."""
_TEXT, _LOOK, _DIFFERING = itemgetter(0), itemgetter(1, 2, 3), re.compile(b"\1+")


class _Pen(NamedTuple):
    """The sequence for any attributes that stand in for tints, and parameters for the rest."""

    attributes: str
    ink: str
    paper: str
    weight: str = ""
    underline: str = ""


class _Sequences(NamedTuple):
    pens: dict[_Look, _Pen]
    changes: dict[tuple[_Pen | None, _Look, bool], tuple[str, _Pen]]
    """From a pen in hand to a look, for text or only spaces: the sequence, and the new pen."""


@lru_cache(maxsize=4)
def _sequences_for(terminal: Terminal, style: DisplayStyle) -> _Sequences:
    """Visitors whose terminals are alike share them."""
    return _Sequences({}, {})


class Painter:
    def __init__(self, terminal: Terminal, style: DisplayStyle) -> None:
        self._terminal, self._style = terminal, style
        self._shown: list[list[Glyph]] = []
        self._pen: _Pen | None = None
        self._pens, self._changes = _sequences_for(terminal, style)
        self._is_ecma = terminal.move_xy(1, 2) == "\x1b[3;2H"
        self._normal = str(terminal.normal)

    def forget(self) -> None:
        """Has the next canvas drawn whole, since the screen may hold anything."""
        self._shown, self._pen = [], None

    def paint(self, canvas: Canvas) -> str:
        out: list[str] = []
        rows, shown = canvas.rows, self._shown
        if len(shown) != len(rows) or (rows and len(shown[0]) != len(rows[0])):
            blank, self._pen = self._change(None, BLANK[1:], is_blank=True)
            out += blank, self._terminal.clear
            shown = [[("", -1, -1, 0)] * len(row) for row in rows]
        if len(self._changes) > _MOST_CHANGES:
            self._pens.clear()
            self._changes.clear()
        for changed in _by_pen(rows, shown):
            self._write(changed, out)
        self._shown = rows
        return "".join(out)

    def _write(self, runs: list[_Run], out: list[str]) -> None:
        """ECMA-48's moves are written out, since reading terminfo's takes 0.1 ms each."""
        column, line, pen, changes = -1, -1, self._pen, self._changes
        for x, y, look, texts in runs:
            if not self._is_ecma and (x, y) != (column, line):
                out.append(self._terminal.move_xy(x, y))
            elif y != line:
                out.append(f"\x1b[{y + 1};{x + 1}H")
            elif x != column:
                out.append(f"\x1b[{x - column}C")
            is_blank = not (text := "".join(texts)).strip(" ")
            change, pen = changes.get((pen, look, is_blank)) or self._change(
                pen, look, is_blank=is_blank
            )
            column, line = x + len(texts), y
            if not (text.isascii() and "" not in texts):
                text, line = self._beyond_ascii(x, y, texts)
            out += change, text
        self._pen = pen

    def _beyond_ascii(self, x: int, y: int, texts: list[str]) -> tuple[str, int]:
        """What writes some cells, and the row that the cursor is then known to be on, or -1.

        After anything that a terminal may measure differently, the cursor is placed anew.
        """
        if self._style.unicode and all(map(_is_one_column, texts)):
            return "".join(texts), y
        written, is_sure = "", True
        for column, text in enumerate(texts, x):
            if text:
                written += "" if is_sure else self._terminal.move_xy(column, y)
                written += text if self._style.unicode else plain(text)
            is_sure = _is_one_column(text)
        return written, y if is_sure else -1

    def _change(self, old: _Pen | None, look: _Look, *, is_blank: bool) -> tuple[str, _Pen]:
        """Changes only those parts of the pen that differ, and that would show."""
        pen = self._pens.get(look) or self._pens.setdefault(look, self._make_pen(*look))
        reset, was = "", old
        if old and is_blank and not (old.attributes or pen.attributes):
            pen = old._replace(paper=pen.paper, underline=pen.underline)
        if was is None or was.attributes != pen.attributes:
            reset, was = self._normal + pen.attributes, _Pen("", "", "")
        colours = ";".join(new for new, had in zip(pen[1:], was[1:], strict=True) if new != had)
        change = f"{reset}\x1b[{colours}m" if colours else reset, pen
        return self._changes.setdefault((old, look, is_blank), change)

    def _make_pen(self, ink: Colour, paper: Colour, flags: int) -> _Pen:
        terminal, palette = self._terminal, self._style.palette
        if self._style.tints:
            ink, paper = recoloured(palette, ink, paper)
            styles = "1" if flags & BOLD else "22", "4" if flags & UNDERLINED else "24"
            return _Pen("", self._tint(_INK, ink), self._tint(_PAPER, paper), *styles)
        attributes = str(terminal.bold) if flags & BOLD else ""
        attributes += terminal.dim if flags & DIM else ""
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


@lru_cache(maxsize=512)
def _is_one_column(text: str) -> bool:
    return len(text) == width_of(text) == 1


def _by_pen(rows: list[list[Glyph]], shown: list[list[Glyph]]) -> Iterable[list[_Run]]:
    """The cells that differ. A move is shorter than a colour, so each colour is set once.

    Spaces go with whatever came before them on the same background.
    """
    groups = defaultdict[_Look, list[_Run]](list)
    pen = -1, -1, 0
    for y, (row, old) in enumerate(zip(rows, shown, strict=True)):
        for found in _DIFFERING.finditer(bytes(map(ne, row, old))) if row != old else ():
            x, stop = found.span()
            for look, alike in groupby(row[x:stop], _LOOK):
                texts = list(map(_TEXT, alike))
                if look[1] != pen[0] or texts.count(" ") < len(texts):
                    pen = look[1], look[0], look[2]
                groups[pen].append((x, y, look, texts))
                x += len(texts)
    return (groups[pen] for pen in sorted(groups))


def _plain(layer: int, name: str) -> str:
    return f"{layer}{_BASIC.index(name)}"


def _basic(colour: Colour) -> str:
    """The nearest of eight colours by hue. Never black, so that nothing is invisible."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*channels(colour))
    return "white" if saturation < 0.3 else _WHEEL[round(hue * 6) % 6]
