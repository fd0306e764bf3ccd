"""A member's part in its squad's plan."""

from typing import assert_never

from msgspec.structs import replace

from walkup_server.game.creatures.cover import is_sheltered
from walkup_server.game.enemies.navigation import clear_ground, ground
from walkup_server.game.enemies.tactics import attacks, positioning, throws
from walkup_server.game.enemies.tactics.covering_fire import join_volley
from walkup_server.game.enemies.tactics.plans import Plan, dashing, going, waiting
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.fighting import Squad, SquadPlan
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import Cell, Mask, cells, distance, grown, has, steps_between
from walkup_shared.geometry.routes import reachable, route

_TOO_CLOSE, _SLIP_AWAY, _TO_THROW = 2, 2, 6


def follow_plan(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """None leaves it to its own tactics, as when its part is simply to fight."""
    if volley := join_volley(scene, enemy):
        return volley
    squad = scene.floor.squad_of(enemy)
    if not (squad and squad.plan):
        return None
    if foe and distance(enemy.at, foe.at) <= _TOO_CLOSE and squad.chosen != enemy.id:
        return None
    part = _part(scene, enemy, foe, squad, squad.plan)
    return part and replace(part, tactic=part.tactic or squad.plan)


def waiting_ground(scene: Scene, enemy: Entity, foe_at: Cell) -> Mask:
    """The tiles that are out of a foe's sight, and at most two steps from being in it."""
    open_ = ground(scene, enemy)
    exposed = scene.sight(foe_at)
    near = grown(grown(exposed & open_) & open_)
    return near & open_ & scene.tiles(scene.pack.tiles.walkable) & ~exposed


def flushing(scene: Scene, enemy: Entity, foe_at: Cell) -> Plan | None:
    """A throw at the foe or just beside them, or a dash to where one can be made."""
    radius = throws.blast_radius(scene, enemy)
    if throws.device_in_pack(scene, enemy, fused=True) is None:
        return None
    beside = grown(1 << foe_at) & scene.tiles(scene.pack.tiles.walkable) if radius else 0
    spots = sorted(cells(beside | 1 << foe_at), key=lambda at: distance(at, foe_at))
    for at in spots:
        if throw := throws.lobbing(scene, enemy, at, "flush_out"):
            return throw
    free, lines = clear_ground(scene, enemy), 0
    for at in spots:
        lines |= scene.sight(at) & ~reachable(at, scene.bounds, radius)
    near = reachable(enemy.at, free, _TO_THROW) & lines & ~grown(1 << foe_at)
    return None if has(near, enemy.at) else dashing(scene, enemy, near, free)


def _part(
    scene: Scene, enemy: Entity, foe: Entity | None, squad: Squad, plan: SquadPlan
) -> Plan | None:
    foe_at = foe.at if foe else squad.foe_at
    match plan:
        case SquadPlan.GATHER:
            return _gather(scene, enemy, foe, foe_at)
        case SquadPlan.ENTER:
            return _enter(scene, enemy, foe, squad)
        case SquadPlan.OPEN_FIRE:
            return None if foe else _enter(scene, enemy, foe, squad)
        case SquadPlan.PIN_AND_FLANK:
            return _pin_or_flank(scene, enemy, foe, squad)
        case SquadPlan.FLUSH if squad.chosen == enemy.id:
            return flushing(scene, enemy, foe_at)
        case SquadPlan.FLUSH:
            return None if foe else _gather(scene, enemy, foe, foe_at)
        case SquadPlan.FALL_BACK:
            return _fall_back(scene, enemy, foe, squad)
        case _:
            assert_never(plan)


def _gather(scene: Scene, enemy: Entity, foe: Entity | None, foe_at: Cell) -> Plan | None:
    """Wait just out of sight for the others. One who cannot slip out of it at once fights on."""
    free, places = clear_ground(scene, enemy), waiting_ground(scene, enemy, foe_at)
    if foe:
        return dashing(scene, enemy, places & reachable(enemy.at, free, _SLIP_AWAY), free)
    if has(places, enemy.at):
        return waiting()
    hidden = free & ~scene.sight(foe_at)
    return (
        dashing(scene, enemy, places & free, hidden)
        or dashing(scene, enemy, places & free, free)
        or waiting()
    )


def _enter(scene: Scene, enemy: Entity, foe: Entity | None, squad: Squad) -> Plan | None:
    """Dash into sight of the foe, and on past the way in while others are still behind."""
    foe_at = foe.at if foe else squad.foe_at
    exposed, free = scene.sight(foe_at), clear_ground(scene, enemy) & ~(1 << foe_at)
    behind = [
        one.at
        for one in scene.enemies()
        if one.id in squad.members and one is not enemy and not has(exposed, one.at)
    ]
    is_in_the_way = any(steps_between(at, enemy.at) <= _TOO_CLOSE for at in behind)
    if has(exposed, enemy.at) and not is_in_the_way:
        return None
    inside = positioning.firing_positions(scene, enemy, foe_at)
    clear = inside & ~grown(waiting_ground(scene, enemy, foe_at))
    if has(clear, enemy.at):
        return None
    if onward := dashing(scene, enemy, clear, free) or dashing(scene, enemy, inside, free):
        return onward
    if foe or has(exposed, enemy.at):
        return None
    queue = route(enemy.at, exposed & ground(scene, enemy), ground(scene, enemy))
    return going(scene, enemy, queue, scene.pack.rules.sprinting_step) or waiting()


def _pin_or_flank(scene: Scene, enemy: Entity, foe: Entity | None, squad: Squad) -> Plan | None:
    foe_at = foe.at if foe else squad.foe_at
    is_blocked = is_sheltered(scene, foe_at, enemy.at)
    if squad.chosen == enemy.id and (is_blocked or not foe):
        round_ = positioning.going_round(scene, enemy, foe_at)
        return round_ and replace(round_, tactic="flank")
    if not foe:
        return _enter(scene, enemy, foe, squad)
    return attacks.firing(scene, enemy, foe, pinning=True) if is_blocked else None


def _fall_back(scene: Scene, enemy: Entity, foe: Entity | None, squad: Squad) -> Plan | None:
    assert squad.refuge is not None, "a squad falls back only with somewhere to go"
    free = clear_ground(scene, enemy) & ~grown(1 << squad.foe_at)
    there = grown(1 << squad.refuge)
    if has(there, enemy.at):
        return None if foe else waiting()
    return dashing(scene, enemy, there & free, free)
