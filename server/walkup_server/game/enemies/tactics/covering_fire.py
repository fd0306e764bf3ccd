"""Marked tiles that are held under guns: a lane, and a volley. Only players are shot on them."""

from walkup_server.engine.energy import READY
from walkup_server.game.actions import shooting
from walkup_server.game.building.hazards import marked
from walkup_server.game.creatures.cover import is_sheltered
from walkup_server.game.enemies.tactics import positioning
from walkup_server.game.enemies.tactics.marked_attacks import can_leave, marking, whole_turn
from walkup_server.game.enemies.tactics.plans import Plan, turns_worked
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Did, Fact, Sprayed, subject_of
from walkup_server.game.model.fighting import Act
from walkup_server.game.model.outcomes import Done
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import Cell, Mask, beyond, distance, grown, has, line, mask_of

_PAST_THE_FOE, _NEAREST, _VOLLEY_SHOTS = 2, 3, 2


def watch_lane(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Mark a lane through a foe who is behind cover, or where one vanished, and hold it.

    He shoots whoever stays in it or steps into it, and gives it up once it has long been empty.
    """
    mind = enemy.enemy_mind
    if not _has_rounds(enemy):
        return None
    if mind.marked:
        return Plan(Act.HIT_MARKED, lambda: _hold_lane(scene, enemy))
    at = foe.at if foe else mind.lead
    if at is None or mind.cooldown or distance(enemy.at, at) < _NEAREST:
        return None
    if not has(scene.sight(enemy.at) & ~marked(scene), at):
        return None
    lane = _lane(scene, enemy, at)
    if foe:
        is_due = is_sheltered(scene, at, enemy.at) and can_leave(scene, foe, lane)
    else:
        is_due = mind.stale <= 1
    return marking(scene, enemy, lane, "watch_lane") if is_due else None


def shoot_crossers(scene: Scene, player: Entity, source: Cell) -> list[Fact]:
    """Whoever watches a lane that a player has just stepped into fires at once, out of turn."""
    facts: list[Fact] = []
    for enemy in scene.enemies():
        mind = enemy.enemy_mind
        has_entered = mind.marked and player.at in mind.marked and source not in mind.marked
        if has_entered and mind.tactic == "watch_lane" and not scene.would_surprise(1 << player.at):
            facts += _fire_on(scene, enemy, 1 << player.at)
            enemy.energy.stored -= READY
    return facts


def volley(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Mark the foe's tile and all round it, count, and have the whole squad fire on them."""
    mind, turns = enemy.enemy_mind, scene.pack.rules.fight.volley_turns
    if mind.marked:
        left = turns - turns_worked(enemy, "volley")
        if left > 0:
            return Plan(Act.WORK, lambda: Done(_one_count(scene, enemy)), count=left + 1)
        return Plan(Act.HIT_MARKED, lambda: _fire_volley(scene, enemy))
    if not foe or mind.cooldown or not _has_rounds(enemy) or has(marked(scene), foe.at):
        return None
    area = grown(1 << foe.at) & scene.tiles(scene.pack.tiles.walkable) | 1 << foe.at
    others = [one for one in positioning.friends(scene, enemy) if _can_join(scene, one, area)]
    is_due = others and can_leave(scene, foe, area, turns)
    return marking(scene, enemy, area, "volley") if is_due else None


def join_volley(scene: Scene, enemy: Entity) -> Plan | None:
    """Hold fire for the order of a friend in sight."""
    if not any(one.enemy_mind.tactic == "volley" for one in scene.enemies()):
        return None
    for friend in positioning.friends(scene, enemy):
        mind = friend.enemy_mind
        if mind.tactic == "volley" and _can_join(scene, enemy, mask_of(mind.marked)):
            return Plan(Act.HIT_MARKED, lambda: Done(READY // 2), tactic="join_volley")
    return None


def _lane(scene: Scene, enemy: Entity, through: Cell) -> Mask:
    tiles = mask_of([*line(enemy.at, through), *beyond(enemy.at, through, _PAST_THE_FOE + 1)])
    return tiles & scene.sight(enemy.at) & scene.tiles(scene.pack.tiles.walkable) | 1 << through


def _hold_lane(scene: Scene, enemy: Entity) -> Done:
    mind, fight = enemy.enemy_mind, scene.pack.rules.fight
    facts = _fire_on(scene, enemy, mask_of(mind.marked))
    is_over = not facts and turns_worked(enemy, "watch_lane") >= fight.lane_turns
    if is_over or not _has_rounds(enemy):
        mind.marked, mind.cooldown = [], fight.marking_rest + 1
    return Done(READY, facts)


def _one_count(scene: Scene, enemy: Entity) -> int:
    """A count lasts for a move of the slowest player on its tiles, so that it can be believed."""
    speeds = [one.energy.speed for one in scene.players() if one.at in enemy.enemy_mind.marked]
    ticks = [-(-READY // speed) for speed in speeds if speed]
    return max(whole_turn(enemy), enemy.energy.speed * max(ticks, default=0))


def _fire_volley(scene: Scene, leader: Entity) -> Done:
    mind, facts = leader.enemy_mind, list[Fact]()
    area, middle = mask_of(mind.marked), mind.marked[len(mind.marked) // 2]
    mind.marked, mind.cooldown = [], scene.pack.rules.fight.marking_rest + 1
    joined = [
        one
        for one in positioning.friends(scene, leader)
        if (intent := one.enemy_mind.intent) and intent.tactic == "join_volley"
    ]
    for one in [leader, *joined]:
        if one.energy.speed and _can_join(scene, one, area):
            hits = [fact for _ in range(_VOLLEY_SHOTS) for fact in _fire_on(scene, one, area)]
            facts += hits or [Sprayed(subject_of(one), middle)]
    return Done(READY, [Did(subject_of(leader), Deed.ORDERED_FIRE), *facts])


def _fire_on(scene: Scene, enemy: Entity, area: Mask) -> list[Fact]:
    """A shot at the first player whom it has a line to on some tiles, if any."""
    gun, targets = shooting.gun_of(scene, enemy), area & scene.sight(enemy.at)
    victim = next((one for one in scene.players() if has(targets, one.at)), None)
    if not (gun and victim and enemy.body.health and _has_rounds(enemy)):
        return []
    return list(shooting.pick_off(scene, enemy, gun, victim).facts)


def _can_join(scene: Scene, enemy: Entity, area: Mask) -> bool:
    takes_orders = "follow_plan" in scene.pack.enemy[enemy.kind].tactics
    return takes_orders and _has_rounds(enemy) and bool(area & scene.sight(enemy.at))


def _has_rounds(enemy: Entity) -> bool:
    return bool(enemy.gear.gun and enemy.gear.gun.count)
