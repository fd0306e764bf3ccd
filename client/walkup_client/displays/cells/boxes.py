"""Draws what comes in a framed box: menus, forms, prompts and pages."""

from collections.abc import Iterable, Sequence

from walkup_client.displays.cells.blocks import rows_of
from walkup_client.displays.cells.canvas import (
    BOLD,
    Canvas,
    Rect,
    Span,
    clipped,
    padded,
    width_of,
    wrap,
)
from walkup_client.displays.cells.palette import BRIGHT, FAINT, GOLD, PANEL, RULE, TEXT, TONES
from walkup_client.displays.cells.text import (
    draw_items,
    draw_row,
    hints_or_more,
    item_rows,
    mark_hidden,
    typed,
    width_of_all,
    window,
    wrapped_lines,
)
from walkup_client.ui.descriptions.menus import Field, Form, Menu, Page, Prompt
from walkup_client.ui.descriptions.text import Hint

_SMALL, _USUAL, _FORM, _WIDE, _PAGE = 30, 56, 62, 80, 100
"""Widths of boxes."""
_FRAME = 4
"""What the frame and its margin take, across and down."""
_NOTE_ROWS = 4
"""Kept for the text about whatever is selected, so that the box holds still."""


def draw_box(canvas: Canvas, box: Rect, title: str, hints: Sequence[Hint]) -> Rect:
    """A frame, with the title in its top edge and the hints in its bottom. Returns its inside."""
    canvas.fill(box, PANEL)
    rule = "─" * (box.width - 2)
    canvas.write(box.x, box.y, Span(f"┌{rule}┐", RULE), on=PANEL)
    canvas.write(box.x, box.bottom - 1, Span(f"└{rule}┘", RULE), on=PANEL)
    for y in range(box.y + 1, box.bottom - 1):
        for x in (box.x, box.right - 1):
            canvas.put(x, y, [("│", RULE, PANEL, 0)])
    if title:
        heading = Span(f" {title} ", GOLD, BOLD)
        canvas.write(box.x + 2, box.y, heading, on=PANEL, limit=box.width - _FRAME)
    spans = hints_or_more(hints, box.width - _FRAME - 1, canvas.style)
    canvas.write_right(box.right - 2, box.bottom - 1, Span(" "), *spans, Span(" "), on=PANEL)
    return box.inset(2, 1)


def draw_menu(canvas: Canvas, menu: Menu) -> None:
    style, width = canvas.style, _menu_width(canvas, menu)
    inner = width - _FRAME
    lists = [sum(menu.lists, ())] if canvas.narrow and menu.lists else list(menu.lists)
    above, below = rows_of(menu.above, inner, style), rows_of(menu.below, inner, style)
    if above and lists:
        above.append([])
    if below:
        below.insert(0, [])
    across = inner // max(1, len(lists))
    listed = max((len(item_rows(one, style, across)) for one in lists), default=0)
    room = canvas.area.height - _FRAME - len(above) - len(below)
    if menu.detail is not None:
        detail = [[Span("─" * inner, RULE)], *wrapped_lines(menu.detail, inner, style)]
        detail += [[]] * (min(_NOTE_ROWS + 1, room - listed) - len(detail))
        below, room = below + detail, room - len(detail)
    listed = min(listed, max(1, room))
    box = canvas.area.centred(width, len(above) + listed + len(below) + _FRAME)
    area = draw_box(canvas, box, menu.title, menu.hints).inset(0, 1)
    y = _write_rows(canvas, area, area.y, above)
    for at, items in enumerate(lists):
        draw_items(
            canvas, Rect(area.x + at * across, y, across, listed), items, menu.selected, PANEL
        )
    _write_rows(canvas, area, y + listed, below)


def _menu_width(canvas: Canvas, menu: Menu) -> int:
    least = _WIDE if menu.wide else _USUAL if menu.above or menu.detail else _SMALL
    rows = [row for items in menu.lists for _, row in item_rows(items, canvas.style)]
    needed = max([width_of(menu.title), *map(width_of_all, rows)]) + 2 * _FRAME
    return min(max(least, needed), canvas.area.width)


def draw_form(canvas: Canvas, form: Form) -> None:
    inner = min(_FORM, canvas.area.width) - _FRAME
    note = [[Span(line, TONES[form.note.tone])] for line in wrap(form.note.text, inner)]
    note_rows = 1 + max(_NOTE_ROWS, len(note))
    listed = max(1, min(len(form.fields), canvas.area.height - _FRAME - note_rows))
    box = canvas.area.centred(_FORM, listed + note_rows + _FRAME - 1)
    area = draw_box(canvas, box, form.title, form.hints)
    column = _label_width(form.fields, inner - 2)
    chosen = next(at for at, field in enumerate(form.fields) if field.id == form.selected)
    shown = window(len(form.fields), chosen, listed)
    for y, at in enumerate(shown, area.y + 1):
        field, is_selected = form.fields[at], at == chosen
        room = column - 1 if field.value.text or field.kind == "text" else inner
        label = Span(padded(clipped(field.label, room), column))
        value = _value(canvas, field, inner - 2 - column, is_selected=is_selected)
        row = Rect(area.x, y, inner, 1)
        draw_row(canvas, row, field.id, label, *value, selected=is_selected, on=PANEL)
    mark_hidden(canvas, area._replace(y=area.y + 1), shown, len(form.fields), PANEL)
    _write_rows(canvas, area, area.y + listed + 2, note)


def _label_width(fields: Sequence[Field], width: int) -> int:
    """The width of a form's column of labels, which leaves the values a third at least."""
    return min(2 + max(width_of(field.label) for field in fields), width * 2 // 3 + 1)


def _value(canvas: Canvas, field: Field, width: int, *, is_selected: bool) -> list[Span]:
    text, colour = field.value.text, TONES[field.value.tone]
    colour = GOLD if colour == TEXT else colour
    if field.kind == "choice":
        back = Span("◄ ", colour, key=canvas.pick(field.id, -1))
        value = Span(clipped(text, max(2, width - 4)), colour)
        return [back, value, Span(" ►", colour, key=canvas.pick(field.id, 1))]
    return [Span(typed(text, width) if field.kind == "text" and is_selected else text, colour)]


def draw_prompt(canvas: Canvas, prompt: Prompt) -> None:
    lines = wrap(prompt.entry.label, min(_USUAL, canvas.area.width) - _FRAME)
    box = canvas.area.centred(_USUAL, len(lines) + 2 + _FRAME)
    area = draw_box(canvas, box, prompt.title, prompt.hints)
    entry = [Span("► ", GOLD), Span(typed(prompt.entry.value, area.width - 2), BRIGHT)]
    _write_rows(canvas, area, area.y + 1, [*([Span(line)] for line in lines), [], entry])


def draw_page(canvas: Canvas, page: Page) -> None:
    box = canvas.area.centred(_PAGE, canvas.area.height)
    inside = box.inset(2, 1)
    rows = [[], *rows_of(page.blocks, inside.width, canvas.style)]
    page.scroll.fit(len(rows), inside.height)
    is_long, top = len(rows) > inside.height, page.scroll.top
    draw_box(canvas, box, page.title, (page.scroll_hint, *page.hints) if is_long else page.hints)
    _write_rows(canvas, inside, inside.y, rows[top:])
    if is_long:
        seen = Span(f" {top + inside.height}/{len(rows)} ", FAINT)
        canvas.write(inside.x, box.bottom - 1, seen, on=PANEL)


def _write_rows(canvas: Canvas, area: Rect, y: int, rows: Iterable[list[Span]]) -> int:
    """Writes as many rows as fit. Returns the row after the last."""
    for row, _ in zip(rows, range(y, area.bottom), strict=False):
        canvas.write(area.x, y, *row, on=PANEL, limit=area.width)
        y += 1
    return y
