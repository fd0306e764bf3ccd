"""A bot that waits in each new doorway."""

from collections import Counter

from walkup_client.bots.styles.loud import Loud
from walkup_protocol.actions import Action, Wait
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.grid import Cell

_VIGIL = 40


class Camp(Loud):
    """It waits in each new doorway for somebody to come by."""

    def __init__(self, view: Mirror, seed: str) -> None:
        super().__init__(view, seed)
        self._waited: Counter[tuple[int, Cell]] = Counter()

    def roam(self, view: Mirror) -> Action:
        post = view.place.floor, view.here
        if view.terrain(view.here).closes and self._waited[post] < _VIGIL:
            self._waited[post] += 1
            return self.chore(view) or Wait()
        return super().roam(view)
