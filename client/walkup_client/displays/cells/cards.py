"""Draws cards to compare: side by side or one under another, with as much of each as fits."""

from collections.abc import Sequence

from walkup_client.displays.cells.blocks import Rows
from walkup_client.displays.cells.boxes import draw_box
from walkup_client.displays.cells.canvas import Canvas, Rect, Span
from walkup_client.displays.cells.palette import FAINT, PANEL, RULE
from walkup_client.displays.cells.text import draw_row, spans_of, width_of_all, wrapped
from walkup_client.ui.descriptions.menus import Card, Cards
from walkup_client.ui.descriptions.style import DisplayStyle

_STACKED, _ABREAST = 80, 110
"""Widths of the box."""
_POINTER = 2


class _Laid:
    """A card wrapped to a width. `rows` are those to be shown, and the rest wait for room."""

    def __init__(
        self, card: Card, width: int, style: DisplayStyle, *, abreast: bool = False
    ) -> None:
        name, tags = spans_of(card.name, style), spans_of(card.tags, style)
        heading = [*name, Span("  "), *tags]
        is_one_row = not tags or (not abreast and width_of_all(heading) <= width)
        self.id = card.id
        self.rows: Rows = [heading] if is_one_row else [name, *wrapped(tags, width)]
        self.rows += wrapped([Span(card.text)], width) if card.text else []
        self.details = [wrapped(spans_of(line, style), width) for line in card.details]
        self.notes = [wrapped(spans_of(line, style), width) for line in card.notes]

    @property
    def needed(self) -> int:
        return len(self.rows) + sum(map(len, self.details))

    def extend(self, parts: list[Rows], room: int) -> int:
        """Shows each part that fits whole. Returns the room that is left."""
        for rows in parts:
            if len(rows) <= room:
                self.rows += rows
                room -= len(rows)
        return room


def draw_cards(canvas: Canvas, cards: Cards) -> None:
    if not (cards.abreast and cards.cards and not canvas.narrow and _draw_abreast(canvas, cards)):
        _draw_stacked(canvas, cards)


def _draw_abreast(canvas: Canvas, cards: Cards) -> bool:
    """Draws them in columns, unless that would leave out some of their details."""
    width, room = min(_ABREAST, canvas.area.width), canvas.area.height - 2
    across = (width - 2) // len(cards.cards)
    laid = [_Laid(card, across - _POINTER - 1, canvas.style, abreast=True) for card in cards.cards]
    if any(one.needed > room for one in laid):
        return False
    for one in laid:
        one.extend(one.details + one.notes, room - len(one.rows))
    height = max(len(one.rows) for one in laid)
    margin = 1 if height + 2 <= room else 0
    box = canvas.area.centred(width, height + 2 * margin + 2)
    draw_box(canvas, box, cards.title, cards.hints)
    for at, one in enumerate(laid):
        column = Rect(box.x + 1 + at * across, box.y + 1 + margin, across - 1, height)
        _draw_card(canvas, column, one, cards.selected)
        for y in range(column.y, column.bottom) if at else ():
            canvas.write(column.x - 1, y, Span("│", RULE), on=PANEL)
    return True


def _draw_stacked(canvas: Canvas, cards: Cards) -> None:
    """Room goes to the texts, then details, gaps and notes, and first to the selected card."""
    width = min(_STACKED, canvas.area.width)
    laid = [_Laid(card, width - 3 - _POINTER, canvas.style) for card in cards.cards]
    by_claim = sorted(laid, key=lambda one: one.id != cards.selected)
    room = canvas.area.height - 2 - sum(len(one.rows) for one in laid)
    wanted = sum(map(len, by_claim[0].details)) if laid else 0
    room += _shorten(by_claim[1:], wanted - room)
    for one in by_claim:
        room = one.extend(one.details, room)
    gap = 1 if room >= len(laid) - 1 else 0
    room -= gap * (len(laid) - 1)
    for one in by_claim:
        room = one.extend(one.notes, room)
    margin = 1 if room >= 2 else 0
    box = canvas.area.centred(width, canvas.area.height - room + 2 * margin)
    draw_box(canvas, box, cards.title, cards.hints)
    y = box.y + 1 + margin
    for one in laid:
        height = min(len(one.rows), box.bottom - 1 - y)
        _draw_card(canvas, Rect(box.x + 1, y, width - 3, height), one, cards.selected)
        y += height + gap


def _shorten(cards: Sequence[_Laid], rows: int) -> int:
    """Takes up to so many rows from the longest cards. Returns how many it took."""
    for taken in range(max(0, rows)):
        longest = max(cards, key=lambda one: len(one.rows), default=None)
        if not longest or len(longest.rows) <= 2:
            return taken
        longest.rows.pop()
        longest.rows[-1] = [*longest.rows[-1], Span("…", FAINT)]
    return max(0, rows)


def _draw_card(canvas: Canvas, area: Rect, card: _Laid, selected: str) -> None:
    if area.height <= 0:
        return
    canvas.targets.buttons.append((area, canvas.pick(card.id)))
    heading, *rows = card.rows[: area.height]
    draw_row(canvas, area._replace(height=1), "", *heading, selected=card.id == selected, on=PANEL)
    for y, row in enumerate(rows, area.y + 1):
        canvas.write(area.x + _POINTER, y, *row, on=PANEL, limit=area.width - _POINTER)
