"""Does what a trigger says, to whom it says."""

from walkup_server.content.schema.triggers import Reaction
from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.actions.shooting import gun_of
from walkup_server.game.building.devices import arm
from walkup_server.game.creatures.benefits import apply_benefit
from walkup_server.game.creatures.damage import deal_indirect_damage
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Did, Fact, subject_of
from walkup_server.game.model.scene import Scene
from walkup_server.game.motion import knock_back
from walkup_shared.geometry.grid import steps_between


def carry_out(scene: Scene, reaction: Reaction, owner: Entity, other: Entity | None) -> list[Fact]:
    """A device goes on anybody's tile, if none is there. All else needs them on their feet."""
    facts: list[Fact] = []
    for one in _subjects(scene, reaction, owner, other):
        if reaction.benefit and one.body.health:
            facts += apply_benefit(scene, one, reaction.benefit)
        if reaction.damage and one.body.health:
            facts += deal_indirect_damage(scene, subject_of(owner), one, reaction.damage)
        if reaction.push and one.body.health and one is not owner:
            facts += knock_back(scene, one, owner.at)
        if reaction.interrupts and one.mind and one.body.health:
            facts += _interrupt(one)
        if reaction.rounds and (gun := gun_of(scene, one)) and (held := one.gear.gun):
            held.count = max(held.count, min(gun.magazine, held.count + reaction.rounds))
        if reaction.time and one.body.health:
            _give_time(scene, one, reaction.time)
        if reaction.device and not any(each.armed for each in scene.floor.entities.at(one.at)):
            facts += arm(scene, reaction.device, one.at, owner.seat)
    return facts


def _subjects(
    scene: Scene, reaction: Reaction, owner: Entity, other: Entity | None
) -> list[Entity]:
    if reaction.to == "self":
        return [owner]
    if reaction.to == "other":
        return [other] if other else []
    return [
        one
        for one in scene.actors_in(scene.sight(owner.at))
        if one is not owner
        and ((one.seat is None) == (owner.seat is None)) == (reaction.to == "friends")
        and steps_between(one.at, owner.at) <= reaction.within
    ]


def _interrupt(enemy: Entity) -> list[Fact]:
    mind = enemy.enemy_mind
    was_busy = mind.marked or (mind.streak and mind.intent and mind.intent.count)
    enemy_states.interrupt(enemy)
    return [Did(subject_of(enemy), Deed.INTERRUPTED)] if was_busy else []


def _give_time(scene: Scene, creature: Entity, percent: int) -> None:
    """Once in any turn's length, and never more than has been spent, so time always passes."""
    body, energy, now = creature.body, creature.energy, (scene.floor.number, scene.floor.ticks)
    floor, ticks = body.given_time_at or (0, 0)
    if energy.speed and not (floor == now[0] and now[1] - ticks < TICKS_PER_TURN):
        body.given_time_at = now
        energy.stored = max(energy.stored, min(READY, energy.stored + READY * percent // 100))
