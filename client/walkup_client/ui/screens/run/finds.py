"""What the player has found on this floor and left there. Choosing one travels to it."""

from collections.abc import Iterator
from typing import NamedTuple

from walkup_client.ui.descriptions.menus import Item, Menu
from walkup_client.ui.descriptions.text import Icon, Line, Text
from walkup_client.ui.hud.sidebar import name_of
from walkup_client.ui.screen import Do, Go, Screen, Step
from walkup_client.ui.state.explanations import about, kind_facts
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.selection import Selection
from walkup_protocol.actions import Travel
from walkup_protocol.catalogue import Look
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.grid import Cell, bearing, cell, grown, has, point, steps_between
from walkup_shared.language.templates import sentence

_ROLES = ("item", "container", "hostage")


class _Find(NamedTuple):
    id: str
    at: Cell
    look: Look
    name: str
    figures: str
    about: str
    is_walked_into: bool = False
    """Walking into it uses it, so it is only ever walked up to."""


class Finds(Screen):
    """Nearest first, by the way that is known. A first click selects, and a second sets out."""

    overlay = True

    def __init__(self, run: RunState) -> None:
        super().__init__(run.context)
        self._run, self._selection = run, Selection()

    def _finds(self) -> dict[str, tuple[_Find, int | None]]:
        """Each with its number of steps, if a way there is known."""
        finds = [*self._things(), *self._ways_on()]
        steps = _steps_to(self._run.view, {one.at for one in finds})
        finds.sort(key=lambda one: (one.at not in steps, steps.get(one.at, 0)))
        return {one.id: (one, steps.get(one.at)) for one in finds}

    def _things(self) -> Iterator[_Find]:
        say, view = self.context.say, self._run.view
        for role in _ROLES:
            for one in view.having_role(role):
                kind = view.kind(one)
                rounds = say("look.rounds", count=one.count) if kind.ammo or kind.gun else ""
                yield _Find(
                    f"thing.{one.id}",
                    cell(*one.at),
                    kind.look,
                    name_of(self._run, one.kind),
                    say("facts.joint").join(filter(None, [rounds, kind_facts(say, kind)])),
                    about(say, f"kind.{one.kind}"),
                    is_walked_into=role != "item",
                )

    def _ways_on(self) -> Iterator[_Find]:
        say, view = self.context.say, self._run.view
        ways = view.ways_on()
        zones = dict(zip(ways, view.place.routes, strict=False)) if len(ways) > 1 else {}
        for at in ways:
            tile, zone = view.terrain(at), zones.get(at)
            yield _Find(
                f"way.{at}",
                at,
                tile.look,
                sentence(say(f"terrain.{tile.id}.name")),
                say("route.leads", zone=f"zone.{zone}") if zone else "",
                about(say, f"zone.{zone}" if zone else f"terrain.{tile.id}"),
            )

    def describe(self) -> Menu:
        say, finds = self.context.say, self._finds()
        selected = self._selection.among(finds)
        hints = [("confirm", "travel"), ("back", "back"), ("arrows", "select")]
        return Menu(
            say("finds.title"),
            (tuple(self._item(*one) for one in finds.values()),),
            selected,
            self.context.hints(hints if finds else hints[1:2]),
            detail=self._detail(finds[selected][0]) if finds else ((Text(say("finds.none")),),),
        )

    def _item(self, find: _Find, steps: int | None) -> Item:
        say, here = self.context.say, self._run.view.here
        if find.at == here:
            where = say("survey.here")
        else:
            way = say(f"compass.{bearing(here, find.at)}")
            where = say("finds.steps" if steps else "finds.no_way", count=steps or 0, way=way)
        return Item(find.id, (Icon(find.look), Text(find.name), Text(f"  {where}", "faint")))

    def _detail(self, find: _Find) -> tuple[Line, ...]:
        texts = Text(sentence(find.figures), "notice"), Text(find.about)
        return tuple((one,) for one in texts if one.text)

    def pick(self, item: str, by: int = 0) -> Step:
        return Do("confirm") if item in self._finds() and self._selection.click(item) else None

    def press(self, key: str) -> Step:
        intent, finds = self.context.keys.intent(key), self._finds()
        self._selection.move(finds, intent)
        if intent == "confirm" and finds:
            self._set_out(finds[self._selection.among(finds)][0])
        return Go.BACK if intent in ("confirm", "back", "finds") else None

    def _set_out(self, find: _Find) -> None:
        run, view = self._run, self._run.view
        if find.at in view.ways_on():
            run.head_for(find.at)
        elif find.is_walked_into and steps_between(view.here, find.at) == 1:
            way = self.context.say(f"compass.{bearing(view.here, find.at)}")
            run.tell("finds.beside", way=way)
        else:
            run.command(Travel(point(find.at)))


def _steps_to(view: Mirror, places: set[Cell]) -> dict[Cell, int]:
    """How many steps away each is, over known ground. Those that are cut off are left out."""
    steps: dict[Cell, int] = {}
    passable, reached, rim, count = view.passable(), 0, 1 << view.here, 0
    while rim and len(steps) < len(places):
        steps |= {at: count for at in places if has(rim, at)}
        reached |= rim
        rim, count = grown(rim & passable if count else rim) & ~reached, count + 1
    return steps
