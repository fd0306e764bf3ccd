"""What consuming an item, or freeing a hostage, does."""

from walkup_server.content.schema.benefits import Benefit
from walkup_server.game.creatures.effects import add_effect, cure
from walkup_server.game.creatures.identification import identify
from walkup_server.game.model.entities import Entity, ItemInstance
from walkup_server.game.model.facts import (
    Deed,
    Did,
    Fact,
    Handled,
    Handling,
    Healed,
    Mapped,
    subject_of,
)
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.model.spawn import lying, new_thing
from walkup_server.game.senses.player_memory import learn
from walkup_shared.geometry.grid import grown, select


def capacity(scene: Scene, entity: Entity) -> int:
    return min(scene.stat(entity, "pack"), scene.pack.rules.max_pack)


def apply_benefit(scene: Scene, entity: Entity, benefit: Benefit) -> list[Fact]:
    body, who = entity.body, subject_of(entity)
    facts: list[Fact] = []
    heal = benefit.heal * 3 // 2 if scene.has_trait(entity, "medic") else benefit.heal
    if amount := min(heal, body.max_health - body.health):
        body.health += amount
        facts.append(Healed(who, amount))
    body.fatigue = max(0, body.fatigue - benefit.stamina)
    facts += cure(scene, entity, benefit.cures)
    facts += add_effect(scene, entity, benefit.effect, benefit.turns)
    if benefit.reveals and (seat := scene.seat(entity)):
        facts += reveal(scene, seat)
    if benefit.identifies:
        for thing in entity.gear.pack:
            facts += identify(scene, entity, thing.kind)
    if benefit.key:
        facts += take_key(scene, entity, benefit.key)
    if benefit.gives:
        gift = new_thing(scene.pack, benefit.gives)
        how = Handling.RECEIVED if hand_over(scene, entity, gift) else Handling.OVERFLOWED
        facts.append(Handled(who, how, gift.kind))
    return facts


def would_help(user: Entity, benefit: Benefit) -> bool:
    body = user.body
    return bool(
        (benefit.heal and body.health < body.max_health)
        or (benefit.stamina and body.fatigue)
        or any(name in body.effects for name in benefit.cures)
        or (benefit.effect or benefit.reveals or benefit.gives or benefit.identifies)
    )


def hand_over(scene: Scene, entity: Entity, thing: ItemInstance) -> bool:
    """Give an item. True if it went into the pack; otherwise it is on the floor."""
    fits = len(entity.gear.pack) < capacity(scene, entity) and not scene.pack.item[thing.kind].ammo
    if fits:
        entity.gear.pack.append(thing)
    else:
        scene.floor.entities.add(lying(thing, entity.at))
    return fits


def take_key(scene: Scene, finder: Entity, key: str) -> list[Fact]:
    scene.run.keys[key] = scene.run.keys.get(key, 0) + 1
    return [Did(subject_of(finder), Deed.GOT_KEY, f"lock.{key}")]


def reveal(scene: Scene, seat: Seat) -> list[Fact]:
    """Give a player the floor's plan.

    The inside of a thick wall is left out of the plan, as it would be by exploring.
    """
    plan = grown(scene.bounds & ~scene.tiles(scene.pack.tiles.opaque)) & scene.bounds
    seat.memory.hearsay |= plan & ~select(seat.memory.tiles, scene.pack.tiles.known)
    learn(scene, seat, plan)
    return [Mapped(subject_of(scene.character(seat)))]


def spend_key(scene: Scene, key: str) -> bool:
    keys = scene.run.keys
    if key not in keys:
        return False
    keys[key] -= 1
    if not keys[key]:
        del keys[key]
    return True
