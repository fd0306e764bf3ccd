"""What can be picked up or used from where the player stands."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from walkup_protocol.actions import (
    Action,
    Drag,
    Flip,
    Interact,
    PickUp,
    Poise,
    Press,
    Push,
    UseHere,
    Vault,
)
from walkup_protocol.catalogue import Kind
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.grid import STEPS, Direction, bearing, cell, cells, grown, has, point
from walkup_shared.language.templates import Words, sentence

Option: TypeAlias = tuple[str, Action]


def to_pick_up(say: Words, view: Mirror) -> list[Option]:
    return [(sentence(say(f"kind.{one.kind}.name")), PickUp(one.id)) for one in view.underfoot()]


def verb(kind: Kind) -> str:
    """What using an item means."""
    if kind.slot or kind.benefit:
        return "equip" if kind.slot else "consume"
    return "set" if "sets" in kind.traits else "fit" if "fits" in kind.traits else "throw"


def to_decide(view: Mirror) -> Iterator[str]:
    """The words for the neighbouring things and tiles that exploring leaves to the player."""
    for one in (*view.having_role("hostage"), *view.having_role("container")):
        kind = view.kind(one)
        is_reserved = kind.role == "hostage" or kind.key or {"refuge", "one_of"} & {*kind.traits}
        if is_reserved and has(grown(1 << view.here), cell(*one.at)):
            yield f"kind.{one.kind}"
    task = view.tally.task
    for tile in (view.terrain(view.here + step) for step in STEPS.values()):
        if tile.lock in view.kit.keys or (task and tile.id == task.terrain):
            yield f"terrain.{tile.id}"


def with_furniture(say: Words, view: Mirror, ways: Iterable[Direction]) -> Iterator[Option]:
    for way in ways:
        tile, far = view.terrain(view.here + STEPS[way]), view.terrain(view.here + 2 * STEPS[way])
        options: list[tuple[str, bool, Action]] = [
            ("vault", tile.cover and far.walkable, Vault(way)),
            ("flip", "flips" in tile.traits, Flip(way)),
            ("push", "pushes" in tile.traits and far.walkable, Push(way)),
        ]
        for name, possible, action in options:
            if possible:
                yield (
                    say(f"use.{name}", what=f"terrain.{tile.id}", way=say(f"compass.{way}")),
                    action,
                )


def to_use(say: Words, view: Mirror) -> Iterator[Option]:
    hostages = {one.at: one for one in view.having_role("hostage")}
    for way, step in STEPS.items() if hostages else ():
        if hostage := hostages.get(point(view.here + step)):
            yield say("use.untie", who=f"kind.{hostage.kind}"), Interact(way)
    yield from _teamwork(say, view) if view.crew else ()
    if "bleeding" in view.vitals.effects:
        yield say("use.press"), Press()
    for item in view.underfoot():
        if (use := verb(view.kind(item))) != "throw":
            yield say(f"use.{use}", item=f"kind.{item.kind}"), UseHere(item.id)
    yield from _things(say, view)
    here = view.here
    for way, step in STEPS.items():
        tile = view.terrain(here + step)
        if tile.opens or tile.closes:
            use = "open" if tile.opens else "close"
            yield say(f"use.{use}", way=say(f"compass.{way}")), Interact(way)
        elif "switches" in tile.traits:
            yield sentence(say(f"terrain.{tile.id}.switch")), Interact(way)


def _things(say: Words, view: Mirror) -> Iterator[Option]:
    x, y = view.at
    near = [
        one for one in view.entities.values() if -2 < one.at[0] - x < 2 and -2 < one.at[1] - y < 2
    ]
    for thing in [one for one in near if one.at != view.at]:
        kind, way = view.kind(thing), bearing(view.here, cell(*thing.at))
        if kind.role == "container" or "disarms" in kind.traits:
            yield say(f"use.{kind.role}", what=f"kind.{thing.kind}"), Interact(way)
    for body in [one for one in near if "drags" in view.kind(one).traits][:1]:
        around = grown(1 << view.here | 1 << cell(*body.at))
        stows = any("hideout" in view.terrain(at).traits for at in cells(around))
        use = "drag" if not view.vitals.dragging else "stow" if stows else "let_go"
        yield say(f"use.{use}", who=f"kind.{body.kind}"), Drag()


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
