"""The favours that the player is owed, and calling one in."""

from walkup_client.ui.descriptions.menus import Card, Cards
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.screen import Go, Step
from walkup_client.ui.state.explanations import about, works_by_itself
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.cards import CardScreen
from walkup_protocol.actions import CallFavour


def open_favours(run: RunState) -> Step:
    if run.view.vitals.favours:
        return Favours(run)
    run.tell("favours.none")
    return None


class Favours(CardScreen):
    """Those that can be called come first."""

    def cards(self) -> tuple[Card, ...]:
        view = self.run.view
        held = sorted(view.vitals.favours, key=lambda one: works_by_itself(view, one))
        return tuple(map(self._card, held))

    def _card(self, name: str) -> Card:
        say, word = self.context.say, f"favour.{name}"
        by_itself = works_by_itself(self.run.view, name)
        return Card(
            name,
            (Text(say(f"{word}.name"), "bright", strong=True),),
            (Text(say("favours.by_itself"), "good"),) if by_itself else (),
            about(say, word),
        )

    def _can_call(self, name: str) -> bool:
        view = self.run.view
        return not (view.watching or works_by_itself(view, name))

    def describe(self) -> Cards:
        hints = [("confirm", "call")] if self._can_call(self.selected) else []
        shown = self.context.hints([*hints, ("back", "back"), ("arrows", "select")])
        return Cards(self.context.say("favours.title"), self.cards(), self.selected, shown)

    def take(self, card: str, intent: str) -> Step:
        if intent == "confirm" and self._can_call(card):
            self.run.command(CallFavour(card))
            return Go.BACK
        return Go.BACK if intent == "favours" else None
