"""Typing one line of text."""

from collections.abc import Callable

from walkup_client.ui.cells.canvas import BOLD, Canvas, Span, width_of, wrap
from walkup_client.ui.cells.palette import BRIGHT, GOLD, PANEL
from walkup_client.ui.screen import Go, Instead, Screen, Step
from walkup_client.ui.state.context import Context


class TextInput(Screen):
    """The words `<topic>.title` and `<topic>.text` say what is wanted."""

    overlay = True
    typing = True

    def __init__(
        self,
        context: Context,
        topic: str,
        done: Callable[[str], Step],
        longest: int,
        *,
        secret: bool = False,
    ) -> None:
        super().__init__(context)
        self.topic, self.text = topic, ""
        self._done, self._longest, self._secret = done, longest, secret

    def field(self, width: int) -> Span:
        """As much of the end of the text as fits."""
        text = "*" * len(self.text) if self._secret else self.text
        while width_of(text) >= width:
            text = text[1:]
        return Span(text + "_", BRIGHT)

    def draw(self, canvas: Canvas) -> None:
        say = self.context.say
        lines = wrap(say(f"{self.topic}.text"), min(56, canvas.area.width) - 4)
        box = canvas.area.centred(56, len(lines) + 6)
        area = canvas.panel(box, Span(say(f"{self.topic}.title"), GOLD, BOLD))
        for y, line in enumerate(lines, area.y + 1):
            canvas.write(area.x, y, Span(line), on=PANEL)
        canvas.write(
            area.x, area.bottom - 2, Span("► ", GOLD), self.field(area.width - 2), on=PANEL
        )
        canvas.footer(box, self.context.hints([("confirm", "go_on"), ("back", "back")], area.width))

    def press(self, key: str) -> Step:
        if len(key) == 1:
            self.text = (self.text + key)[: self._longest]
        elif key in ("backspace", "ctrl+u"):
            self.text = self.text[:-1] if key == "backspace" else ""
        elif (intent := self.context.keys.intent(key)) in ("confirm", "back"):
            return (
                Instead(self._done(self.text))
                if intent == "confirm" and self.text.strip()
                else Go.BACK
            )
        return None
