"""Benefits and timed effects, and the speed that follows from them."""

from walkup_protocol.catalogue import Benefit
from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.game.components import Entity
from walkup_server.game.facts import Affected, Fact, Handled, Handling, Healed, Mapped, figure
from walkup_server.game.perception import learn
from walkup_server.game.scene import Scene
from walkup_server.game.spawn import lying, new_thing
from walkup_shared.grid import grown, select


def refresh_speed(scene: Scene, entity: Entity) -> None:
    speed = scene.stat(entity, "speed")
    for effect in entity.body.effects:
        speed = speed * scene.pack.effect[effect].speed // 100
    entity.energy.speed = max(1, speed)


def capacity(scene: Scene, entity: Entity) -> int:
    return min(scene.stat(entity, "pack"), scene.pack.rules.max_pack)


def confer(scene: Scene, entity: Entity, benefit: Benefit) -> list[Fact]:
    body, who = entity.body, figure(entity)
    facts: list[Fact] = []
    if amount := min(benefit.heal, body.max_health - body.health):
        body.health += amount
        facts.append(Healed(who, amount))
    if benefit.effect:
        if benefit.effect not in body.effects:
            facts.append(Affected(who, benefit.effect, began=True))
        ticks = benefit.turns * TICKS_PER_TURN
        body.effects[benefit.effect] = max(ticks, body.effects.get(benefit.effect, 0))
        refresh_speed(scene, entity)
    if benefit.reveals and (seat := scene.seat(entity)):
        # The inside of a thick wall is left out, as it would be by exploring.
        plan = grown(scene.bounds & ~scene.tiles(scene.pack.tiles.opaque)) & scene.bounds
        seat.memory.hearsay |= plan & ~select(seat.memory.tiles, scene.pack.tiles.known)
        learn(scene, seat, plan)
        facts.append(Mapped(who))
    if benefit.gives:
        gift = new_thing(scene.pack, benefit.gives)
        if len(entity.gear.pack) < capacity(scene, entity) and not scene.pack.item[gift.kind].ammo:
            entity.gear.pack.append(gift)
        else:
            scene.floor.entities.add(lying(gift, entity.at))
        facts.append(Handled(who, Handling.RECEIVED, gift.kind))
    return facts


def wear_off(scene: Scene, entity: Entity, ticks: int) -> list[Fact]:
    effects = entity.body.effects
    facts: list[Fact] = []
    for effect in list(effects):
        effects[effect] -= ticks
        if effects[effect] <= 0:
            del effects[effect]
            refresh_speed(scene, entity)
            facts.append(Affected(figure(entity), effect, began=False))
    return facts
