"""Which keys are worth showing on the play screen just now."""

from collections.abc import Iterator

from walkup_client.ui.nearby import remedy, to_use
from walkup_client.ui.outlook import Outlook
from walkup_protocol.actions import Drag, Press, UseHere
from walkup_shared.grid import cell, has

_USES: dict[type, str] = {UseHere: "use_here", Press: "press", Drag: "drag"}


def tip(outlook: Outlook) -> str:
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


def situation(outlook: Outlook) -> Iterator[tuple[str, str]]:
    """The most pressing first, since the last may not fit."""
    view, fighting = outlook.view, outlook.target is not None
    held = view.kit.worn.get(view.kit.in_hand)
    gun = view.gun
    yield from [("abilities", "choose")] * bool(view.vitals.offer)
    yield "help", "help"
    if remedy(view) is not None:
        yield "pack", "heal"
    if way := view.terrain(view.here).stairs:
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
