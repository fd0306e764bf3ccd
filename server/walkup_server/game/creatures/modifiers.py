"""What a creature's modifiers add up to, for an action or for its preview."""

from typing import NamedTuple

from walkup_server.content.schema.triggers import Activity, Modifier
from walkup_server.game.creatures.conditions import holds
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact, Triggered, subject_of
from walkup_server.game.model.scene import Scene

_LEAST_TIME, _MOST_TIME = 10, 1000


class Change(NamedTuple):
    aim: int = 0
    damage: int = 0
    time: int = 100
    """A percentage of what the action would take."""


_NO_CHANGE = Change()


def change_to(
    scene: Scene, owner: Entity, activity: Activity, other: Entity | None = None
) -> Change:
    """Points add up and times multiply. No action becomes free."""
    if activity not in scene.pack.modified or not scene.totals(owner).modifiers:
        return _NO_CHANGE
    aim, damage, time = _NO_CHANGE
    for _, modifier in _in_force(scene, owner, activity, other):
        aim, damage = aim + modifier.aim, damage + modifier.damage
        time = max(_LEAST_TIME, min(_MOST_TIME, time * modifier.time // 100))
    return Change(aim, damage, time)


def change_to_shot(scene: Scene, shooter: Entity, target: Entity) -> Change:
    """By the modifiers of both sides. Only the shooter's own change its time."""
    own, theirs = (
        change_to(scene, shooter, "shot", target),
        change_to(scene, target, "shot_at", shooter),
    )
    if theirs is _NO_CHANGE:
        return own
    return Change(own.aim + theirs.aim, own.damage + theirs.damage, own.time)


def modifiers_at_work(
    scene: Scene, owner: Entity, activity: Activity, other: Entity | None = None
) -> list[Fact]:
    """The news of a player's modifiers that apply to an action, but for those that always do."""
    if owner.seat is None or activity not in scene.pack.modified:
        return []
    in_force = _in_force(scene, owner, activity, other)
    sources = dict.fromkeys(source for source, one in in_force if one.when or one.other)
    return [Triggered(subject_of(owner), source) for source in sources]


def _in_force(
    scene: Scene, owner: Entity, activity: Activity, other: Entity | None
) -> list[tuple[str, Modifier]]:
    return [
        (source, modifier)
        for source, modifier in scene.totals(owner).modifiers
        if modifier.on == activity
        and scene.is_in_use(owner, source)
        and holds(scene, modifier, owner, other)
    ]
