"""What an alert enemy does: small named strategies, which its content record lists in order.

A tactic gets the player that the enemy can see, if any, and returns None when it does not apply.
"""

from collections.abc import Callable
from typing import TypeAlias

from walkup_server.content.schema import Tactic
from walkup_server.engine.energy import READY
from walkup_server.game import items, melee, shooting
from walkup_server.game.awareness import sees
from walkup_server.game.components import Entity
from walkup_server.game.facts import Done, Fled, Outcome, figure
from walkup_server.game.navigation import clear_ground, walk, way_to
from walkup_server.game.routines import start_searching
from walkup_server.game.scene import Scene
from walkup_shared.grid import Cell, Mask, bearing, cells, distance, grown, line, mask_of
from walkup_shared.paths import reachable, route

Strategy: TypeAlias = Callable[[Scene, Entity, Entity | None], Outcome | None]

_FLIGHT_STEPS = 7
_COVER_REACH = 2
_WORTH_A_SHOT = 15


def fight(scene: Scene, enemy: Entity) -> Done:
    mind, foe = enemy.thoughts, _choose_foe(scene, enemy)
    for name in scene.pack.enemy[enemy.kind].tactics:
        if isinstance(outcome := _TACTICS[name](scene, enemy, foe), Done):
            mind.tactic = name
            if foe and name != "flee_when_hurt":
                mind.facing = bearing(enemy.at, foe.at)
            return outcome
    mind.tactic = ""
    if not foe:
        start_searching(scene, enemy)
    return Done(READY)


def _choose_foe(scene: Scene, enemy: Entity) -> Entity | None:
    """Of those in its cone: whoever it is likeliest to hit, then the nearest, then the weakest."""
    gun = shooting.gun_of(scene, enemy)
    seen = [player for player in scene.players() if sees(scene, enemy, player)]

    def appeal(player: Entity) -> tuple[int, int, int]:
        chance = shooting.odds(scene, enemy, gun, player).chance if gun else 0
        return chance, -distance(enemy.at, player.at), -player.body.health

    return max(seen, key=appeal) if len(seen) > 1 else next(iter(seen), None)


def _flee_when_hurt(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Run for a few steps, once. After that it has nothing left to lose."""
    mind, body = enemy.thoughts, enemy.body
    if 2 * body.health > body.max_health or mind.fled >= _FLIGHT_STEPS or mind.lead is None:
        return None
    free = clear_ground(scene, enemy)
    far = free & ~reachable(mind.lead, free, 2 * _FLIGHT_STEPS)
    done = _head_for(scene, enemy, far, free & ~grown(1 << mind.lead))
    if not done:
        return None
    mind.fled += 1
    return Done(done.cost, [Fled(figure(enemy)), *done.facts]) if mind.fled == 1 else done


def _dose_when_hurt(scene: Scene, enemy: Entity, foe: Entity | None) -> Outcome | None:
    hurt = 2 * enemy.body.health <= enemy.body.max_health
    return items.use(scene, enemy, 0) if hurt else None


def _reload(scene: Scene, enemy: Entity, foe: Entity | None) -> Outcome | None:
    gun = enemy.gear.gun
    return shooting.reload(scene, enemy) if gun and not gun.count else None


def _keep_distance(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Back off a step, but never twice running, or it could be chased for ever."""
    if not foe or enemy.thoughts.tactic == "keep_distance" or enemy.body.aimed:
        return None
    now = distance(enemy.at, foe.at)
    steps = grown(1 << enemy.at) & _firing_positions(scene, enemy, foe)
    back = max(cells(steps), key=lambda at: distance(at, foe.at), default=enemy.at)
    return walk(scene, enemy, back) if now <= 3 and distance(back, foe.at) > now else None


def _take_cover(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Move behind furniture that faces the foe, if some is close."""
    if not foe or _sheltered(scene, enemy.at, foe.at) or enemy.body.aimed:
        return None
    if enemy.thoughts.tactic == "take_cover" and enemy.dice.percent(40):
        return None
    free = clear_ground(scene, enemy)
    near = reachable(enemy.at, free, _COVER_REACH) & _firing_positions(scene, enemy, foe)
    shelters = mask_of(at for at in cells(near) if _sheltered(scene, at, foe.at))
    return _head_for(scene, enemy, shelters, free)


def _close_in(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    gun = shooting.gun_of(scene, enemy)
    too_far = foe and gun and distance(enemy.at, foe.at) > gun.best_range + 1
    return _chase(scene, enemy, foe) if too_far else None


def _take_aim(scene: Scene, enemy: Entity, foe: Entity | None) -> Outcome | None:
    return shooting.aim(scene, enemy) if foe else None


def _shoot(scene: Scene, enemy: Entity, foe: Entity | None) -> Outcome | None:
    gun = shooting.gun_of(scene, enemy)
    if not foe or not gun:
        return None
    hopeless = shooting.odds(scene, enemy, gun, foe).chance < _WORTH_A_SHOT
    if hopeless and not enemy.body.aimed and (closer := _chase(scene, enemy, foe)):
        return closer
    return shooting.fire(scene, enemy, foe)


def _strike(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    return melee.strike(scene, enemy, foe) if foe and distance(enemy.at, foe.at) == 1 else None


def _chase(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    lead = enemy.thoughts.lead
    way = [] if lead is None else way_to(scene, enemy, lead)
    return walk(scene, enemy, way[0]) if way else None


def _head_for(scene: Scene, enemy: Entity, goals: Mask, through: Mask) -> Done | None:
    way = route(enemy.at, goals, through)
    return walk(scene, enemy, way[0]) if way else None


def _firing_positions(scene: Scene, enemy: Entity, foe: Entity) -> Mask:
    standable = clear_ground(scene, enemy) & scene.tiles(scene.pack.tiles.walkable)
    return standable & scene.sight(foe.at) & ~(1 << foe.at)


def _sheltered(scene: Scene, at: Cell, shooter: Cell) -> bool:
    between = line(shooter, at)
    return len(between) > 1 and scene.tile(between[-1]).cover


_TACTICS: dict[Tactic, Strategy] = {
    "flee_when_hurt": _flee_when_hurt,
    "dose_when_hurt": _dose_when_hurt,
    "reload": _reload,
    "keep_distance": _keep_distance,
    "take_cover": _take_cover,
    "close_in": _close_in,
    "take_aim": _take_aim,
    "shoot": _shoot,
    "strike": _strike,
    "chase": _chase,
}
