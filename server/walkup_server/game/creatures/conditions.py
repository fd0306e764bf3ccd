"""Whether the conditions of a trigger or a modifier hold.

But for `hunted`, which no modifier may use, each asks only what shows on a creature or its tile,
so no preview can give away a secret.
"""

from collections.abc import Callable, Iterable

from walkup_server.content.schema.triggers import NOT, Condition, Conditional
from walkup_server.game.creatures.cover import is_flanked
from walkup_server.game.creatures.dodging import dodge_at
from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.floor import WET
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.enemy_awareness import sees
from walkup_server.game.senses.light import darkness
from walkup_server.game.senses.player_vision import view_of
from walkup_shared.geometry.grid import STEPS, Mask, distance, has, steps_between

_TIRED, _CLOSE, _FAR = 3, 2, 5
_Test = Callable[[Scene, Entity, Entity | None], object]

_TESTS: dict[Condition, _Test] = {
    "crouched": lambda scene, one, other: one.body.crouched,
    "sprinting": lambda scene, one, other: one.body.sprinting,
    "aimed": lambda scene, one, other: one.body.aimed,
    "wounded": lambda scene, one, other: 2 * one.body.health <= one.body.max_health,
    "beside_cover": lambda scene, one, other: _is_beside_cover(scene, one, other),
    "in_dark": lambda scene, one, other: has(darkness(scene), one.at),
    "in_water": lambda scene, one, other: has(scene.layer(WET), one.at),
    "last_round": lambda scene, one, other: one.gear.gun and one.gear.gun.count == 1,
    "alert": lambda scene, one, other: not one.mind or one.mind.state is ALERT,
    "machine": lambda scene, one, other: scene.has_trait(one, "machine"),
    "flanked": lambda scene, one, other: other and _is_flanked(scene, one, other),
    "moving": lambda scene, one, other: dodge_at(one, scene.floor.ticks),
    "tired": lambda scene, one, other: scene.stat(one, "stamina") - one.body.fatigue <= _TIRED,
    "empty": lambda scene, one, other: one.gear.gun and not one.gear.gun.count,
    "unseen": lambda scene, one, other: not any(sees(scene, foe, one) for foe in scene.enemies()),
    "hunted": lambda scene, one, other: any(_hunts(foe, one) for foe in scene.enemies()),
    "leader": lambda scene, one, other: _leads(scene, one),
    "close": lambda scene, one, other: other and distance(one.at, other.at) <= _CLOSE,
    "far": lambda scene, one, other: other and distance(one.at, other.at) >= _FAR,
    "adjacent": lambda scene, one, other: other and steps_between(one.at, other.at) == 1,
}
_BY_NAME: dict[str, _Test] = {str(name): test for name, test in _TESTS.items()}


def holds(scene: Scene, record: Conditional, owner: Entity, other: Entity | None) -> bool:
    if record.other and not (other and all_hold(scene, record.other, other, owner)):
        return False
    return all_hold(scene, record.when, owner, other)


def all_hold(scene: Scene, conditions: Iterable[str], one: Entity, other: Entity | None) -> bool:
    for condition in conditions:
        name = condition.removeprefix(NOT)
        found = _BY_NAME[name](scene, one, other) if name in _BY_NAME else name in one.body.effects
        if bool(found) != (name == condition):
            return False
    return True


def _hunts(enemy: Entity, player: Entity) -> bool:
    return enemy.enemy_mind.state is ALERT and enemy.enemy_mind.quarry == player.id


def _leads(scene: Scene, one: Entity) -> bool:
    return any(squad.leader == one.id and len(squad.members) > 1 for squad in scene.floor.squads)


def _is_beside_cover(scene: Scene, one: Entity, other: Entity | None) -> bool:
    beside = [one.at + step for step in STEPS.values() if scene.tile(one.at + step).cover]
    known = _known(scene, one, other) if beside else 0
    return any(has(known, at) for at in beside)


def _is_flanked(scene: Scene, one: Entity, other: Entity) -> bool:
    return is_flanked(scene, one, other.at, _known(scene, one, other))


def _known(scene: Scene, one: Entity, other: Entity | None) -> Mask:
    """The tiles that count: in an exchange with a player, only those that the player can see."""
    seat = scene.seat(one) or (other and scene.seat(other))
    return view_of(scene, scene.character(seat)) if seat and other else scene.bounds
