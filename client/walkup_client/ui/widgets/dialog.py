"""A question or a notice in a box, with a list of answers. Only Enter confirms."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from walkup_client.ui.cells.canvas import BOLD, MARKED, Canvas, Rect, Row, Span, width_of, wrap
from walkup_client.ui.cells.palette import BRIGHT, GOLD, NIGHT, PANEL, SELECTED, TEXT, Colour
from walkup_client.ui.screen import Go, Instead, Screen, Step
from walkup_client.ui.state.context import Context


class Choice(NamedTuple):
    label: str
    pick: Callable[[], Step] = lambda: None


def moved(context: Context, key: str, selected: int, count: int) -> int:
    """The selection in a list after a key, which may have nothing to do with it."""
    by = {"move_n": -1, "previous": -1, "move_s": 1, "next": 1}.get(context.keys.intent(key), 0)
    return (selected + by) % max(1, count)


def draw_row(
    canvas: Canvas,
    area: Rect,
    *spans: Span,
    selected: bool,
    on: Colour = NIGHT,
    group: int | None = 0,
) -> None:
    """Without a group, it cannot be clicked."""
    if group is not None:
        canvas.spots.rows.append(Row(area, selected, group))
    paper = SELECTED if selected else on
    canvas.fill(area, paper)
    if selected:
        spans = tuple(
            Span(text, BRIGHT if ink == TEXT else ink, flags | MARKED)
            for text, ink, flags, _ in spans
        )
    pointer = Span("► " if selected else "  ", GOLD)
    canvas.write(area.x, area.y, pointer, *spans, on=paper, limit=area.width)


class Dialog(Screen):
    """Esc closes it, or takes the `cancel` step if there is one."""

    overlay = True
    width = 56

    def __init__(
        self,
        context: Context,
        title: str,
        choices: Sequence[Choice],
        text: str = "",
        cancel: Callable[[], Step] = lambda: None,
    ) -> None:
        super().__init__(context)
        self._title, self.choices, self.text, self._cancel = title, choices, text, cancel
        self.selected = 0

    def draw(self, canvas: Canvas) -> None:
        self.selected = min(self.selected, len(self.choices) - 1)
        width = max(
            self.width if self.text else 30, *(width_of(one.label) + 8 for one in self.choices)
        )
        width = min(width, canvas.area.width)
        lines = [*wrap(self.text, width - 4), ""] if self.text else []
        shown = min(len(self.choices), max(1, canvas.area.height - len(lines) - 4))
        box = canvas.area.centred(width, len(lines) + shown + 4)
        area = canvas.panel(box, Span(self._title, GOLD, BOLD))
        for y, line in enumerate(lines, area.y + 1):
            canvas.write(area.x, y, Span(line), on=PANEL)
        first = max(0, self.selected - shown + 1)
        for y, number in enumerate(range(first, first + shown), area.y + 1 + len(lines)):
            row, label = Rect(area.x, y, area.width, 1), Span(self.choices[number].label)
            draw_row(canvas, row, label, selected=number == self.selected, on=PANEL)
        hints = self.context.hints([("confirm", "choose"), ("back", "back")], area.width)
        canvas.footer(box, hints)

    def press(self, key: str) -> Step:
        self.selected = moved(self.context, key, self.selected, len(self.choices))
        match self.context.keys.intent(key):
            case "confirm":
                return Instead(self.choices[self.selected].pick())
            case "back":
                return Instead(self._cancel())
        return None


def notice(context: Context, text: str) -> Dialog:
    return Dialog(context, "", [Choice(context.say("dialog.ok"))], text)


class QuitDialog(Dialog):
    opener = "quit"

    def __init__(self, context: Context, *, playing: bool) -> None:
        say = context.say
        choices = [Choice(say("quit.yes"), lambda: Go.EXIT), Choice(say("quit.no"))]
        super().__init__(context, say("quit.title"), choices, say("quit.saved") if playing else "")
