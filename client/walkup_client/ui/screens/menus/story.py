"""The story, told before a player's first run."""

from collections.abc import Sequence

from walkup_client.ui.cells.canvas import BOLD, Canvas, Rect, Span, wrap
from walkup_client.ui.cells.palette import GOLD
from walkup_client.ui.screen import Go, Instead, Screen, Step
from walkup_client.ui.state.context import Context
from walkup_client.ui.widgets import art
from walkup_client.ui.widgets.dialog import Choice, draw_row, moved


class Story(Screen):
    def __init__(self, context: Context, choices: Sequence[Choice] = ()) -> None:
        super().__init__(context)
        self._choices, self._selected = choices, 0

    def draw(self, canvas: Canvas) -> None:
        say = self.context.say
        area = art.page(canvas, say("art.title"))
        lines = wrap(say("game.story"), area.width - 2)
        for y, line in enumerate(lines, area.centred(1, len(lines)).y - len(self._choices)):
            last = line is lines[-1]
            canvas.write(area.x, y, Span(line, GOLD, BOLD) if last else Span(line))
        for number, choice in enumerate(self._choices):
            row = Rect(area.x, area.bottom - 2 - len(self._choices) + number, area.width - 2, 1)
            draw_row(canvas, row, Span(choice.label), selected=number == self._selected)
        hints = self.context.hints([("confirm", "go_on"), ("back", "back")], area.width)
        canvas.write_centred(area, area.bottom - 1, *hints)

    def press(self, key: str) -> Step:
        intent = self.context.keys.intent(key)
        self._selected = moved(self.context, key, self._selected, len(self._choices))
        if intent == "confirm" and self._choices:
            return Instead(self._choices[self._selected].pick())
        return Go.BACK if intent in ("confirm", "back") else None
