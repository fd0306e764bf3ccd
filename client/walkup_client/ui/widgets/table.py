"""Rows of text in columns that stay aligned, whatever characters they hold."""

from collections.abc import Iterable

from walkup_client.ui.cells.canvas import Span, clipped, width_of


def columns(cells: Iterable[Span], widths: Iterable[int]) -> list[Span]:
    """A negative width aligns its column to the right."""
    row = []
    for cell, width in zip(cells, widths, strict=True):
        text = clipped(cell.text, abs(width))
        gap = " " * (abs(width) - width_of(text))
        row.append(cell._replace(text=(gap + text if width < 0 else text + gap) + " "))
    return row
