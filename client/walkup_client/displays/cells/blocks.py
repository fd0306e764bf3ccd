"""Lays blocks of text out in rows of a given width."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import TypeAlias, assert_never

from walkup_client.displays.cells.canvas import BOLD, Span, clipped, padded, width_of, wrap
from walkup_client.displays.cells.cross_section import section_rows
from walkup_client.displays.cells.palette import BLUE, FAINT, GOLD
from walkup_client.displays.cells.text import (
    span_of,
    spans_of,
    width_of_all,
    wrapped,
    wrapped_lines,
)
from walkup_client.ui.descriptions.blocks import (
    Block,
    Compass,
    CrossSection,
    Figures,
    Heading,
    Paragraph,
    Table,
    Terms,
)
from walkup_client.ui.descriptions.style import DisplayStyle

Rows: TypeAlias = list[list[Span]]

_ROSE = (("nw", "n", "ne"), ("w", "", "e"), ("sw", "s", "se"))
_ROSE_WIDTH, _GUTTER = 19, 2
_LEAST_MEANING = 16
"""With less room than this beside the terms, each meaning goes under its term."""
_ROOMY_TABLE = 44
_LEAST_YIELDED = 6


def rows_of(blocks: Iterable[Block], width: int, style: DisplayStyle) -> Rows:
    """Lays blocks out.

    A blank row parts each block from the one before, unless that is its heading.
    """
    rows: Rows = []
    after_heading = False
    for block in blocks:
        if new := _block(block, width, style):
            if rows and (isinstance(block, Heading) or not after_heading):
                rows.append([])
            rows += new
            after_heading = isinstance(block, Heading)
    return rows


def _block(block: Block, width: int, style: DisplayStyle) -> Rows:
    match block:
        case Heading(text):
            return wrapped([Span(text, BLUE, BOLD)], width)
        case Paragraph(lines):
            return wrapped_lines(lines, width, style)
        case Terms():
            return _terms(block, width, style)
        case Figures(groups):
            return [row for group in groups for row in _figures(group, width)]
        case Table():
            return _table(block, width) if block.rows else []
        case Compass():
            return _compass(block, width)
        case CrossSection():
            return section_rows(block, width, style)
        case _:
            assert_never(block)


def _terms(terms: Terms, width: int, style: DisplayStyle) -> Rows:
    entries = [(spans_of(term, style), spans_of(text, style)) for term, text in terms.entries]
    column = _GUTTER + max((width_of_all(term) for term, _ in entries), default=0)
    rows: Rows = []
    for term, meaning in entries:
        if width - column < _LEAST_MEANING:
            rows += [term, *([Span("  "), *row] for row in wrapped(meaning, width - 2))]
            continue
        first, *rest = wrapped(meaning, width - column)
        rows.append([*_filled(term, column), *first])
        rows += [[Span(" " * column), *row] for row in rest]
    return _two_abreast(rows, width) if terms.brief else rows


def _two_abreast(rows: Rows, width: int) -> Rows:
    """The rows in two columns, if they fit so."""
    half = (len(rows) + 1) // 2
    left, right = rows[:half], [*rows[half:], []]
    column = _GUTTER + max(map(width_of_all, left), default=0)
    if column + max(map(width_of_all, right), default=0) > width:
        return rows
    return [[*_filled(one, column), *other] for one, other in zip(left, right, strict=False)]


def _filled(spans: list[Span], width: int) -> list[Span]:
    return [*spans, Span(" " * (width - width_of_all(spans)))]


def _figures(figures: Iterable[tuple[str, int]], width: int) -> Iterator[list[Span]]:
    row: list[Span] = []
    for name, count in figures:
        if row and width_of_all(row) + width_of(f"   {name} {count}") > width:
            yield row
            row = []
        row += [Span("   " + name if row else name, FAINT), Span(f" {count}")]
    if row:
        yield row


def _table(table: Table, width: int) -> Rows:
    heading, *rows = table_rows(table, width)
    caption = [[Span(table.caption, FAINT)]] if table.caption else []
    return caption + ([heading, *rows] if any(one.heading for one in table.columns) else rows)


def table_rows(table: Table, width: int, *, stretch: bool = False) -> Rows:
    """The headings, and then each row, in columns that stay aligned whatever they hold.

    The widest column of text gives way to make them fit. With `stretch`, the last fills the width.
    """
    kept = [at for at, one in enumerate(table.columns) if width >= _ROOMY_TABLE or not one.optional]
    cells = [[Span(table.columns[at].heading, FAINT) for at in kept]]
    cells += [[span_of(row[at]) for at in kept] for row in table.rows]
    numeric = [table.columns[at].numeric for at in kept]
    widths = [max(width_of(row[at].text) for row in cells) for at in range(len(kept))]
    gap = _GUTTER if sum(widths) + _GUTTER * (len(kept) - 1) <= width else 1
    spare = width - sum(widths) - gap * (len(kept) - 1)
    text_columns = [at for at in range(len(kept)) if not numeric[at]]
    yielding = [at for at in text_columns if table.columns[kept[at]].gives_way]
    for _ in range(-spare):
        roomy = [at for at in yielding if widths[at] > _LEAST_YIELDED]
        widest = max(roomy or text_columns, key=widths.__getitem__)
        widths[widest] = max(2, widths[widest] - 1)
    if stretch and spare > 0:
        widths[text_columns[-1]] += spare
    gaps = [""] + [" " * gap] * (len(kept) - 1)
    return [
        [
            cell._replace(text=before + _aligned(cell.text, room, right=right))
            for cell, before, room, right in zip(row, gaps, widths, numeric, strict=True)
        ]
        for row in cells
    ]


def _aligned(text: str, width: int, *, right: bool) -> str:
    text = clipped(text, width)
    return " " * (width - width_of(text)) + text if right else padded(text, width)


def _compass(compass: Compass, width: int) -> Rows:
    """The keys that move, each set as a compass rose, with the text beside them."""
    keys: dict[str, tuple[str, ...]] = {one.way: (*one.keys, " ") for one in compass.bearings}
    keys[""] = "@", "@"
    sets = range(2 if all(len(one.keys) > 1 for one in compass.bearings) else 1)
    roses = ["    ".join(" ".join(keys[way][at] for way in row) for at in sets) for row in _ROSE]
    return [
        [Span(padded(rose, _ROSE_WIDTH), GOLD, BOLD), Span(line)]
        for rose, line in zip_longest(roses, wrap(compass.text, width - _ROSE_WIDTH), fillvalue="")
    ]
