"""What is in view, in words: enemies, exits and items with their bearings, and the player."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from walkup_client.ui.hud.mark_words import mark_bearing, mark_gist, mark_name
from walkup_client.ui.hud.outlook import describe_outlook
from walkup_client.ui.hud.sidebar import notices, states
from walkup_client.ui.state.clock import time_in_words
from walkup_client.ui.state.explanations import activity
from walkup_client.ui.state.marks import PEOPLE
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.state.threats import chance_of_a_hit, intent_details, is_under_attack, landing
from walkup_client.ui.state.ways_on import route_at, sign_in_brief
from walkup_shared.geometry.grid import STEPS, Cell, Point, cell, cells, has, offset, steps_between
from walkup_shared.geometry.sight import RADIUS

_MOST = 12


def survey(run: RunState, intent: str) -> None:
    run.log.age()
    for line in list(SURVEYS[intent](run)) or [run.context.say(f"survey.no_{intent}")]:
        run.log.add(line)


def in_words(run: RunState, cursor: Point | None) -> tuple[str, ...]:
    """What goes without saying on a map: that the player walks, and where they or a cursor are."""
    say, view = run.context.say, run.view
    lines = [] if view.vitals.crouched or view.vitals.sprinting else [say("survey.walking")]
    if cursor:
        lines.append(_bearing(run, cell(*cursor)))
    elif not view.order:
        ground = f"terrain.{view.terrain(view.here).id}"
        lines.append(say("survey.place", ground=ground, x=view.at[0], y=view.at[1]))
        lines += _intents(run)
    return tuple(lines)


def _intents(run: RunState) -> Iterator[str]:
    say, view = run.context.say, run.view
    for enemy in [one for one in run.enemies() if one.intent]:
        facts = say("facts.joint").join([activity(say, view, enemy), *intent_details(say, enemy)])
        yield say("survey.thing", what=say(f"kind.{enemy.kind}.name"), where=facts)
    if is_under_attack(view):
        steps = [way for way in STEPS if landing(view, way)]
        odds = [f"{say(f'compass.{way}')} {chance_of_a_hit(view, way)}%" for way in steps]
        ways = say("facts.joint").join(odds)
        yield say("survey.step_odds", chance=chance_of_a_hit(view, None), ways=ways)


def _bearing(run: RunState, at: Cell) -> str:
    say, (dx, dy) = run.context.say, offset(run.view.here, at)
    legs = [(abs(dy), "s" if dy > 0 else "n"), (abs(dx), "e" if dx > 0 else "w")]
    parts = [say("survey.leg", count=n, way=say(f"compass.{way}")) for n, way in legs if n]
    return " ".join(parts) or say("survey.here")


def _listed(run: RunState, things: Iterable[tuple[Cell, str]]) -> Iterator[str]:
    here = run.view.here
    for at, name in sorted(things, key=lambda one: steps_between(here, one[0]))[:_MOST]:
        yield run.context.say("survey.thing", what=name, where=_bearing(run, at))


def _marked(run: RunState, wanted: Callable[[str], bool]) -> Iterator[str]:
    """The marks of some sorts, nearest first."""
    say, view = run.context.say, run.view
    marks = [one for one in view.marks if wanted(one.sort)]
    for mark in sorted(marks, key=lambda one: steps_between(view.here, cell(*one.at)))[:_MOST]:
        line = say("marks.listed", what=mark_name(say, mark), where=mark_bearing(say, view, mark))
        yield f"{line} {mark_gist(say, view, mark)}".strip()


def _enemies(run: RunState) -> Iterator[str]:
    say, view = run.context.say, run.view
    for enemy in run.enemies():
        watching = enemy.cone and has(enemy.cone.mask(), view.here)
        facts = [
            _bearing(run, cell(*enemy.at)),
            activity(say, view, enemy),
            *intent_details(say, enemy),
            say("survey.sees_you" if watching else "survey.sees_not"),
            say("facts.health", count=enemy.health, most=view.kind(enemy).health),
            *([say("survey.odds", chance=enemy.odds.chance)] if enemy.odds else []),
        ]
        name = say(f"kind.{enemy.kind}.name")
        yield say("survey.thing", what=name, where=say("facts.joint").join(facts))
    if marked := list(_marked(run, PEOPLE.__contains__)):
        yield from [] if run.enemies() else [say("survey.no_list_enemies")]
        yield from marked


def _exits(run: RunState) -> Iterator[str]:
    """Doors in sight, any stairs that are known, and how far the floor is clear each way."""
    say, view = run.context.say, run.view
    doors = [at for at in cells(view.sight) if view.terrain(at).opens or view.terrain(at).closes]
    stairs = [at for at in range(len(view.tiles)) if view.terrain(at).stairs]
    for at in sorted(stairs, key=lambda at: steps_between(view.here, at)):
        (line,) = _listed(run, [(at, say(f"terrain.{view.terrain(at).id}.name"))])
        yield f"{line} {sign_in_brief(say, route)}" if (route := route_at(view, at)) else line
    yield from _marked(run, lambda sort: sort == "stairs")
    yield from _listed(run, ((at, say(f"terrain.{view.terrain(at).id}.name")) for at in doors))
    legs = []
    for way, step in STEPS.items():
        ahead = (view.terrain(view.here + step * n) for n in range(1, RADIUS + 1))
        if clear := len(list(takewhile(lambda tile: tile.walkable, ahead))):
            legs.append(say("survey.leg", count=clear, way=say(f"compass.{way}")))
    if legs:
        yield say("survey.clear", ways=say("facts.joint").join(legs))


def _items(run: RunState) -> Iterator[str]:
    say, view = run.context.say, run.view
    things = [
        (cell(*one.at), say(f"kind.{one.kind}.name"))
        for role in ("hostage", "item", "device", "container")
        for one in view.having_role(role)
        if has(view.sight, cell(*one.at))
    ]
    for name, mask in view.layers.items():
        if name in view.catalogue.layers and view.catalogue.layers[name].hazard:
            nearest = min(cells(mask), key=lambda at: steps_between(view.here, at))
            things.append((nearest, say(f"layer.{name}.name")))
    yield from _listed(run, things)
    yield from _marked(run, lambda sort: sort not in (*PEOPLE, "stairs"))


def _status(run: RunState) -> Iterator[str]:
    say, view = run.context.say, run.view
    vitals, gun = view.vitals, view.gun
    facts = [
        say("facts.health", count=vitals.health, most=vitals.max_health),
        say("survey.figures", stamina=vitals.stamina, heat=view.tally.heat, turn=view.turn),
    ]
    if gun:
        held, spare = view.kit.worn[view.kit.in_hand], view.kit.ammo.get(gun.ammo, 0)
        facts.append(say("survey.gun", gun=f"kind.{held.kind}", count=held.count, spare=spare))
    facts += [one.text for one in (*states(run), *notices(run))]
    yield say("facts.joint").join(facts) + "."
    yield from _outlook(run)
    mates = [one for one in view.teammates() if one.floor == view.place.floor]
    yield from _listed(run, ((cell(*one.at), say(f"seat.{one.seat}.name")) for one in mates))


def _outlook(run: RunState) -> Iterator[str]:
    say, tally, joint = run.context.say, run.view.tally, run.context.say("facts.joint")
    if tally.clock:
        yield time_in_words(say, tally.clock.minutes).text + "."
    if outlook := describe_outlook(say, run.view):
        if outlook.heat:
            yield f"{outlook.heat.name}: {10 * tally.heat_tenths}%{joint}{outlook.brings}."
        for heading, names in ("climb.in_force", outlook.rules), ("favours.title", outlook.favours):
            if names:
                yield say("survey.thing", what=say(heading), where=joint.join(names))


SURVEYS: dict[str, Callable[[RunState], Iterator[str]]] = {
    "list_enemies": _enemies,
    "list_exits": _exits,
    "list_items": _items,
    "list_status": _status,
}
