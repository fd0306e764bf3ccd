"""How a squad's leader chooses its plan, from what its members have seen.

gather -> (flush) -> enter -> open fire <-> pin and flank, flush
open fire, pin and flank -> gather, when none of them sees the foe
any -> fall back, once, when it is losing -> gather
"""

from walkup_server.game.creatures.cover import is_sheltered
from walkup_server.game.enemies.navigation import ground
from walkup_server.game.enemies.tactics import positioning, squad_roles
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.fighting import Squad, SquadPlan
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.enemy_awareness import idle_enemies
from walkup_shared.geometry.grid import Cell, grown, has, mask_of, steps_between
from walkup_shared.geometry.routes import reachable, route

_ENTRY_TURNS, _FLUSH_TURNS, _RETREAT_TURNS = 3, 4, 6
_TO_FRIENDS, _OUT_OF_REACH, _LURKING = 20, 6, 3
_GOING_IN = (SquadPlan.ENTER, SquadPlan.FLUSH)


def next_plan(
    scene: Scene, squad: Squad, members: list[Entity], engaged: list[Entity]
) -> SquadPlan:
    """`engaged` are the members who see a foe. This also gives out the parts."""
    rules, plan = scene.pack.rules.squads, squad.plan
    if plan is SquadPlan.FALL_BACK and squad.turns < _RETREAT_TURNS:
        return plan
    if _is_losing(scene, squad, members) and (refuge := _refuge(scene, squad, members)):
        squad.refuge, squad.chosen = refuge, 0
        return SquadPlan.FALL_BACK
    if plan is SquadPlan.FLUSH and squad.turns < _FLUSH_TURNS and _thrower(scene, squad, members):
        return plan
    if plan is SquadPlan.FLUSH:
        squad.camped, squad.chosen = 0, 0

    is_joined = 2 * len(engaged) > len(members)
    if not is_joined:
        if plan is SquadPlan.GATHER:
            if squad.turns < rules.gather_turns and not _has_gathered(scene, squad, members):
                return plan
            way_in = squad_roles.waiting_ground(scene, members[0], squad.foe_at)
            is_lurking = way_in & reachable(squad.foe_at, ground(scene, members[0]), _LURKING)
            return (_flush(scene, squad, members) if is_lurking else None) or SquadPlan.ENTER
        if plan in (None, SquadPlan.FALL_BACK) or not (engaged or plan in _GOING_IN):
            squad.chosen = 0
            return SquadPlan.GATHER
        if plan is SquadPlan.FLUSH or (plan is SquadPlan.ENTER and not engaged):
            return SquadPlan.ENTER
    if plan is SquadPlan.ENTER and squad.turns < _ENTRY_TURNS and len(engaged) < len(members):
        return plan
    is_camping = squad.camped >= rules.camping_turns
    return (
        (_flush(scene, squad, members) if is_camping else None)
        or _pin_and_flank(scene, squad, members, engaged)
        or SquadPlan.OPEN_FIRE
    )


def _has_gathered(scene: Scene, squad: Squad, members: list[Entity]) -> bool:
    ready = grown(squad_roles.waiting_ground(scene, members[0], squad.foe_at))
    ready |= scene.sight(squad.foe_at)
    return all(has(ready, one.at) for one in members)


def _flush(scene: Scene, squad: Squad, members: list[Entity]) -> SquadPlan | None:
    thrower = next((one for one in members if squad_roles.flushing(scene, one, squad.foe_at)), None)
    if thrower is None:
        return None
    squad.chosen = thrower.id
    return SquadPlan.FLUSH


def _thrower(scene: Scene, squad: Squad, members: list[Entity]) -> Entity | None:
    """The member who was told to throw, while it has yet to and still can."""
    for one in members:
        is_due = one.id == squad.chosen and one.enemy_mind.tactic != "flush_out"
        if is_due and squad_roles.flushing(scene, one, squad.foe_at):
            return one
    return None


def _pin_and_flank(
    scene: Scene, squad: Squad, members: list[Entity], engaged: list[Entity]
) -> SquadPlan | None:
    """It takes one to keep firing at the foe's cover, and another with a way round it."""
    pinners = [one for one in engaged if one.gear.gun and is_sheltered(scene, squad.foe_at, one.at)]

    def fitness(one: Entity) -> tuple[bool, bool, bool, int]:
        is_flanker = "flank" in scene.pack.enemy[one.kind].tactics
        gap = steps_between(one.at, squad.foe_at)
        return one.id == squad.chosen, is_flanker, one.id != squad.leader, -gap

    for one in sorted(members, key=fitness, reverse=True):
        has_a_line = one in engaged and one not in pinners
        if (
            one.gear.gun
            and any(other is not one for other in pinners)
            and (
                one.id == squad.chosen
                if has_a_line
                else positioning.going_round(scene, one, squad.foe_at)
            )
        ):
            squad.chosen = one.id
            return SquadPlan.PIN_AND_FLANK
    squad.chosen = 0
    return None


def _is_losing(scene: Scene, squad: Squad, members: list[Entity]) -> bool:
    health = sum(one.body.health for one in members)
    return squad.refuge is None and 100 * health <= scene.pack.rules.squads.losing * squad.strength


def _refuge(scene: Scene, squad: Squad, members: list[Entity]) -> Cell | None:
    """The nearest post of some friends, or for two or more, anywhere well out of sight."""
    leader = next(one for one in members if one.id == squad.leader)
    open_ = ground(scene, leader) & ~grown(1 << squad.foe_at)
    away = open_ & ~scene.sight(squad.foe_at)
    away &= ~reachable(squad.foe_at, ground(scene, leader), _OUT_OF_REACH)
    posts = mask_of(one.enemy_mind.beat[0] for one in idle_enemies(scene, leader.at))
    if 0 < len(way := route(leader.at, posts & away, open_)) <= _TO_FRIENDS:
        return way[-1]
    way = route(leader.at, away & scene.tiles(scene.pack.tiles.walkable), open_)
    return way[-1] if way and len(members) > 1 else None
