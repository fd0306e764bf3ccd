"""Screens that set a few things out to be compared, of which one is taken."""

from walkup_client.ui.descriptions.menus import Card
from walkup_client.ui.screen import Do, Go, Screen, Step
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.selection import Selection

_UNREAD_SECONDS = 0.5
_SIDEWAYS = {"move_w": "move_n", "move_e": "move_s"}


class CardScreen(Screen):
    """An arrow, a digit or a first click selects a card. Enter or a second click takes it.

    One that is `unasked` opened by itself. It takes nothing before it can have been read, and
    closes by itself if a fight begins around it.
    """

    overlay = True

    def __init__(self, run: RunState, *, unasked: bool = False) -> None:
        super().__init__(run.context)
        self.run, self._selection = run, Selection()
        self._is_read_at = run.context.now + _UNREAD_SECONDS if unasked else 0
        self._yields_to_a_fight = unasked and not run.is_fighting

    def cards(self) -> tuple[Card, ...]:
        raise NotImplementedError

    def take(self, card: str, intent: str) -> Step:
        """Answers any intent that does not select or close."""
        raise NotImplementedError

    @property
    def selected(self) -> str:
        return self._selection.among(self._ids())

    def _ids(self) -> list[str]:
        return [card.id for card in self.cards()]

    def press(self, key: str) -> Step:
        intent, ids = self.context.keys.intent(key), self._ids()
        if intent == "back" or not ids:
            return Go.BACK
        if key in tuple("123456789"[: len(ids)]):
            self._selection.item = ids[int(key) - 1]
            return None
        self._selection.move(ids, _SIDEWAYS.get(intent, intent))
        return self.take(self.selected, intent) if self.context.now >= self._is_read_at else None

    def pick(self, item: str, by: int = 0) -> Step:
        return Do("confirm") if item in self._ids() and self._selection.click(item) else None

    def tick(self, now: float) -> Step:
        is_in_the_way = self._yields_to_a_fight and self.run.is_fighting
        return Go.BACK if is_in_the_way or self.run.view.summary or not self._ids() else None
