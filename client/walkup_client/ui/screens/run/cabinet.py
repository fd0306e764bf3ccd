"""Choosing one of the items that a cabinet has put at the player's feet."""

from collections.abc import Collection, Iterator

from walkup_client.ui.descriptions.menus import Card, Cards
from walkup_client.ui.descriptions.text import Line, Text
from walkup_client.ui.hud.sidebar import icon_of, name_of
from walkup_client.ui.screen import Go, Step
from walkup_client.ui.state.builds import combinations, meanings, tags
from walkup_client.ui.state.explanations import about, kind_facts
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.cards import CardScreen
from walkup_protocol.actions import PickUp, UseHere
from walkup_protocol.view import Entity
from walkup_shared.language.templates import sentence

_COMPARED = range(2, 4)


class Cabinet(CardScreen):
    """`items` are the ids of things underfoot."""

    def __init__(self, run: RunState, items: Collection[int], *, unasked: bool = False) -> None:
        super().__init__(run, unasked=unasked)
        self._items = items

    def cards(self) -> tuple[Card, ...]:
        return tuple(self._card(one) for one in self.run.view.underfoot() if one.id in self._items)

    def _card(self, item: Entity) -> Card:
        run, say, word = self.run, self.context.say, f"kind.{item.kind}"
        return Card(
            str(item.id),
            (icon_of(run, item.kind), Text(name_of(run, item.kind), "bright", strong=True)),
            tags(say, run.view, word),
            about(say, word),
            tuple(self._details(item)),
            tuple(meanings(say, run.view, [word])),
        )

    def _details(self, item: Entity) -> Iterator[Line]:
        say, view = self.context.say, self.run.view
        kind = view.kind(item)
        if worn := view.kit.worn.get(kind.slot):
            yield (Text(say("cabinet.replaces", what=f"kind.{worn.kind}"), "bad"),)
        yield from combinations(say, view, f"kind.{item.kind}")
        if facts := kind_facts(say, kind):
            yield (Text(sentence(facts), "notice"),)

    def describe(self) -> Cards:
        hints = [("confirm", "equip"), ("pick_up", "pick_up"), ("back", "leave_them")]
        return Cards(
            self.context.say("cabinet.title"),
            self.cards(),
            self.selected,
            self.context.hints([*hints, ("arrows", "select")]),
            abreast=True,
        )

    def take(self, card: str, intent: str) -> Step:
        if intent not in ("confirm", "pick_up"):
            return None
        view, item = self.run.view, int(card)
        is_put_on = intent == "confirm" and view.kind(view.entities[item]).slot
        self.run.command(UseHere(item) if is_put_on else PickUp(item))
        return Go.BACK


def left_underfoot(run: RunState) -> Cabinet | None:
    """The same screen again, if all that lies here is a few named items."""
    items = run.view.underfoot()
    is_a_choice = len(items) in _COMPARED and all(run.view.kind(one).family for one in items)
    return Cabinet(run, [one.id for one in items]) if is_a_choice else None
