"""What is marked on this floor, and what the player has found and left. Choosing one goes there."""

from collections.abc import Iterator
from typing import NamedTuple

from walkup_client.ui.descriptions.menus import Item, Menu
from walkup_client.ui.descriptions.text import Icon, Line, Text
from walkup_client.ui.hud.mark_words import icon_of_mark, mark_bearing, mark_details, mark_name
from walkup_client.ui.hud.sidebar import name_of
from walkup_client.ui.screen import Do, Go, Screen, Step
from walkup_client.ui.state.explanations import about, favour_facts, kind_facts
from walkup_client.ui.state.marks import destinations
from walkup_client.ui.state.objective import switches, why_barred
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.state.ways_on import route_at, routes, sign_in_full, ways_on
from walkup_client.ui.widgets.selection import Selection
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Mark, Route
from walkup_shared.geometry.grid import Cell, bearing, cell, grown, has
from walkup_shared.language.templates import sentence

_ROLES = ("item", "container", "hostage")


class _Find(NamedTuple):
    id: str
    place: Cell | Mark
    icon: Icon
    name: str
    details: tuple[Line, ...]
    promise: Line = ()
    """A favour, or a prize and a hazard, by name."""
    is_walked_into: bool = False
    """Walking into it uses it, so it is only ever walked up to."""


class Finds(Screen):
    """The marks and then the rest, each nearest first. A first click selects, a second sets out.

    Whatever the player was on the way to is selected.
    """

    overlay = True

    def __init__(self, run: RunState) -> None:
        super().__init__(run.context)
        self._run = run
        headed_for = run.itinerary.destination(run.view)
        finds = (one.id for one, _ in self._finds().values() if one.place == headed_for)
        self._selection = Selection(next(finds, ""))

    def _finds(self) -> dict[str, tuple[_Find, int | None]]:
        """Each with its number of steps, if a way there is known."""
        finds = [*self._switches(), *self._things(), *self._ways_on()]
        places = {one.place for one in finds if not isinstance(one.place, Mark)}
        steps = dict[Cell | Mark, int](_steps_to(self._run.view, places).items())
        finds.sort(key=lambda one: (one.place not in steps, steps.get(one.place, 0)))
        return {one.id: (one, steps.get(one.place)) for one in (*self._marks(), *finds)}

    def _marks(self) -> Iterator[_Find]:
        say, view = self.context.say, self._run.view
        ways = [one.place for one in ways_on(view)]
        for mark in destinations(view):
            if mark.sort != "stairs" or mark in ways:
                barred = self._barred() if mark in ways else ()
                yield _Find(
                    "mark.{}.{}.{}".format(mark.subject, *mark.at),
                    mark,
                    icon_of_mark(view, mark),
                    mark_name(say, mark),
                    (*barred, *mark_details(say, view, mark)),
                    self._sign(routes(view).get(mark.subject)) or self._favour(mark.subject),
                )

    def _switches(self) -> Iterator[_Find]:
        say, view = self.context.say, self._run.view
        for at in switches(view):
            tile = view.terrain(at)
            word = f"terrain.{tile.id}"
            name, details = sentence(say(f"{word}.name")), _lines("", about(say, word))
            yield _Find(
                f"switch.{at}", at, Icon(tile.look, word), name, details, is_walked_into=True
            )

    def _things(self) -> Iterator[_Find]:
        say, view = self.context.say, self._run.view
        for role in _ROLES:
            for one in view.having_role(role):
                kind, word = view.kind(one), f"kind.{one.kind}"
                rounds = say("look.rounds", count=one.count) if kind.ammo or kind.gun else ""
                figures = say("facts.joint").join(filter(None, [rounds, kind_facts(say, kind)]))
                yield _Find(
                    f"thing.{one.id}",
                    cell(*one.at),
                    Icon(kind.look, word),
                    name_of(self._run, one.kind),
                    favour_facts(say, view, kind) or _lines(figures, about(say, word)),
                    self._favour(word),
                    is_walked_into=role != "item",
                )

    def _ways_on(self) -> Iterator[_Find]:
        say, view = self.context.say, self._run.view
        for at in view.ways_on():
            tile, route = view.terrain(at), route_at(view, at)
            details = _lines("", about(say, f"terrain.{tile.id}"))
            if route:
                zone = f"zone.{route.zone}"
                details = _lines(say("route.leads", zone=zone), sentence(about(say, zone)))
                details += sign_in_full(say, route)
            name = sentence(say(f"terrain.{tile.id}.name"))
            details, icon = (*self._barred(), *details), Icon(tile.look, f"terrain.{tile.id}")
            yield _Find(f"way.{at}", at, icon, name, details, self._sign(route))

    def _barred(self) -> tuple[Line, ...]:
        why = why_barred(self.context.say, self._run.view)
        return ((Text(why, "bad"),),) if why else ()

    def _favour(self, word: str) -> Line:
        view = self._run.view
        kind = view.catalogue.kinds.get(word.removeprefix("kind."))
        if not (kind and kind.favour) or view.tally.lesson:
            return ()
        return (Text(self.context.say(f"favour.{kind.favour}.name"), "good"),)

    def _sign(self, route: Route | None) -> Line:
        say, texts = self.context.say, []
        if route and route.prize:
            texts.append(Text(say("climb.prize", what=f"prize.{route.prize}") + " ", "good"))
        if route and route.hazard:
            texts.append(Text(say("climb.hazard", what=f"tower_rule.{route.hazard}"), "bad"))
        return tuple(texts)

    def describe(self) -> Menu:
        say, finds = self.context.say, self._finds()
        selected = self._selection.among(finds)
        hints = [("confirm", "travel"), ("back", "back"), ("arrows", "select")]
        return Menu(
            say("finds.title"),
            (tuple(self._item(*one) for one in finds.values()),),
            selected,
            self.context.hints(hints if finds else hints[1:2]),
            detail=finds[selected][0].details if finds else ((Text(say("finds.none")),),),
            wide=any(one.promise for one, _ in finds.values()),
        )

    def _item(self, find: _Find, steps: int | None) -> Item:
        say, view = self.context.say, self._run.view
        if isinstance(find.place, Mark):
            where = mark_bearing(say, view, find.place)
        elif find.place == view.here:
            where = say("survey.here")
        else:
            way = say(f"compass.{bearing(view.here, find.place)}")
            where = say("finds.steps" if steps else "finds.no_way", count=steps or 0, way=way)
        label = find.icon, Text(find.name), Text(f"  {where}", "faint")
        return Item(find.id, (*label, Text("  "), *find.promise) if find.promise else label)

    def pick(self, item: str, by: int = 0) -> Step:
        return Do("confirm") if item in self._finds() and self._selection.click(item) else None

    def press(self, key: str) -> Step:
        intent, finds = self.context.keys.intent(key), self._finds()
        self._selection.move(finds, intent)
        if intent == "confirm" and finds:
            self._set_out(finds[self._selection.among(finds)][0])
        return Go.BACK if intent in ("confirm", "back", "finds") else None

    def _set_out(self, find: _Find) -> None:
        run, view, place = self._run, self._run.view, find.place
        if way := next((one for one in ways_on(view) if one.place == place), None):
            run.head_for(way)
        elif find.is_walked_into:
            run.walk_up_to(place)
        else:
            run.set_out(place)


def _lines(figures: str, prose: str) -> tuple[Line, ...]:
    return tuple((one,) for one in (Text(sentence(figures), "notice"), Text(prose)) if one.text)


def _steps_to(view: Mirror, places: set[Cell]) -> dict[Cell, int]:
    """How many steps away each is, over known ground. Those that are cut off are left out."""
    steps: dict[Cell, int] = {}
    passable, reached, rim, count = view.passable(), 0, 1 << view.here, 0
    while rim and len(steps) < len(places):
        steps |= {at: count for at in places if has(rim, at)}
        reached |= rim
        rim, count = grown(rim & passable if count else rim) & ~reached, count + 1
    return steps
