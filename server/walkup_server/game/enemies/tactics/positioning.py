"""Tactics of position."""

from walkup_server.engine.energy import READY
from walkup_server.game.actions import shooting
from walkup_server.game.creatures.cover import has_shield_up, is_sheltered, shield_before
from walkup_server.game.creatures.effects import is_pinned
from walkup_server.game.enemies.navigation import clear_ground, way_to
from walkup_server.game.enemies.tactics.plans import Plan, dashing, going, turns_worked, waiting
from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.fighting import Act
from walkup_server.game.model.outcomes import Done
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import Cell, Mask, cells, distance, grown, has, mask_of
from walkup_shared.geometry.routes import reachable
from walkup_shared.geometry.sight import disc

# How many steps it goes for cover, round a flank, to a shield, and between two shots.
_COVER_REACH = 2
_FLANK_REACH = 7
_SHIELD_REACH = 4
_DART = 2
_WAIT = 4
"""The turns for which it lies in wait."""


def chase(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    lead = enemy.enemy_mind.lead
    way = [] if lead is None else way_to(scene, enemy, lead)
    return going(scene, enemy, way[:-1] if foe and way[-1:] == [foe.at] else way)


def close_in(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    return chase(scene, enemy, foe) if foe and _is_out_of_range(scene, enemy, foe) else None


def follow_shield(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Until it is in range, keep right behind a friend's shield."""
    if not foe or not _is_out_of_range(scene, enemy, foe):
        return None
    bearers = [one.at for one in friends(scene, enemy) if has_shield_up(scene, one, foe.at)]
    if not bearers:
        return None
    if has(grown(mask_of(bearers)), enemy.at) and shield_before(scene, enemy.at, foe.at):
        return waiting()
    free = clear_ground(scene, enemy)
    near = grown(mask_of(bearers)) & reachable(enemy.at, free, _SHIELD_REACH)
    behind = mask_of(at for at in cells(near) if shield_before(scene, at, foe.at))
    return dashing(scene, enemy, behind, free)


def keep_distance(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Back off a step, but never twice running, or it could be chased for ever."""
    if not foe or enemy.enemy_mind.tactic == "keep_distance" or enemy.body.aimed:
        return None
    now = distance(enemy.at, foe.at)
    steps = grown(1 << enemy.at) & firing_positions(scene, enemy, foe.at)
    back = max(cells(steps), key=lambda at: distance(at, foe.at), default=enemy.at)
    return going(scene, enemy, [back]) if now <= 3 and distance(back, foe.at) > now else None


def hit_and_run(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """After each shot, dart to another place in range. It stands still only to reload."""
    gun = shooting.gun_of(scene, enemy)
    if not (foe and gun and turns_worked(enemy, "shoot")):
        return None
    free = clear_ground(scene, enemy) & ~grown(1 << foe.at)
    away = reachable(enemy.at, free, _DART) & ~grown(1 << enemy.at)
    in_range = firing_positions(scene, enemy, foe.at) & disc(foe.at, gun.best_range + 1)
    return dashing(scene, enemy, away & in_range, free)


def take_cover(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Dash behind furniture that faces the foe, if some is close and the foe is not."""
    if not foe or is_sheltered(scene, enemy.at, foe.at) or enemy.body.aimed:
        return None
    if distance(enemy.at, foe.at) <= _COVER_REACH or enemy.enemy_mind.zeroing:
        return None
    free = clear_ground(scene, enemy)
    return dashing(scene, enemy, shelters(scene, enemy, foe.at, _COVER_REACH), free)


def flank(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Dash round a foe's cover, to where the line is clear."""
    if not (foe and is_sheltered(scene, foe.at, enemy.at)) or enemy.body.aimed:
        return None
    return going_round(scene, enemy, foe.at)


def going_round(scene: Scene, enemy: Entity, foe_at: Cell) -> Plan | None:
    if not (gun := shooting.gun_of(scene, enemy)):
        return None
    free = clear_ground(scene, enemy) & ~(1 << foe_at)
    near = reachable(enemy.at, free, _FLANK_REACH) & firing_positions(scene, enemy, foe_at)
    near &= disc(foe_at, gun.best_range + 1)
    open_ = mask_of(at for at in cells(near) if not is_sheltered(scene, foe_at, at))
    return dashing(scene, enemy, open_, free)


def duck(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Pinned down, it crouches and stays put for as long as its cover faces the shooting."""
    source = enemy.enemy_mind.pinned_from
    if source is None or not (is_pinned(scene, enemy) and is_sheltered(scene, enemy.at, source)):
        return None

    def do() -> Done:
        enemy.body.crouched = True
        return Done(READY)

    return Plan(Act.WAIT, do)


def lie_in_wait(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """When the foe slips out of sight, cover that place for a while instead of walking into it."""
    mind = enemy.enemy_mind
    if foe or mind.lead is None or mind.stale >= _WAIT or not enemy.gear.gun:
        return None
    if not has(scene.sight(enemy.at), mind.lead) or distance(enemy.at, mind.lead) < 2:
        return None

    def do() -> Done:
        enemy.body.aimed = True
        return Done(READY)

    return Plan(Act.AIM, do)


def friends(scene: Scene, enemy: Entity) -> list[Entity]:
    """Those in its sight who are fighting too."""
    return [
        other
        for other in scene.actors_in(scene.sight(enemy.at))
        if other is not enemy and other.mind and other.mind.state is ALERT
    ]


def firing_positions(scene: Scene, enemy: Entity, foe_at: Cell) -> Mask:
    standable = clear_ground(scene, enemy) & scene.tiles(scene.pack.tiles.walkable)
    return standable & scene.sight(foe_at) & ~(1 << foe_at)


def shelters(scene: Scene, enemy: Entity, foe_at: Cell, steps: int) -> Mask:
    """The tiles within some steps that have both cover and a shot worth taking."""
    gun = shooting.gun_of(scene, enemy)
    near = reachable(enemy.at, clear_ground(scene, enemy), steps)
    near &= firing_positions(scene, enemy, foe_at)
    near &= disc(foe_at, gun.best_range + 3) if gun else near
    return mask_of(at for at in cells(near) if is_sheltered(scene, at, foe_at))


def _is_out_of_range(scene: Scene, enemy: Entity, foe: Entity) -> bool:
    gun = shooting.gun_of(scene, enemy)
    return gun is not None and distance(enemy.at, foe.at) > gun.best_range + 1
