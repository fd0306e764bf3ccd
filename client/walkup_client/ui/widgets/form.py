"""Screens that are a list of fields. Left and right, or the arrows beside it, step a choice."""

from collections.abc import Sequence
from typing import TypeVar

from walkup_client.ui.descriptions.menus import Field
from walkup_client.ui.screen import Go, Screen, Step
from walkup_client.ui.state.context import Context
from walkup_client.ui.widgets.selection import Selection

_T = TypeVar("_T")
_SIDEWAYS = {"move_w": -1, "move_e": 1}


class FormScreen(Screen):
    overlay = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.selection = Selection()

    def fields(self) -> tuple[Field, ...]:
        raise NotImplementedError

    def change(self, field: str, by: int) -> None:
        """Step a choice."""

    def activate(self, field: str) -> Step:
        """Press a button."""
        return None

    def confirm(self) -> Step:
        return self.pick(self.selected)

    @property
    def selected(self) -> str:
        return self.selection.among([field.id for field in self.fields()])

    def press(self, key: str) -> Step:
        intent = self.context.keys.intent(key)
        self.selection.move([field.id for field in self.fields()], intent)
        if intent in _SIDEWAYS:
            return self.pick(self.selected, _SIDEWAYS[intent])
        if intent == "confirm":
            return self.confirm()
        return Go.BACK if intent == "back" else None

    def pick(self, item: str, by: int = 0) -> Step:
        kind = next((field.kind for field in self.fields() if field.id == item), None)
        if kind:
            self.selection.item = item
        if kind == "choice":
            self.change(item, by or 1)
        return self.activate(item) if kind == "button" and not by else None


def stepped(options: Sequence[_T], value: _T, by: int) -> _T:
    """The option before or after a value, round the ends."""
    at = options.index(value) if value in options else 0
    return options[(at + by) % len(options)]
