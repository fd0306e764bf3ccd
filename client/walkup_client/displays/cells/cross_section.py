"""Lays out the building in cross-section, with what is known of each floor beside it."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import inf

from msgspec.structs import replace

from walkup_client.displays.cells.canvas import BOLD, Span
from walkup_client.displays.cells.facade import DARK_PANE, EDGE, LIT_PANE, OUTLINE, WALL
from walkup_client.displays.cells.palette import DANGER, FAINT, GOLD, NIGHT, PLAYER, parse
from walkup_client.displays.cells.text import spans_of, symbol, width_of_all, wrapped
from walkup_client.ui.descriptions.blocks import CrossSection, Level
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.descriptions.text import Line

_Rows = list[list[Span]]

_ROOMY, _CRAMPED = 60, 32
"""The widths at which the building gains two windows, and loses the gaps between them."""
_TALL, _LEAST_FOLDED = 12, 2
"""In a building of more floors than this, so many in a row with nothing to tell share a row."""
_NUMBER_WIDTH = 2


def section_rows(
    section: CrossSection, width: int, style: DisplayStyle, height: int | None = None
) -> _Rows:
    """To fit a `height`, the floors below lose their signs, their people and then their rows.

    Each time the lowest goes first.
    """
    drawing, levels = _Drawing(width, style), section.levels
    clock = wrapped(spans_of(section.clock, style), width) if section.clock else []
    top = [*clock, *drawing.roof]
    room = inf if height is None else height - len(top) - 1
    here = next((at for at, one in enumerate(levels) if one.is_here), len(levels))
    above, below = drawing.floors(levels[: here + 1], len(levels)), list(levels[here + 1 :])
    room -= len(above)
    lower = drawing.floors(below, len(levels))
    for omitted in ("sign", "people"):
        for at in reversed(range(len(below))):
            if len(lower) > room and getattr(below[at], omitted):
                below[at] = replace(below[at], **{omitted: ()})
                lower = drawing.floors(below, len(levels))
    while len(lower) > room and below:
        highest_gone = below.pop().number
        lower = [*drawing.floors(below, len(levels)), drawing.gap(1, highest_gone)]
    return [*top, *above, *lower, drawing.ground][:height]


class _Drawing:
    """The parts of the building, for one width. The floors that have been reached are lit."""

    def __init__(self, width: int, style: DisplayStyle) -> None:
        self._style, self._windows = style, 5 if width >= _ROOMY else 3
        self._pier = " " if width >= _CRAMPED else ""
        self._margin = " " if width >= _ROOMY else ""
        self._inside = len(self._margin * 2 + self._pier.join("x" * self._windows))
        indent, half = " " * _NUMBER_WIDTH + self._pier, self._inside // 2
        self._room = width - len(indent) - self._inside - 3
        self.roof = [
            [Span(indent + " " * (half + 1)), Span("•", DANGER)],
            [Span(indent), Span(f"┌{'─' * half}┴{'─' * half}┐", OUTLINE, paper=WALL)],
        ]
        self.ground = [Span(f"{'═' * len(indent)}╧{'═' * self._inside}╧══", EDGE)]

    def gap(self, lowest: int, highest: int) -> list[Span]:
        """A break in the walls, for several floors."""
        walls = f"{' ' * _NUMBER_WIDTH}{self._pier}╎{' ' * self._inside}╎ "
        numbers = f"{lowest}-{highest}" if highest > lowest else str(lowest)
        return [Span(walls, EDGE), Span(numbers, FAINT)]

    def floors(self, levels: Iterable[Level], out_of: int) -> _Rows:
        rows: _Rows = []
        for is_blank, group in groupby(levels, lambda one: not (one.arrival or one.people)):
            run = list(group)
            if is_blank and out_of > _TALL and len(run) >= _LEAST_FOLDED:
                rows.append(self.gap(run[-1].number, run[0].number))
            else:
                rows += [row for one in run for row in self._floor(one)]
        return rows

    def _floor(self, level: Level) -> _Rows:
        lines = [level.arrival, *level.sign, *level.people]
        first, *rest = self._flowed([one for one in lines if one]) or [[]]
        ink, flags = (GOLD, BOLD) if level.is_here else (FAINT, 0)
        number = Span(f"{level.number:{_NUMBER_WIDTH}}{self._pier}", ink, flags)
        under = [Span(" " * len(number.text)), *self._walled([Span(" " * self._inside)])]
        return [[number, *self._walled(self._panes(level)), *first], *([*under, *r] for r in rest)]

    def _walled(self, inside: Sequence[Span]) -> list[Span]:
        spans = [Span("│", OUTLINE), *inside, Span("│", OUTLINE)]
        return [*(one._replace(paper=one.paper or WALL) for one in spans), Span(" ")]

    def _panes(self, level: Level) -> list[Span]:
        """Whoever is on a floor stands at its middle windows."""
        lit, dark = Span("■" if self._style.unicode else "o", LIT_PANE), Span("▫", DARK_PANE)
        panes = [lit if level.arrival else dark] * self._windows
        for at, icon in enumerate(level.figures[:2], self._windows // 2):
            paper = PLAYER if level.is_here and at == self._windows // 2 else NIGHT
            panes[at] = Span(
                symbol(icon.look, self._style), parse(icon.look.colour), BOLD, "", paper
            )
        spaced = [one for pane in panes for one in (Span(self._pier), pane)][1:]
        return [Span(self._margin), *spaced, Span(self._margin)]

    def _flowed(self, lines: Iterable[Line]) -> _Rows:
        """Each goes beside the one before if it fits. A long one breaks between pieces."""
        rows: _Rows = []
        for line in lines:
            spans = spans_of(line, self._style)
            if rows and width_of_all(rows[-1]) + 2 + width_of_all(spans) <= self._room:
                rows[-1] += [Span("  "), *spans]
            elif width_of_all(spans) <= self._room:
                rows.append(spans)
            else:
                rows += [row for span in spans for row in wrapped([span], self._room)]
        return rows
