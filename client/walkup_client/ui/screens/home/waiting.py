"""Waiting for room on a full tower."""

from msgspec.structs import replace

from walkup_client.link.remote import ASK_AGAIN_SECONDS
from walkup_client.ui.descriptions.blocks import paragraph
from walkup_client.ui.descriptions.menus import Menu
from walkup_client.ui.descriptions.text import Hint
from walkup_client.ui.screen import Step
from walkup_client.ui.state.context import Context
from walkup_client.ui.widgets.dialog import Dialog


class WaitingForRoom(Dialog):
    """Asks again and again for as long as it is open. It shows the tower's latest `answer`."""

    def __init__(self, context: Context, answer: str) -> None:
        super().__init__(context, context.say("waiting.title"))
        self.answer, self._due = answer, context.now + ASK_AGAIN_SECONDS

    @property
    def wake_at(self) -> float | None:
        return self._due

    def tick(self, now: float) -> Step:
        remote = self.context.remote
        if now >= self._due:
            self._due = now + ASK_AGAIN_SECONDS
            if remote.way_in and not remote.waiting:
                remote.send(remote.way_in)
        return None

    def press(self, key: str) -> Step:
        """An impatient Enter must not cost them their place."""
        return None if self.context.keys.intent(key) == "confirm" else super().press(key)

    def describe(self) -> Menu:
        text = f"{self.answer}\n{self.context.say('waiting.text')}"
        stop = Hint("back", self.context.key_for("back"), self.context.say("waiting.stop"))
        return replace(super().describe(), above=(paragraph(text),), hints=(stop,))
