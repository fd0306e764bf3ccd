"""Makes entities from their content records."""

from collections.abc import Iterable

from walkup_server.content.schema.creatures import Creature, Routine
from walkup_server.content.schema.items import Kit
from walkup_server.content.schema.pack import Pack
from walkup_server.engine.dice import Dice
from walkup_server.engine.energy import NORMAL_SPEED, TICKS_PER_TURN, Energy
from walkup_server.game.model.entities import (
    Actor,
    Armed,
    Body,
    Captive,
    Entity,
    Gear,
    ItemInstance,
    Mind,
)
from walkup_shared.geometry.grid import Cell, Direction


def new_thing(pack: Pack, kind: str) -> ItemInstance:
    item = pack.item[kind]
    return ItemInstance(kind, item.gun.magazine if item.gun else item.rounds)


def lying(thing: ItemInstance, at: Cell) -> Entity:
    return Entity(thing.kind, at, thing=thing)


def new_hostage(kind: str, at: Cell) -> Entity:
    return Entity(kind, at, captive=Captive())


def new_creature(pack: Pack, kind: str, at: Cell, dice: Dice) -> Entity:
    creature = pack.creature(kind)
    energy = Energy(creature.stats.get("speed", NORMAL_SPEED))
    body = Body(creature.health, creature.health)
    entity = Entity(kind, at, actor=Actor(body, Gear(), energy, dice))
    equip(pack, entity, creature)
    return entity


def equip(pack: Pack, entity: Entity, kit: Creature | Kit) -> None:
    gear = entity.gear
    gear.worn = {pack.item[name].slot: new_thing(pack, name) for name in kit.wears}
    gear.in_hand = next((slot for slot, one in gear.worn.items() if pack.item[one.kind].gun), "")
    gear.pack, gear.ammo = [new_thing(pack, name) for name in kit.carries], dict(kit.ammo)


def new_enemy(
    pack: Pack, kind: str, at: Cell, facing: Direction, dice: Dice, routine: Routine | None = None
) -> Entity:
    enemy = new_creature(pack, kind, at, dice)
    enemy.mind = Mind(routine or pack.enemy[kind].routine, facing, [at])
    return enemy


def new_device(pack: Pack, kind: str, at: Cell, seat: int | None = None) -> Entity:
    fuse = pack.device[kind].fuse
    return Entity(kind, at, armed=Armed(None if fuse is None else fuse * TICKS_PER_TURN, seat))


def new_container(pack: Pack, kind: str, at: Cell, items: Iterable[str]) -> Entity:
    return Entity(kind, at, contents=[new_thing(pack, item) for item in items])
