"""Tactics with a gun or a fist."""

from walkup_server.game.actions import melee, shooting
from walkup_server.game.creatures.effects import is_pinned
from walkup_server.game.enemies.tactics import positioning
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.outcomes import Done, Outcome
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import distance

_WORTH_A_SHOT = 15


def reload(scene: Scene, enemy: Entity, foe: Entity | None) -> Outcome | None:
    """Reload when empty, or half empty with nobody in sight. Behind cover, keep down meanwhile."""
    held, gun = enemy.gear.gun, shooting.gun_of(scene, enemy)
    if not (held and gun) or 2 * held.count > (0 if foe else gun.magazine):
        return None
    enemy.body.crouched = foe is not None and positioning.is_sheltered(scene, enemy.at, foe.at)
    return shooting.reload(scene, enemy)


def take_aim(scene: Scene, enemy: Entity, foe: Entity | None) -> Outcome | None:
    return shooting.aim(scene, enemy) if foe else None


def shoot(scene: Scene, enemy: Entity, foe: Entity | None) -> Outcome | None:
    gun = shooting.gun_of(scene, enemy)
    if not foe or not gun:
        return None
    hopeless = shooting.odds(scene, enemy, gun, foe).chance < _WORTH_A_SHOT
    free = not (enemy.body.aimed or scene.has_trait(enemy, "captor"))
    if hopeless and free and (closer := positioning.chase(scene, enemy, foe)):
        return closer
    return shooting.fire(scene, enemy, foe)


def suppress(scene: Scene, enemy: Entity, foe: Entity | None) -> Outcome | None:
    """Keep a foe's head down behind their cover, for a friend to make use of."""
    gun = shooting.gun_of(scene, enemy)
    if not (foe and gun) or is_pinned(scene, foe) or not positioning.friends(scene, enemy):
        return None
    sheltered = positioning.is_sheltered(scene, foe.at, enemy.at)
    return shooting.fire(scene, enemy, foe, pinning=True) if sheltered else None


def strike(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    return melee.strike(scene, enemy, foe) if foe and distance(enemy.at, foe.at) == 1 else None
