"""Screens that are a long page of text to scroll through: messages, help and past runs."""

from collections.abc import Sequence

from walkup_client.ui.cells.canvas import BOLD, Canvas, Span
from walkup_client.ui.cells.palette import FAINT, GOLD, PANEL
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.state.context import Context

_WIDEST = 100


class Page(Screen):
    title = ""

    def __init__(self, context: Context, *, from_end: bool = False) -> None:
        super().__init__(context)
        self._top, self._height = 10**6 if from_end else 0, 1

    def rows(self, width: int) -> Sequence[Sequence[Span]]:
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        box = canvas.area.centred(_WIDEST, canvas.area.height)
        area = canvas.panel(box, Span(self.context.say(self.title), GOLD, BOLD))
        rows, self._height = self.rows(area.width), area.height
        self._top = max(0, min(len(rows) - area.height, self._top))
        for y, row in enumerate(rows[self._top : self._top + area.height], area.y):
            canvas.write(area.x, y, *row, on=PANEL, limit=area.width)
        hints = [("back", "back")]
        if len(rows) > area.height:
            hints.insert(0, ("arrows", "scroll"))
            seen = f" {min(len(rows), self._top + area.height)}/{len(rows)} "
            canvas.write(area.x, box.bottom - 1, Span(seen, FAINT), on=PANEL)
        spans = self.context.hints(hints, area.width)
        canvas.footer(box, spans)

    def press(self, key: str) -> Step:
        intent, page = self.context.keys.intent(key), self._height - 1
        if intent in ("back", "confirm") or (intent and intent == self.opener):
            return Go.BACK
        jumps = {"pgup": -page, "pgdown": page, " ": page, "home": -(10**6), "end": 10**6}
        self._top = max(
            0,
            self._top
            + jumps.get(
                key, {"move_n": -1, "move_s": 1, "move_w": -page, "move_e": page}.get(intent, 0)
            ),
        )
        return None
