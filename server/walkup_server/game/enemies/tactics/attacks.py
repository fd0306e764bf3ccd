"""Tactics with a gun or a fist."""

from msgspec.structs import replace

from walkup_server.engine.energy import READY
from walkup_server.game.actions import melee, shooting
from walkup_server.game.actions.odds import odds
from walkup_server.game.creatures.cover import is_sheltered
from walkup_server.game.creatures.effects import is_pinned
from walkup_server.game.enemies.navigation import way_to
from walkup_server.game.enemies.tactics import positioning
from walkup_server.game.enemies.tactics.plans import Plan, actions_within, going, next_turn_in
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.fighting import Act
from walkup_server.game.model.outcomes import Outcome
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import distance

_WORTH_A_SHOT = 15


def reload(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Reload when empty, or half empty with nobody in sight. Behind cover, keep down meanwhile."""
    held, gun = enemy.gear.gun, shooting.gun_of(scene, enemy)
    if not (held and gun) or 2 * held.count > (0 if foe else gun.magazine):
        return None

    def do() -> Outcome:
        enemy.body.crouched = foe is not None and is_sheltered(scene, enemy.at, foe.at)
        return shooting.reload(scene, enemy)

    return Plan(Act.RELOAD, do)


def take_aim(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    if not (foe and enemy.gear.gun) or enemy.body.aimed or is_pinned(scene, enemy):
        return None
    return Plan(Act.AIM, lambda: shooting.aim(scene, enemy))


def shoot(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Fire, or get closer if that is hopeless. Once it has shown that it will fire, it does."""
    gun, intent = shooting.gun_of(scene, enemy), enemy.enemy_mind.intent
    if not foe or not gun:
        return None
    shot = odds(scene, enemy, gun, foe)
    is_bound = enemy.body.aimed or (intent and intent.act is Act.SHOOT)
    is_free = not (is_bound or scene.has_trait(enemy, "captor"))
    is_hopeless = shot.chance + shot.dodge < _WORTH_A_SHOT
    if is_hopeless and is_free and (closer := positioning.chase(scene, enemy, foe)):
        return closer
    return firing(scene, enemy, foe)


def suppress(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Keep a foe's head down behind their cover, for a friend to make use of."""
    if not foe or is_pinned(scene, foe) or not positioning.friends(scene, enemy):
        return None
    return (
        firing(scene, enemy, foe, pinning=True) if is_sheltered(scene, foe.at, enemy.at) else None
    )


def firing(scene: Scene, enemy: Entity, foe: Entity, *, pinning: bool = False) -> Plan | None:
    gun, held = shooting.gun_of(scene, enemy), enemy.gear.gun
    if not (gun and held and held.count):
        return None
    return Plan(
        Act.SHOOT,
        lambda: shooting.fire(scene, enemy, foe, pinning=pinning),
        READY * gun.time // 100,
        tactic="suppress" if pinning else "",
    )


def strike(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Hit a neighbour. One who is quick enough runs up first, within the same turn."""
    if not foe:
        return None
    if distance(enemy.at, foe.at) == 1:
        return Plan(Act.STRIKE, lambda: melee.strike(scene, enemy, foe))
    steps = actions_within(enemy, next_turn_in(foe)) - 1
    way = way_to(scene, enemy, foe.at)[:-1] if distance(enemy.at, foe.at) <= 2 * steps else []
    run_up = going(scene, enemy, way) if len(way) <= steps else None
    return run_up and replace(run_up, act=Act.STRIKE)
