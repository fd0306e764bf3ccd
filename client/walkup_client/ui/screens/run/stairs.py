"""The key for the stairs that lead on: which to head for, and reading the sign before the climb."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from walkup_client.ui.descriptions.blocks import Paragraph
from walkup_client.ui.descriptions.menus import Menu
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.hud.mark_words import mark_bearing
from walkup_client.ui.screen import Step
from walkup_client.ui.state.explanations import about
from walkup_client.ui.state.objective import Need, what_unbars, why_barred
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.state.ways_on import WayOn, is_signed, sign_in_full, ways_on
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import Dialog
from walkup_protocol.actions import Stairs
from walkup_protocol.view import Mark, Route
from walkup_shared.language.templates import sentence


def go_on(run: RunState, stairs: Stairs) -> Step:
    view, ways = run.view, ways_on(run.view)
    underfoot = next((one for one in ways if one.place == view.here), None)
    barred, need = why_barred(run.context.say, view), what_unbars(view)
    if need and underfoot:
        choices = [_unbar(run, need), Choice(run.context.say("route.stay"))]
        return StairsQuestion(run, run.context.say("route.shut"), choices, [])
    if need and ways and not run.itinerary.has_chosen_a_way(view):
        choices = [_unbar(run, need), *_ways(run, ways)]
        return StairsQuestion(run, run.context.say("route.shut"), choices, ways)
    if barred and ways:
        run.log.age()
        run.log.add(barred)
    if underfoot:
        return None if barred else _climb(run, underfoot, stairs)
    if len(ways) > 1 and view.place.routes:
        return _take_fork(run, ways)
    if ways and isinstance(ways[0].place, Mark):
        head_for_mark(run, ways[0].place)
    else:
        run.command(stairs)
    return None


def head_for_mark(run: RunState, mark: Mark) -> None:
    """Sets out for a mark that was picked on the map. A staircase's sign goes in the log."""
    way = next((one for one in ways_on(run.view) if one.place == mark), None)
    if way:
        run.tell_signs()
        run.head_for(way)
    else:
        run.set_out(mark)


def _climb(run: RunState, way: WayOn, stairs: Stairs) -> Step:
    """Asks first only if the key came too soon after the sign for it to have been read."""
    say = run.context.say
    if not is_signed(way.route) or run.itinerary.could_read_signs(run.view, run.context.now):
        run.command(stairs)
        return None
    choices = [Choice(_label(run, way), partial(run.command, stairs)), Choice(say("route.stay"))]
    return StairsQuestion(run, say("route.sign"), choices, [way])


def _take_fork(run: RunState, ways: Sequence[WayOn]) -> Step:
    """Asks which stairs, or goes on to those that were chosen before."""
    if (chosen := run.itinerary.chosen_way(run.view)) and chosen.route:
        run.tell("route.again", zone=f"zone.{chosen.route.zone}", key=run.context.key_for("finds"))
        run.head_for(chosen)
        return None
    return StairsQuestion(run, run.context.say("route.title"), _ways(run, ways), ways)


def _ways(run: RunState, ways: Sequence[WayOn]) -> list[Choice]:
    return [Choice(_label(run, one), partial(run.head_for, one)) for one in ways]


def _unbar(run: RunState, need: Need) -> Choice:
    go = run.walk_up_to if need.word.startswith("terrain.") else run.set_out
    return Choice(run.context.say("route.unbar", what=need.word), partial(go, need.place))


def _label(run: RunState, way: WayOn) -> str:
    if not way.route:
        return sentence(run.context.say(f"{way.stairs}.name"))
    return run.context.say("route.choice", stairs=way.stairs, zone=f"zone.{way.route.zone}")


class StairsQuestion(Dialog):
    """A question under the signs of some stairs, and a warning if they are barred."""

    def __init__(
        self, run: RunState, title: str, choices: Sequence[Choice], ways: Sequence[WayOn]
    ) -> None:
        super().__init__(run.context, title, choices)
        self._view = run.view
        self._signs = tuple(self._sign(one, one.route) for one in ways if one.route)
        if barred := why_barred(run.context.say, run.view):
            self._signs = Paragraph(((Text(barred, "bad"),),)), *self._signs
        self._is_wide = any(is_signed(one.route) for one in ways)

    def _sign(self, way: WayOn, route: Route) -> Paragraph:
        say, zone = self.context.say, f"zone.{route.zone}"
        heading = [Text(say(f"{zone}.name"), "accent", strong=True)]
        if description := about(say, zone):
            heading.append(Text(f": {description}"))
        lines = [tuple(heading), *sign_in_full(say, route)]
        if isinstance(way.place, Mark):
            where = mark_bearing(say, self._view, way.place)
            lines.append((Text(say("route.unseen", where=where), "faint"),))
        return Paragraph(tuple(lines))

    def describe(self) -> Menu:
        return replace(super().describe(), above=self._signs, wide=self._is_wide)
