"""The pack and the equipment slots: taking, dropping, wearing and consuming."""

from walkup_server.engine.energy import READY
from walkup_server.game.building.devices import arm
from walkup_server.game.creatures.benefits import apply_benefit, capacity, would_help
from walkup_server.game.creatures.effects import refresh_speed
from walkup_server.game.creatures.identification import identify, is_known
from walkup_server.game.creatures.pickups import collect_ammo, is_ammo_to, step_on
from walkup_server.game.generation.contents.arsenal import IN_A_CABINET
from walkup_server.game.model.entities import Entity, ItemInstance
from walkup_server.game.model.facts import Deed, Did, Fact, Handled, Handling, subject_of
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.spawn import lying, new_thing


def pick_up(scene: Scene, player: Entity, entity: Entity, thing: ItemInstance) -> Outcome:
    item, gear = scene.pack.item[thing.kind], player.gear
    if item.key or item.reads:
        return Done(READY, step_on(scene, player))
    if is_ammo_to(scene, player, thing):
        facts = collect_ammo(scene, player, entity, thing)
        return Done(READY, facts) if facts else Refusal.POOL_FULL
    if item.slot and item.slot not in gear.worn:
        return use_here(scene, player, entity, thing)
    if len(gear.pack) >= capacity(scene, player):
        return Refusal.PACK_FULL
    scene.floor.entities.remove(entity)
    gear.pack.append(thing)
    took = Handled(subject_of(player), Handling.TOOK, thing.kind)
    return Done(READY, [took, *_close_cabinet(scene, player, entity)])


def use_here(scene: Scene, player: Entity, entity: Entity, thing: ItemInstance) -> Outcome:
    if is_ammo_to(scene, player, thing) or scene.pack.item[thing.kind].key:
        return pick_up(scene, player, entity, thing)
    if refusal := _cannot_use(scene, player, thing, packed=False):
        return refusal
    scene.floor.entities.remove(entity)
    facts, replaced = _apply(scene, player, thing)
    facts += _put_down(scene, player, replaced) if replaced else []
    facts += _close_cabinet(scene, player, entity)
    return Done(READY * scene.pack.item[thing.kind].time // 100, facts)


def use(scene: Scene, user: Entity, index: int) -> Outcome:
    pack = user.gear.pack
    if index >= len(pack):
        return Refusal.NO_ITEM
    if refusal := _cannot_use(scene, user, pack[index], packed=True):
        return refusal
    thing = pack.pop(index)
    facts, replaced = _apply(scene, user, thing)
    if replaced:
        pack.insert(index, replaced)
    return Done(READY * scene.pack.item[thing.kind].time // 100, facts)


def drop(scene: Scene, player: Entity, index: int) -> Outcome:
    if index >= len(player.gear.pack):
        return Refusal.NO_ITEM
    return Done(READY, _put_down(scene, player, player.gear.pack.pop(index)))


def remove(scene: Scene, player: Entity, slot: str) -> Outcome:
    gear = player.gear
    if slot not in gear.worn:
        return Refusal.NO_ITEM
    if len(gear.pack) > scene.stat(player, "pack") - _room_in(scene, gear.worn[slot]):
        return Refusal.PACK_NEEDED
    thing = gear.worn.pop(slot)
    if gear.in_hand == slot:
        guns = (name for name, other in gear.worn.items() if scene.pack.item[other.kind].gun)
        gear.in_hand, player.body.aimed = next(guns, ""), False
    refresh_speed(scene, player)
    if len(gear.pack) >= capacity(scene, player):
        return Done(READY, _put_down(scene, player, thing))
    gear.pack.append(thing)
    return Done(READY, [Handled(subject_of(player), Handling.REMOVED, thing.kind)])


def _close_cabinet(scene: Scene, player: Entity, taken: Entity) -> list[Fact]:
    """Once a cabinet has given one thing for each member of the party, the rest are gone."""
    entities = scene.floor.entities
    rest = [one for one in entities.fixtures if taken.cabinet and one.cabinet == taken.cabinet]
    if not rest or IN_A_CABINET - len(rest) < len(scene.run.members):
        return []
    for one in rest:
        entities.remove(one)
    return [Did(subject_of(player), Deed.SHUT_OUT)]


def _room_in(scene: Scene, thing: ItemInstance | None) -> int:
    return scene.pack.item[thing.kind].stats.get("pack", 0) if thing else 0


def _cannot_use(scene: Scene, user: Entity, thing: ItemInstance, *, packed: bool) -> Refusal | None:
    item = scene.pack.item[thing.kind]
    if item.slot:
        replaced = user.gear.worn.get(item.slot)
        room = scene.stat(user, "pack") - _room_in(scene, replaced) + _room_in(scene, thing)
        held = len(user.gear.pack)
        if packed and not replaced:
            held -= 1
        return Refusal.PACK_NEEDED if held > room else None
    if item.attachment:
        return None if user.gear.gun else Refusal.NO_GUN
    if item.device:
        return None if scene.pack.device[item.device].fuse is None else Refusal.THROW_IT
    if not item.benefit:
        return Refusal.THROW_IT
    return (
        None
        if would_help(user, item.benefit) or not is_known(scene, thing.kind)
        else Refusal.UNHURT
    )


def _apply(
    scene: Scene, user: Entity, thing: ItemInstance
) -> tuple[list[Fact], ItemInstance | None]:
    """Consume or wear a thing. Also returns whatever had to come off."""
    item, gear, who = scene.pack.item[thing.kind], user.gear, subject_of(user)
    user.body.aimed = False
    if item.benefit:
        consumed = Handled(who, Handling.CONSUMED, thing.kind)
        learnt = identify(scene, user, thing.kind)
        return [*(learnt or [consumed]), *apply_benefit(scene, user, item.benefit)], None
    if item.attachment and (held := gear.gun):
        old, held.fitted = held.fitted, thing.kind
        return [Did(who, Deed.FITTED, f"kind.{thing.kind}")], new_thing(
            scene.pack, old
        ) if old else None
    if item.device:
        arm(scene, item.device, user.at, user.seat)
        return [Did(who, Deed.SET, f"kind.{item.device}")], None
    replaced, gear.worn[item.slot] = gear.worn.get(item.slot), thing
    if item.gun:
        gear.in_hand = item.slot
    refresh_speed(scene, user)
    return [Handled(who, Handling.DREW if item.gun else Handling.WORE, thing.kind)], replaced


def _put_down(scene: Scene, player: Entity, thing: ItemInstance) -> list[Fact]:
    scene.floor.entities.add(lying(thing, player.at))
    return [Handled(subject_of(player), Handling.DROPPED, thing.kind)]
