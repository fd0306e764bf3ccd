"""Screens that are a long page of text to scroll through: messages, help and past runs."""

from collections.abc import Iterable

from walkup_client.ui.descriptions.blocks import Block
from walkup_client.ui.descriptions.menus import Page, Scroll
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.state.context import Context


class PageScreen(Screen):
    title = ""
    """The word for it."""

    def __init__(self, context: Context, *, from_end: bool = False) -> None:
        super().__init__(context)
        self._scroll = Scroll(Scroll.END if from_end else 0)

    def blocks(self) -> Iterable[Block]:
        raise NotImplementedError

    def describe(self) -> Page:
        scroll, back = self.context.hints([("arrows", "scroll"), ("back", "back")])
        title = self.context.say(self.title)
        return Page(title, tuple(self.blocks()), self._scroll, scroll, (back,))

    def press(self, key: str) -> Step:
        intent, page = self.context.keys.intent(key), self._scroll.height - 1
        if intent in ("back", "confirm") or (intent and intent == self.opener):
            return Go.BACK
        by_key = {"pgup": -page, "pgdown": page, " ": page, "home": -Scroll.END, "end": Scroll.END}
        by_intent = {"move_n": -1, "move_s": 1, "move_w": -page, "move_e": page}
        by_intent |= {"scroll_up": -1, "scroll_down": 1}
        self._scroll.top = max(0, self._scroll.top + by_key.get(key, by_intent.get(intent, 0)))
        return None
