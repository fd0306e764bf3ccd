"""Typing a line of chat, while the run stays in view."""

from walkup_client.ui.cells.canvas import BOLD, Canvas, Span, width_of
from walkup_client.ui.cells.palette import GOLD
from walkup_client.ui.hud.frame import Hud
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.text_input import TextInput
from walkup_protocol.messages import Say


class ChatLine(TextInput):
    overlay = False

    def __init__(self, outlook: RunState) -> None:
        remote = outlook.context.remote
        longest = remote.welcome.limits.chat_length
        super().__init__(outlook.context, "chat", lambda text: remote.send(Say(text)), longest)
        self._outlook = outlook

    def draw(self, canvas: Canvas) -> None:
        hud, prompt = Hud(canvas, self._outlook), self.context.say("chat.prompt") + " "
        hud.log()
        hud.status(Span(prompt, GOLD, BOLD), self.field(hud.text_width - width_of(prompt)))
