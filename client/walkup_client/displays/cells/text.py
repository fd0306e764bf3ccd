"""Lines of text, hints and the rows of lists, as spans of cells."""

from collections.abc import Iterable, Sequence

from walkup_client.displays.cells.canvas import BOLD, MARKED, Canvas, Rect, Span, width_of, wrap
from walkup_client.displays.cells.palette import (
    BRIGHT,
    FAINT,
    GOLD,
    NIGHT,
    SELECTED,
    TEXT,
    TONES,
    Colour,
    parse,
)
from walkup_client.ui.descriptions.menus import Item
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.descriptions.text import Hint, Icon, Line, Text
from walkup_client.ui.input.keys import DO
from walkup_protocol.catalogue import Look
from walkup_shared.safe_text import printable

_POINTER, _ARROW = 2, 2
"""The columns for the mark on a list's selected row, and for the one that says it goes on."""
MORE = Span("≡", GOLD, BOLD, DO + "actions")
"""Opens the list of all that a screen's keys can do."""


def symbol(look: Look, style: DisplayStyle) -> str:
    """One printable character, whatever the tower sent."""
    glyph = look.glyph if style.unicode else look.plain or look.glyph
    return glyph if len(glyph) == 1 and glyph.isprintable() else "?"


def span_of(text: Text) -> Span:
    return Span(text.text, TONES[text.tone], BOLD if text.strong else 0)


def spans_of(line: Line, style: DisplayStyle) -> list[Span]:
    return [
        Span(symbol(piece.look, style) + " ", parse(piece.look.colour), BOLD)
        if isinstance(piece, Icon)
        else span_of(piece)
        for piece in line
    ]


def width_of_all(spans: Iterable[Span]) -> int:
    return sum(width_of(span.text) for span in spans)


def wrapped(spans: Sequence[Span], width: int) -> list[list[Span]]:
    """Rows of at most `width` columns, in which each letter keeps its colour."""
    if width_of_all(spans) <= width:
        return [list(spans)]
    texts = [printable(span.text) for span in spans]
    whole, rows, end = "".join(texts), [], 0
    for line in wrap(whole, width):
        start = max(end, whole.find(line, end))
        end, row, offset = start + len(line), [], 0
        for span, text in zip(spans, texts, strict=True):
            if piece := text[max(0, start - offset) : max(0, end - offset)]:
                row.append(span._replace(text=piece))
            offset += len(text)
        rows.append(row)
    return rows


def wrapped_lines(lines: Iterable[Line], width: int, style: DisplayStyle) -> list[list[Span]]:
    return [row for line in lines for row in wrapped(spans_of(line, style), width)]


def typed(text: str, width: int) -> str:
    """As much of the end of the text as fits, with a cursor."""
    while text and width_of(text) >= width:
        text = text[1:]
    return text + "_"


def hint_spans(hints: Sequence[Hint], width: int) -> list[Span]:
    """Hints in a row. Those that do not fit are left out."""
    spans: list[Span] = []
    for hint in hints:
        if (needed := width_of(hint.key) + 1 + width_of(hint.meaning)) <= width:
            key = DO + hint.intent if hint.intent else ""
            spans += [Span("  "), Span(hint.key, GOLD, BOLD, key)]
            spans.append(Span(" " + hint.meaning, FAINT, 0, key))
            width -= needed + 2
    return spans[1:]


def hints_or_more(hints: Sequence[Hint], width: int, style: DisplayStyle) -> list[Span]:
    """Hints in a row. If not all fit, the actions come first, and a mouse gets `MORE`."""
    actions = [hint for hint in hints if hint.intent]
    for wanted in (hints, actions):
        if sum(width_of(f"{one.key} {one.meaning}  ") for one in wanted) - 2 <= width:
            return hint_spans(wanted, width)
    if style.mouse:
        return [*hint_spans(actions, width - 3), Span("  "), MORE]
    return hint_spans(actions, width)


def window(count: int, selected: int, room: int) -> range:
    """The rows of a list that are shown, with the selected one as near the middle as can be."""
    first = max(0, min(count - room, selected - room // 2))
    return range(first, min(count, first + room))


def mark_hidden(canvas: Canvas, area: Rect, shown: range, count: int, on: Colour = NIGHT) -> None:
    """Puts an arrow at each end of a list that has more rows there. A click on it scrolls."""
    if shown.start:
        canvas.write_right(area.right, area.y, Span(" ▲", GOLD, BOLD, DO + "page_up"), on=on)
    if shown.stop < count:
        arrow = Span(" ▼", GOLD, BOLD, DO + "page_down")
        canvas.write_right(area.right, area.y + len(shown) - 1, arrow, on=on)


def draw_row(
    canvas: Canvas, area: Rect, item: str, *spans: Span, selected: bool, on: Colour = NIGHT
) -> None:
    """A row of a list. With no `item`, it cannot be clicked."""
    if item:
        canvas.targets.buttons.append((area, canvas.pick(item)))
    paper = SELECTED if selected else on
    canvas.fill(area, paper)
    if selected:
        spans = tuple(
            Span(text, BRIGHT if ink == TEXT else ink, flags | MARKED, key)
            for text, ink, flags, key, _ in spans
        )
    pointer = Span("► " if selected else "  ", GOLD)
    canvas.write(area.x, area.y, pointer, *spans, on=paper, limit=area.width)


def item_rows(
    items: Sequence[Item], style: DisplayStyle, width: int | None = None
) -> list[tuple[str, list[Span]]]:
    """Each item's id and row, and the rows of its note. The labels stand in a column.

    Those pieces of a label that would make its row wider than `width` go on the next.
    """
    widest = max((width_of(item.caption) for item in items), default=0)
    rows = []
    for item in items:
        gap = " " * (widest + 1 - width_of(item.caption)) if widest else ""
        label = spans_of(item.label, style) or [Span("-", FAINT)]
        rows.append((item.id, [Span(item.caption + gap, FAINT), *label[:2]]))
        for span in label[2:]:
            if width and width_of_all([*rows[-1][1], span]) > width - _POINTER - _ARROW:
                rows.append(
                    (item.id, [Span(" " * (widest + 2)), span._replace(text=span.text.lstrip())])
                )
            else:
                rows[-1][1].append(span)
        rows += [(item.id, [Span(" " + line, FAINT)]) for line in item.note.splitlines()]
    return rows


def draw_items(
    canvas: Canvas, area: Rect, items: Sequence[Item], selected: str, on: Colour = NIGHT
) -> None:
    rows = item_rows(items, canvas.style, area.width)
    chosen = next((at for at, (item, _) in enumerate(rows) if item and item == selected), -1)
    shown = window(len(rows), chosen, area.height)
    for y, at in enumerate(shown, area.y):
        (item, spans), row = rows[at], Rect(area.x, y, area.width, 1)
        draw_row(canvas, row, item, *spans, selected=at == chosen, on=on)
    mark_hidden(canvas, area, shown, len(rows), on)
