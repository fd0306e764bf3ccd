"""The buffer of cells that everything is drawn into, and the widths of text."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import wcwidth

from walkup_client.displays.cells.palette import NIGHT, TEXT, Colour, blend
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.input.pointer import Pick
from walkup_shared.geometry.grid import Point
from walkup_shared.safe_text import printable

BOLD, DIM, MARKED, UNDERLINED = 1, 2, 4, 8
"""A display without tints shows `DIM` as faint and `MARKED` as reversed. Others use the colours."""

Glyph: TypeAlias = tuple[str, Colour, Colour, int]
"""Text, foreground, background and flags. The cell after a wide character has no text."""

WIDE = 80
"""With fewer columns, screens are laid out for a phone."""
BLANK: Glyph = (" ", TEXT, NIGHT, 0)
_ALL_COLOURS = DisplayStyle()


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def inset(self, x: int, y: int) -> "Rect":
        return Rect(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)

    def centred(self, width: int, height: int) -> "Rect":
        width, height = min(width, self.width), min(height, self.height)
        x, y = (self.width - width) // 2, (self.height - height) // 2
        return Rect(self.x + x, self.y + y, width, height)


class Span(NamedTuple):
    text: str
    colour: Colour = TEXT
    flags: int = 0
    key: str = ""
    """What a click on it stands for."""
    paper: Colour | None = None
    """Its own background, if it has one."""


class ClickTargets:
    """What can be pointed at: buttons, each with the key that it stands for, and the map."""

    def __init__(self) -> None:
        self.buttons: list[tuple[Rect, str]] = []
        self.map, self.corner = Rect(0, 0, 0, 0), (0, 0)
        self.tile_width = 1

    def button_at(self, x: int, y: int) -> str:
        """The key of the topmost button on a cell."""
        return next((key for area, key in reversed(self.buttons) if area.holds(x, y)), "")

    def tile_at(self, x: int, y: int) -> Point | None:
        across = (x - self.map.x) // self.tile_width
        tile = across + self.corner[0], y - self.map.y + self.corner[1]
        return tile if self.map.holds(x, y) and min(tile) >= 0 else None


class Canvas:
    """Rows of cells, for the screen with a given number. Whatever falls outside is clipped."""

    def __init__(
        self, width: int, height: int, style: DisplayStyle = _ALL_COLOURS, screen: int = 0
    ) -> None:
        self.area, self.style, self._screen = Rect(0, 0, width, height), style, screen
        self.narrow = width < WIDE
        self.rows = list(map(list.copy, [[BLANK] * width] * height))
        self.targets = ClickTargets()

    def pick(self, item: str, by: int = 0) -> str:
        """The key for a click on an item."""
        return Pick(self._screen, item, by).key

    def put(self, x: int, y: int, glyphs: Iterable[Glyph]) -> int:
        """Copies glyphs to a row. Returns the column after the last."""
        cells = list(glyphs)
        end = x + len(cells)
        if 0 <= y < self.area.height and 0 <= x < self.area.width and cells:
            row = self.rows[y]
            cells = cells[: len(row) - x]
            stop = x + len(cells)
            # Half of a wide character must never be left behind.
            if not row[x][0]:
                row[x - 1] = (" ", *row[x - 1][1:])
            if stop < len(row) and not row[stop][0]:
                row[stop] = (" ", *row[stop][1:])
            if stop < end and width_of(cells[-1][0]) > 1:
                cells[-1] = (" ", *cells[-1][1:])
            row[x:stop] = cells
        return end

    def write(self, x: int, y: int, *spans: Span, on: Colour = NIGHT, limit: int = 999) -> int:
        """Writes text. What is past `limit` columns is cut, with an ellipsis."""
        cells: list[Glyph] = []
        for span in spans:
            left = x + len(cells)
            cells += glyphs(span, on)
            if span.key:
                self.targets.buttons.append((Rect(left, y, x + len(cells) - left, 1), span.key))
        if len(cells) > limit > 0:
            keep = limit - 1 if cells[limit - 1][0] else limit - 2
            cells = [*cells[:keep], ("…", *cells[keep][1:])]
        return self.put(x, y, cells if limit > 0 else [])

    def write_right(self, right: int, y: int, *spans: Span, on: Colour = NIGHT) -> int:
        """Writes text that ends at a column. Returns the column at which it begins."""
        x = right - sum(width_of(span.text) for span in spans)
        self.write(x, y, *spans, on=on)
        return x

    def write_centred(self, area: Rect, y: int, *spans: Span, on: Colour = NIGHT) -> None:
        width = sum(width_of(span.text) for span in spans)
        self.write(area.centred(width, 1).x, y, *spans, on=on, limit=area.width)

    def fill(self, area: Rect, colour: Colour = NIGHT, flags: int = 0) -> None:
        blanks = glyphs(Span(" ", TEXT, flags), colour) * area.width
        for y in range(area.y, area.bottom):
            self.put(area.x, y, blanks)

    def shade(self) -> None:
        """Push everything into the background, behind what is drawn next."""
        self.rows = [list(map(_shaded, row)) for row in self.rows]
        self.targets = ClickTargets()

    def inset_canvas(self, area: Rect) -> "Canvas":
        """A blank one for a part of this one, which `paste` brings back."""
        return Canvas(area.width, area.height, self.style, self._screen)

    def paste(self, other: "Canvas", right: int, y: int) -> None:
        """Copies the box that was drawn on another canvas, so that it ends at a column.

        Its buttons replace all that were here.
        """
        drawn = [[at for at, glyph in enumerate(row) if glyph is not BLANK] for row in other.rows]
        x = right - 1 - max((columns[-1] for columns in drawn if columns), default=0)
        for dy, (row, columns) in enumerate(zip(other.rows, drawn, strict=True)):
            if columns:
                self.put(x + columns[0], y + dy, row[columns[0] : columns[-1] + 1])
        self.targets = ClickTargets()
        for area, key in other.targets.buttons:
            self.targets.buttons.append((area._replace(x=area.x + x, y=area.y + y), key))

    def text(self) -> str:
        return "\n".join("".join(glyph[0] for glyph in row).rstrip() for row in self.rows)


@lru_cache(maxsize=2048)
def _shaded(glyph: Glyph) -> Glyph:
    return glyph[0], blend(glyph[1], NIGHT, 55), blend(glyph[2], NIGHT, 55), DIM


@lru_cache(maxsize=2048)
def glyphs(span: Span, background: Colour) -> tuple[Glyph, ...]:
    style = (span.colour, background if span.paper is None else span.paper, span.flags)
    return tuple([(piece, *style) for piece in _pieces(span.text)])


@lru_cache(maxsize=2048)
def _pieces(text: str) -> tuple[str, ...]:
    """One piece for each column. Combining marks stay with their letter."""
    text = printable(text)
    if text.isascii():
        return tuple(text)
    pieces: list[str] = []
    last = -1
    for letter in text:
        if (width := wcwidth.wcwidth(letter)) > 0:
            last = len(pieces)
            pieces += [letter, ""][:width]
        elif last >= 0 and letter not in _VARIATION_SELECTORS:
            pieces[last] += letter
    return tuple(pieces)


# Terminals disagree on whether these change the width of a character.
_VARIATION_SELECTORS = "\ufe0e\ufe0f"


def width_of(text: str) -> int:
    return len(_pieces(text))


def clipped(text: str, width: int) -> str:
    pieces = _pieces(text)
    if len(pieces) <= width:
        return "".join(pieces)
    return "".join(pieces[: width - 1 if pieces[width - 1] else width - 2]) + "…"


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


@lru_cache(maxsize=1024)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """Lines of at most `width` columns. Line breaks in the text are kept."""
    lines: list[str] = []
    for paragraph in map(printable, text.split("\n")):
        # Most fit as they are, and wcwidth is slow to find that out.
        fits = paragraph.isascii() and len(paragraph) <= width
        lines += [paragraph.rstrip()] if fits else wcwidth.wrap(paragraph, max(2, width)) or [""]
    return tuple(lines)
