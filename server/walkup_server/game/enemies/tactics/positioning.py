"""Tactics of position."""

from walkup_server.engine.energy import READY
from walkup_server.game.actions import shooting
from walkup_server.game.creatures.effects import is_pinned
from walkup_server.game.enemies.navigation import clear_ground, head_for, walk, way_to
from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.outcomes import Done
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import Cell, Mask, cells, distance, grown, has, line, mask_of
from walkup_shared.geometry.routes import reachable
from walkup_shared.geometry.sight import disc

_COVER_REACH, _FLANK_REACH, _WAIT = 2, 5, 4


def chase(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    lead = enemy.enemy_mind.lead
    way = [] if lead is None else way_to(scene, enemy, lead)
    return walk(scene, enemy, way[0]) if way else None


def close_in(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    gun = shooting.gun_of(scene, enemy)
    too_far = foe and gun and distance(enemy.at, foe.at) > gun.best_range + 1
    return chase(scene, enemy, foe) if too_far else None


def keep_distance(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Back off a step, but never twice running, or it could be chased for ever."""
    if not foe or enemy.enemy_mind.tactic == "keep_distance" or enemy.body.aimed:
        return None
    now = distance(enemy.at, foe.at)
    steps = grown(1 << enemy.at) & _firing_positions(scene, enemy, foe)
    back = max(cells(steps), key=lambda at: distance(at, foe.at), default=enemy.at)
    return walk(scene, enemy, back) if now <= 3 and distance(back, foe.at) > now else None


def take_cover(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Dash behind furniture that faces the foe, if some is close and the foe is not."""
    if not foe or is_sheltered(scene, enemy.at, foe.at) or enemy.body.aimed:
        return None
    if distance(enemy.at, foe.at) <= _COVER_REACH:
        return None
    free, gun = clear_ground(scene, enemy), shooting.gun_of(scene, enemy)
    near = reachable(enemy.at, free, _COVER_REACH) & _firing_positions(scene, enemy, foe)
    near &= disc(foe.at, gun.best_range + 3) if gun else near
    shelters = mask_of(at for at in cells(near) if is_sheltered(scene, at, foe.at))
    return head_for(scene, enemy, shelters, free, scene.pack.rules.sprinting_step)


def flank(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Dash round a foe's cover, to where the line is clear."""
    gun = shooting.gun_of(scene, enemy)
    if not (foe and gun and is_sheltered(scene, foe.at, enemy.at)) or enemy.body.aimed:
        return None
    free = clear_ground(scene, enemy) & ~(1 << foe.at)
    near = reachable(enemy.at, free, _FLANK_REACH) & _firing_positions(scene, enemy, foe)
    near &= disc(foe.at, gun.best_range + 1)
    open_ = mask_of(at for at in cells(near) if not is_sheltered(scene, foe.at, at))
    return head_for(scene, enemy, open_, free, scene.pack.rules.sprinting_step)


def duck(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Pinned down, it crouches and stays put for as long as its cover faces the shooting."""
    source = enemy.enemy_mind.pinned_from
    if source is None or not (is_pinned(scene, enemy) and is_sheltered(scene, enemy.at, source)):
        return None
    enemy.body.crouched = True
    return Done(READY)


def lie_in_wait(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """When the foe slips out of sight, cover that place for a while instead of walking into it."""
    mind = enemy.enemy_mind
    if foe or mind.lead is None or mind.stale > _WAIT or not enemy.gear.gun:
        return None
    if not has(scene.sight(enemy.at), mind.lead) or distance(enemy.at, mind.lead) < 2:
        return None
    enemy.body.aimed = True
    return Done(READY)


def friends(scene: Scene, enemy: Entity) -> list[Entity]:
    """Those in its sight who are fighting too."""
    return [
        other
        for other in scene.actors_in(scene.sight(enemy.at))
        if other is not enemy and other.mind and other.mind.state is ALERT
    ]


def is_sheltered(scene: Scene, at: Cell, shooter: Cell) -> bool:
    between = line(shooter, at)
    return len(between) > 1 and scene.tile(between[-1]).cover


def _firing_positions(scene: Scene, enemy: Entity, foe: Entity) -> Mask:
    standable = clear_ground(scene, enemy) & scene.tiles(scene.pack.tiles.walkable)
    return standable & scene.sight(foe.at) & ~(1 << foe.at)
