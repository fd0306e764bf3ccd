"""Screens that are a list of things to do. Only Enter, or a click, does one."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from walkup_client.ui.descriptions.menus import Item
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.state.context import Context
from walkup_client.ui.widgets.selection import Selection


class Choice(NamedTuple):
    """Something to do. It needs an `id` only in a list that can change while it is open."""

    label: str
    pick: Callable[[], Step] = lambda: None
    id: str = ""
    caption: str = ""
    note: str = ""


class ChoiceScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.selection = Selection()

    def choices(self) -> Iterable[Choice]:
        raise NotImplementedError

    def choose(self, choice: Choice) -> Step:
        return choice.pick()

    def back(self) -> Step:
        return Go.BACK

    def named(self, word: str, pick: Callable[[], Step]) -> Choice:
        """A choice whose label is a word, and whose id is that word's key."""
        return Choice(self.context.say(word), pick, word)

    def by_id(self) -> dict[str, Choice]:
        return {one.id or str(at): one for at, one in enumerate(self.choices())}

    def items(self) -> tuple[Item, ...]:
        return tuple(
            Item(item, (Text(one.label),), one.caption, one.note)
            for item, one in self.by_id().items()
        )

    @property
    def selected(self) -> str:
        return self.selection.among(self.by_id())

    def press(self, key: str) -> Step:
        intent = self.context.keys.intent(key)
        self.selection.move(self.by_id(), intent)
        if intent == "confirm" and self.selected:
            return self.choose(self.by_id()[self.selected])
        return self.back() if intent in ("confirm", "back") else None

    def pick(self, item: str, by: int = 0) -> Step:
        if choice := self.by_id().get(item):
            self.selection.item = item
            return self.choose(choice)
        return None
