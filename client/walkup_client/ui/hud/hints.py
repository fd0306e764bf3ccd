"""Which keys are worth showing on the play screen just now."""

from collections.abc import Iterable, Iterator
from itertools import islice

from walkup_client.ui.descriptions.hud import Footer
from walkup_client.ui.descriptions.text import Text
from walkup_client.ui.hud.surroundings import SURVEYS
from walkup_client.ui.hud.teammates import waiting_notice
from walkup_client.ui.state.doses import urgent_dose
from walkup_client.ui.state.explanations import works_by_itself
from walkup_client.ui.state.marks import destinations
from walkup_client.ui.state.objective import switches
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.state.within_reach import to_use
from walkup_protocol.actions import Drag, Press, UseHere
from walkup_shared.geometry.grid import cell, has

_USES: dict[type, str] = {UseHere: "use_here", Press: "press", Drag: "drag"}
_WATCHING = [
    ("next", "next_run"),
    ("chat", "chat"),
    ("look", "look"),
    ("pack", "pack"),
    ("map", "map"),
    ("back", "menu"),
]
_IN_A_PARTY = [("party", "party"), ("chat", "chat"), ("look", "look")]


def play_footer(run: RunState) -> Footer:
    hints, lead = _hints_and_lead(run)
    return Footer(run.context.hints(dict.fromkeys(hints)), lead)


def _hints_and_lead(run: RunState) -> tuple[Iterable[tuple[str, str]], Text | None]:
    view, say = run.view, run.context.say
    if view.summary:
        return [("confirm", "go_on")], Text(
            say(f"ending.{view.summary.outcome}"), "notice", strong=True
        )
    if view.watching:
        word = "watch.away" if run.context.remote.audience.player_away else "watch.now"
        name = say(f"seat.{view.crew.seat}.name") if view.teammates() and view.crew else view.player
        seats = [("swap", "next_seat")] if view.teammates() else []
        return [*seats, *_WATCHING], Text(say(word, player=name), "notice", strong=True)
    if lead := waiting_notice(run):
        on_foot = view.state in ("awaited", "waiting", "follow", "hold")
        usual = situation(run) if on_foot else _IN_A_PARTY
        return [("confirm", "go_on")] if view.state == "mayday" else usual, lead
    advice = tip(run)
    if run.context.style.spoken:
        keys = [("help", "help"), *((one, one) for one in SURVEYS)]
        return keys, Text(say(advice)) if advice else None
    if view.order:
        return [], Text(say("tip.wait" if view.order == "wait" else "tip.order"), "notice")
    return situation(run), Text(say(advice), "good") if advice else None


def tip(run: RunState) -> str:
    """The word for a sentence of advice, until the player has done the thing once."""
    view, target = run.view, run.target
    if view.vitals.offer:
        return "tip.perk"
    if view.tally.lesson:
        stage = "done" if not target else "fight" if target.state == "alert" else "goal"
        word = f"lesson.{view.tally.lesson}.{stage}"
        return word if word in run.context.say else f"lesson.{view.tally.lesson}.goal"
    if view.crew:
        return ""
    if target:
        return "tip.takedown" if not view.tally.kills and view.can_take_down(target) else ""
    in_sight = any(has(view.sight, cell(*one.at)) for one in view.having_role("hostage"))
    return "tip.hostage" if in_sight and not view.tally.rescued else ""


def situation(run: RunState) -> Iterator[tuple[str, str]]:
    """The keys that suit the moment, the most pressing first, since the last may not fit."""
    view, fighting = run.view, run.target is not None
    held = view.kit.worn.get(view.kit.in_hand)
    gun, target_is_alert = view.gun, run.target is not None and run.target.state == "alert"
    if view.vitals.offer:
        yield "abilities", "choose"
    if view.tally.lesson and target_is_alert:
        yield from [("fire", "fire"), ("sprint", "walk" if view.vitals.sprinting else "sprint")]
    if not target_is_alert and run.itinerary.destination(view) is not None:
        yield "confirm", "keep_going"
    yield "help", "help"
    if urgent_dose(view) is not None:
        yield "heal", "heal"
    way, task = view.terrain(view.here).stairs, view.tally.task
    if way and not (way == view.place.onward and task and task.bars):
        yield way, f"go_{way}"
    if view.underfoot():
        yield "pick_up", "pick_up"
    for _, action in islice(to_use(run.context.say, view), 1):
        letting_go = isinstance(action, Drag) and view.vitals.dragging
        yield "use", "let_go" if letting_go else _USES.get(type(action), "use")
    if held and gun:
        if fighting and held.count:
            yield from [("fire", "fire"), ("next", "target"), ("aim", "aim")]
        if held.count < gun.magazine and view.kit.ammo.get(gun.ammo):
            yield "reload", "reload"
    can_call = not all(works_by_itself(view, one) for one in view.vitals.favours)
    if fighting and can_call:
        yield "favours", "favours"
    if (
        fighting
        and sum(bool(view.catalogue.kinds[one.kind].gun) for one in view.kit.worn.values()) > 1
    ):
        yield "swap", "swap"
    if fighting and all(one.state != "alert" for one in run.enemies()):
        yield "rest", "rest"
    if view.vitals.crouched or fighting:
        yield "crouch", "stand" if view.vitals.crouched else "crouch"
    if view.vitals.sprinting or fighting:
        yield "sprint", "walk" if view.vitals.sprinting else "sprint"
    if fighting and any(view.catalogue.perks[one].stamina for one in view.vitals.perks):
        yield "abilities", "abilities"
    if fighting and view.kit.pack:
        yield "throw", "throw"
    if view.crew:
        if view.teammates() and not view.order:
            yield "follow", "follow"
        yield from [("party", "party"), ("chat", "chat")]
    elif run.context.remote.audience.watchers:
        yield from [("chat", "chat"), ("audience", "audience")]
    if not fighting:
        yield from _roaming(run)
    if can_call:
        yield "favours", "favours"
    yield from [("look", "look"), ("pack", "pack"), ("map", "map"), ("back", "menu")]
    if view.vitals.favours:
        yield "favours", "favours"
    if view.climb:
        yield "climb", "climb"


def _roaming(run: RunState) -> Iterator[tuple[str, str]]:
    view, marks = run.view, destinations(run.view)
    if marks:
        yield "finds", "finds"
    yield "explore", "explore"
    knows_a_way = view.way_on() is not None or any(one.sort == "stairs" for one in marks)
    if knows_a_way and view.place.onward and view.terrain(view.here).stairs != view.place.onward:
        yield view.place.onward, "to_stairs"
    things = view.having_role("item") or view.having_role("container")
    if things or switches(view) or run.itinerary.chosen_way(view):
        yield "finds", "finds"
