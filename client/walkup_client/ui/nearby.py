"""What can be picked up or used from where the player stands."""

from collections.abc import Iterator
from typing import TypeAlias

from walkup_protocol.actions import Action, Drag, Interact, PickUp, Poise, UseHere
from walkup_protocol.mirror import Mirror
from walkup_shared.grid import STEPS, point
from walkup_shared.words import Words, sentence

Option: TypeAlias = tuple[str, Action]


def to_pick_up(say: Words, view: Mirror) -> list[Option]:
    return [(sentence(say(f"kind.{one.kind}.name")), PickUp(one.id)) for one in view.underfoot()]


def remedy(view: Mirror) -> int | None:
    """When health is low, the place in the pack of whatever heals most."""
    benefits = [view.catalogue.kinds[one.kind].benefit for one in view.kit.pack]
    doses = [(one.heal, -at) for at, one in enumerate(benefits) if one and one.heal]
    return -max(doses)[1] if doses and 3 * view.vitals.health <= view.vitals.max_health else None


def to_use(say: Words, view: Mirror) -> Iterator[Option]:
    hostages = {one.at: one for one in view.having_role("hostage")}
    for way, step in STEPS.items():
        if hostage := hostages.get(point(view.here + step)):
            yield say("use.untie", who=f"kind.{hostage.kind}"), Interact(way)
    yield from _teamwork(say, view)
    for item in view.underfoot():
        if not (kind := view.kind(item)).ammo:
            verb = "equip" if kind.slot else "consume"
            yield say(f"use.{verb}", item=f"kind.{item.kind}"), UseHere(item.id)
    for way, step in STEPS.items():
        tile = view.terrain(view.here + step)
        if tile.opens or tile.closes:
            verb = "open" if tile.opens else "close"
            yield say(f"use.{verb}", way=say(f"compass.{way}")), Interact(way)


def _teamwork(say: Words, view: Mirror) -> Iterator[Option]:
    mates = [one for one in view.teammates() if one.floor == view.place.floor]
    for way, step in STEPS.items() if mates else ():
        at = point(view.here + step)
        for mate in [one for one in mates if one.at == at and one.state == "down"]:
            yield say("use.revive", who=f"seat.{mate.seat}"), Interact(way)
            yield (
                say(
                    "use.let_go" if view.crew and view.crew.dragging else "use.drag",
                    who=f"seat.{mate.seat}",
                ),
                Drag(),
            )
        for enemy in [
            one for one in view.having_role("enemy") if one.at == at and one.state != "alert"
        ]:
            yield say("use.poise", who=f"kind.{enemy.kind}"), Poise(way)
