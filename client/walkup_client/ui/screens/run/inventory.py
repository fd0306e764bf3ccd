"""The pack and the equipment slots."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from walkup_client.ui.descriptions.blocks import Figures
from walkup_client.ui.descriptions.menus import Item, Menu
from walkup_client.ui.descriptions.text import Icon, Line, Text
from walkup_client.ui.hud.sidebar import icon_of, name_of
from walkup_client.ui.screen import Do, Go, Instead, Screen, Step
from walkup_client.ui.screens.run.tile_cursor import Throwing
from walkup_client.ui.state.builds import combinations
from walkup_client.ui.state.doses import urgent_dose
from walkup_client.ui.state.explanations import about, kind_facts
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.state.within_reach import verb
from walkup_client.ui.widgets.selection import Selection
from walkup_protocol.actions import Action, Drop, Remove, Use
from walkup_protocol.view import Carried
from walkup_shared.language.templates import sentence

_STATS = ("speed", "aim", "attack", "defense", "armour", "weight")


class _Place(NamedTuple):
    """A place in the pack if `slot` is empty, and otherwise an equipment slot."""

    number: int
    slot: str
    thing: Carried


class Inventory(Screen):
    """Lists what is carried and worn. A first click selects a thing, and a second uses it."""

    overlay = True

    def __init__(self, run: RunState) -> None:
        super().__init__(run.context)
        self._run = run
        self._selection = Selection(f"pack.{urgent_dose(run.view) or 0}")

    def _places(self) -> dict[str, _Place]:
        kit = self._run.view.kit
        packed = {f"pack.{at}": _Place(at, "", thing) for at, thing in enumerate(kit.pack)}
        slots = [slot for slot in self._run.view.catalogue.slots if slot in kit.worn]
        return packed | {f"slot.{slot}": _Place(0, slot, kit.worn[slot]) for slot in slots}

    def _chosen(self) -> _Place | None:
        places = self._places()
        return places.get(self._selection.among(places))

    def describe(self) -> Menu:
        say, view, chosen = self.context.say, self._run.view, self._chosen()
        pack = [self._item(f"pack.{at}", f"{(at + 1) % 10}") for at in range(view.kit.capacity)]
        worn = [self._item(f"slot.{one}", say(f"slot.{one}.name")) for one in view.catalogue.slots]
        pools = [(sentence(say(f"ammo.{pool}.long")), n) for pool, n in view.kit.ammo.items()]
        stats = [(sentence(say(f"stat.{one}")), view.vitals.stats.get(one, 0)) for one in _STATS]
        return Menu(
            say("pack.title"),
            (tuple(pack), tuple(worn)),
            self._selection.among(self._places()),
            self.context.hints([*self._verbs(chosen), ("back", "back"), ("arrows", "select")]),
            below=(Figures((tuple(pools), tuple(stats))),),
            detail=tuple(self._detail(chosen.thing)) if chosen else (),
            wide=True,
        )

    def _item(self, item: str, caption: str) -> Item:
        if not (place := self._places().get(item)):
            return Item("", (), caption)
        thing = place.thing
        label: list[Text | Icon] = [
            icon_of(self._run, thing.kind),
            Text(name_of(self._run, thing.kind)),
        ]
        if gun := self._run.view.gun_in(thing):
            label.append(Text(f" {thing.count}/{gun.magazine}", "faint"))
        if thing.fitted:
            label.append(Text(" +" + self.context.say(f"kind.{thing.fitted}.name"), "notice"))
        return Item(item, tuple(label), caption)

    def _detail(self, thing: Carried) -> Iterator[Line]:
        say, view = self.context.say, self._run.view
        kind = replace(view.catalogue.kinds[thing.kind], gun=view.gun_in(thing))
        if facts := kind_facts(say, kind):
            yield (Text(sentence(facts), "notice"),)
        yield (Text(about(say, f"kind.{thing.kind}")),)
        yield from combinations(say, view, f"kind.{thing.kind}")

    def _verbs(self, chosen: _Place | None) -> list[tuple[str, str]]:
        if not chosen or self._run.view.watching:
            return []
        if chosen.slot:
            return [("confirm", "remove")]
        use, others = self._verb(chosen), [("throw", "throw"), ("drop", "drop")]
        return others if use == "throw" else [("confirm", use), *others]

    def _verb(self, chosen: _Place) -> str:
        return verb(self._run.view.catalogue.kinds[chosen.thing.kind])

    def pick(self, item: str, by: int = 0) -> Step:
        return Do("confirm") if item in self._places() and self._selection.click(item) else None

    def press(self, key: str) -> Step:
        intent, places, chosen = self.context.keys.intent(key), self._places(), self._chosen()
        packed = [item for item, place in places.items() if not place.slot]
        worn = [item for item, place in places.items() if place.slot]
        if key in tuple("1234567890"[: len(packed)]):
            self._selection.item = packed[(int(key) - 1) % 10]
        elif intent in ("back", "pack"):
            return Go.BACK
        elif intent in ("move_w", "move_e"):
            self._selection.item = next(iter(packed if intent == "move_w" else worn or packed), "")
        elif chosen:
            self._selection.move(worn if chosen.slot else packed, intent)
            return None if self._run.view.watching else self._act(chosen, intent)
        return None

    def _act(self, chosen: _Place, intent: str) -> Step:
        action: Action | None
        if chosen.slot:
            action = Remove(chosen.slot) if intent == "confirm" else None
        elif intent == "throw" or (intent == "confirm" and self._verb(chosen) == "throw"):
            return Instead(Throwing(self._run, chosen.number))
        elif intent == "drop":
            action = Drop(chosen.number)
        else:
            action = Use(chosen.number) if intent == "confirm" else None
        if action is None:
            return None
        self._run.command(action)
        return Go.BACK
