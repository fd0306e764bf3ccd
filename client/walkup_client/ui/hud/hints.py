"""Which keys are worth showing on the play screen just now."""

from collections.abc import Iterable, Iterator

from walkup_client.ui.cells.canvas import BOLD, Span
from walkup_client.ui.cells.palette import BLUE, GOOD
from walkup_client.ui.hud.surroundings import SURVEYS
from walkup_client.ui.hud.teammates import waiting_notice
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.state.within_reach import remedy, to_use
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


def last_line(outlook: RunState, *, spoken: bool) -> tuple[Iterable[tuple[str, str]], Span | None]:
    """The keys, and the words that lead them."""
    view, say = outlook.view, outlook.context.say
    if view.summary:
        return [("confirm", "go_on")], Span(say(f"ending.{view.summary.outcome}"), BLUE, BOLD)
    if view.watching:
        word = "watch.away" if outlook.context.remote.audience.player_away else "watch.now"
        name = say(f"seat.{view.crew.seat}.name") if view.teammates() and view.crew else view.player
        seats = [("swap", "next_seat")] * bool(view.teammates())
        return [*seats, *_WATCHING], Span(say(word, player=name), BLUE, BOLD)
    if lead := waiting_notice(outlook):
        on_foot = view.state in ("awaited", "waiting", "follow", "hold")
        usual = situation(outlook) if on_foot else _IN_A_PARTY
        return [("confirm", "go_on")] if view.state == "mayday" else usual, lead
    advice = tip(outlook)
    if spoken:
        keys = [("help", "help"), *((one, one) for one in SURVEYS)]
        return keys, Span(say(advice)) if advice else None
    if view.order:
        return [], Span(say("tip.order"), BLUE)
    return situation(outlook), Span(say(advice), GOOD) if advice else None


def tip(outlook: RunState) -> str:
    """The word for a sentence of advice, until the player has done the thing once."""
    view, target = outlook.view, outlook.target
    if view.vitals.offer:
        return "tip.perk"
    if view.tally.lesson:
        return f"lesson.{view.tally.lesson}.goal"
    if view.crew:
        return ""
    if target:
        return "tip.takedown" if not view.tally.kills and view.can_take_down(target) else ""
    in_sight = any(has(view.sight, cell(*one.at)) for one in view.having_role("hostage"))
    return "tip.hostage" if in_sight and not view.tally.rescued else ""


def situation(outlook: RunState) -> Iterator[tuple[str, str]]:
    """The most pressing first, since the last may not fit."""
    view, fighting = outlook.view, outlook.target is not None
    held = view.kit.worn.get(view.kit.in_hand)
    gun = view.gun
    yield from [("abilities", "choose")] * bool(view.vitals.offer)
    yield "help", "help"
    if remedy(view) is not None:
        yield "pack", "heal"
    way, task = view.terrain(view.here).stairs, view.tally.task
    if way and not (way == view.place.onward and task and task.bars):
        yield way, f"go_{way}"
    if view.underfoot():
        yield "pick_up", "pick_up"
    for _, action in list(to_use(outlook.context.say, view))[:1]:
        letting_go = isinstance(action, Drag) and view.vitals.dragging
        yield "use", "let_go" if letting_go else _USES.get(type(action), "use")
    if held and gun:
        if fighting and held.count:
            yield from [("fire", "fire"), ("next", "target"), ("aim", "aim")]
        if held.count < gun.magazine and view.kit.ammo.get(gun.ammo):
            yield "reload", "reload"
    if (
        fighting
        and sum(bool(view.catalogue.kinds[one.kind].gun) for one in view.kit.worn.values()) > 1
    ):
        yield "swap", "swap"
    if view.vitals.crouched or fighting:
        yield "crouch", "stand" if view.vitals.crouched else "crouch"
    if view.vitals.sprinting or fighting:
        yield "sprint", "walk" if view.vitals.sprinting else "sprint"
    if fighting and any(view.catalogue.perks[one].stamina for one in view.vitals.perks):
        yield "abilities", "abilities"
    if fighting and view.kit.pack:
        yield "throw", "throw"
    if view.crew:
        yield from [("follow", "follow")] * (not view.order and bool(view.teammates()))
        yield from [("party", "party"), ("chat", "chat")]
    elif outlook.context.remote.audience.watchers:
        yield from [("chat", "chat"), ("audience", "audience")]
    if not fighting:
        yield "explore", "explore"
        if view.way_on() is not None and not way:
            yield view.place.onward, "to_stairs"
    yield from [("look", "look"), ("pack", "pack"), ("map", "map"), ("back", "menu")]
