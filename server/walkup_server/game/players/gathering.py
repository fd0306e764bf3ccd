"""What exploring takes from the tiles that it walks to."""

from walkup_protocol.actions import Explore
from walkup_server.content.schema.items import Item
from walkup_server.game.actions import inventory
from walkup_server.game.creatures.pickups import is_ammo_to
from walkup_server.game.model.entities import Entity, ItemInstance
from walkup_server.game.model.facts import Handled, Handling, subject_of
from walkup_server.game.model.outcomes import Done, Outcome
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat

_BURDENS = ("weight", "noise")
"""The stats of which more is worse."""


def gather(scene: Scene, seat: Seat, order: Explore, step: Done) -> Done:
    """Add to a step the taking of what lies there. Each thing costs its turn.

    Whatever the player has stood on before, or dropped, is left alone.
    """
    me, cost, facts = scene.character(seat), step.cost, list(step.facts)
    for entity in scene.floor.entities.at(me.at):
        remembered, thing = seat.memory.things.get(entity.id), entity.thing
        if not (thing and remembered and not remembered.visited and me.body.health):
            continue
        found = Handled(subject_of(me), Handling.FOUND, thing.kind)
        wanted = found in facts and not entity.cabinet and _is_wanted(scene, me, thing, order)
        if wanted and isinstance(taken := _take(scene, me, entity, thing), Done):
            facts.remove(found)
            cost, facts = cost + taken.cost, [*facts, *taken.facts]
    return Done(cost, facts)


def _is_wanted(scene: Scene, me: Entity, thing: ItemInstance, order: Explore) -> bool:
    """Equipment that would replace something, or has a price, is for the player to weigh."""
    item = scene.pack.item[thing.kind]
    if item.family:
        return False
    if not order.hands_off:
        return bool(item.benefit)
    if item.slot:
        return item.slot not in me.gear.worn and not _has_drawback(item)
    return not is_ammo_to(scene, me, thing)


def _has_drawback(item: Item) -> bool:
    return any(n > 0 if stat in _BURDENS else n < 0 for stat, n in item.stats.items())


def _take(scene: Scene, me: Entity, entity: Entity, thing: ItemInstance) -> Outcome:
    """Pick a thing up. The gun in hand stays there."""
    in_hand = me.gear.in_hand
    taken = inventory.pick_up(scene, me, entity, thing)
    if isinstance(taken, Done) and in_hand and me.gear.in_hand != in_hand:
        me.gear.in_hand = in_hand
        return Done(taken.cost, [Handled(subject_of(me), Handling.TOOK, thing.kind)])
    return taken
