"""Which item of a list is selected."""

from collections.abc import Collection

_STEPS = {"move_n": -1, "previous": -1, "move_s": 1, "next": 1}
_SCROLLS = {"scroll_up": -1, "scroll_down": 1, "page_up": -10, "page_down": 10}


class Selection:
    """The selected item. It follows that item as the list shifts, or if it goes, the first."""

    def __init__(self, item: str = "") -> None:
        self.item, self._clicked = item, ""

    def among(self, items: Collection[str]) -> str:
        return self.item if self.item in items else next(iter(items), "")

    def click(self, item: str) -> bool:
        """Selects an item, so that it can be read about. Returns whether this is a second click."""
        again = self.item == self._clicked == item
        self.item = self._clicked = item
        return again

    def move(self, items: Collection[str], intent: str) -> None:
        """Moves as an intent says, if it is one that does. Only a step goes round the ends."""
        if items and (intent in _STEPS or intent in _SCROLLS):
            order = list(items)
            at = order.index(self.among(order))
            if intent in _STEPS:
                self.item = order[(at + _STEPS[intent]) % len(order)]
            else:
                self.item = order[max(0, min(len(order) - 1, at + _SCROLLS[intent]))]
