"""Gauges, as spans of cells."""

from walkup_client.displays.cells.canvas import DIM, Span
from walkup_client.displays.cells.palette import NIGHT, RULE, Colour, blend

_EMPTY = blend(RULE, NIGHT, 30)


def bar(value: int, most: int, width: int, colour: Colour) -> list[Span]:
    """A gauge. Anything above nothing shows, and so does anything missing."""
    full = width if value >= most else min(width - 1, -(-value * width // max(1, most)))
    return [Span("■" * full, colour), Span("·" * (width - full), _EMPTY, DIM)]
