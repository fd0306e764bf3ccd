"""Which item of a list is selected."""

from collections.abc import Collection

_STEPS = {"move_n": -1, "previous": -1, "move_s": 1, "next": 1}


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
        """Moves up or down, if that is what the intent means."""
        if intent in _STEPS and items:
            order = list(items)
            self.item = order[(order.index(self.among(order)) + _STEPS[intent]) % len(order)]
