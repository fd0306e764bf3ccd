"""Whether the conditions of a trigger or a modifier hold.

Each asks only what shows on a creature or its tile, so no preview can give away a secret.
"""

from collections.abc import Callable, Iterable

from walkup_server.content.schema.triggers import NOT, Condition, Conditional
from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.floor import WET
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.light import darkness
from walkup_server.game.senses.player_vision import view_of
from walkup_shared.geometry.grid import STEPS, has, steps_between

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
    "adjacent": lambda scene, one, other: other and steps_between(one.at, other.at) == 1,
}
_BY_NAME: dict[str, _Test] = {str(name): test for name, test in _TESTS.items()}


def holds(scene: Scene, record: Conditional, owner: Entity, other: Entity | None) -> bool:
    if record.other and not (other and _all_hold(scene, record.other, other, owner)):
        return False
    return _all_hold(scene, record.when, owner, other)


def _all_hold(scene: Scene, conditions: Iterable[str], one: Entity, other: Entity | None) -> bool:
    for condition in conditions:
        name = condition.removeprefix(NOT)
        found = _BY_NAME[name](scene, one, other) if name in _BY_NAME else name in one.body.effects
        if bool(found) != (name == condition):
            return False
    return True


def _is_beside_cover(scene: Scene, one: Entity, other: Entity | None) -> bool:
    """Of an enemy in an exchange, only cover that the player can see counts."""
    beside = [one.at + step for step in STEPS.values() if scene.tile(one.at + step).cover]
    if beside and one.mind and other and other.seat is not None:
        seen = view_of(scene, other)
        return any(has(seen, at) for at in beside)
    return bool(beside)
