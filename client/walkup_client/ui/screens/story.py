"""The story, told before a player's first run."""

from collections.abc import Callable

from walkup_client.ui import art
from walkup_client.ui.canvas import BOLD, Canvas, Span, wrap
from walkup_client.ui.layout import SMALLEST
from walkup_client.ui.palette import GOLD
from walkup_client.ui.screen import Context, Go, Instead, Screen, Step


class Story(Screen):
    def __init__(self, context: Context, then: Callable[[], Step] = lambda: None) -> None:
        super().__init__(context)
        self._then = then

    def draw(self, canvas: Canvas) -> None:
        say, area = self.context.say, canvas.area.centred(*SMALLEST)
        art.draw_picture(canvas, area.x + 2, area.y + 2, say("art.title"))
        lines = wrap(say("game.story"), 50)
        for y, line in enumerate(lines, area.centred(1, len(lines)).y):
            last = line is lines[-1]
            canvas.write(area.x + 27, y, Span(line, GOLD, BOLD) if last else Span(line))
        hints = self.context.hints([("confirm", "go_on"), ("back", "back")], area.width)
        canvas.write_centred(area, area.bottom - 1, *hints)

    def press(self, key: str) -> Step:
        intent = self.context.keys.intent(key)
        return (
            Instead(self._then()) if intent == "confirm" else Go.BACK if intent == "back" else None
        )
