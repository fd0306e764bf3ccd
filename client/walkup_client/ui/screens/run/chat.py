"""Typing a line of chat, while the run stays in view."""

from walkup_client.ui.descriptions.hud import Hud
from walkup_client.ui.hud.frame import describe_hud
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.text_input import TextInput
from walkup_protocol.messages import Say


class ChatLine(TextInput):
    overlay = False

    def __init__(self, run: RunState) -> None:
        remote = run.context.remote
        longest = remote.welcome.limits.chat_length
        super().__init__(run.context, "chat", lambda text: remote.send(Say(text)), longest)
        self._run = run

    def describe(self) -> Hud:
        return describe_hud(self._run, self.entry("chat.prompt"), clicks="explain")
