"""Keeps a player's memory of tiles and things, and their list of who is in view."""

from operator import attrgetter

from walkup_server.game.model.entities import Entity
from walkup_server.game.model.knowledge import Memory, RememberedThing
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_shared.geometry.grid import Mask, spans, steps_between

_SPOTTING_REACH = 2
_PLACE = attrgetter("at")


def _new_alias(seat: Seat) -> int:
    seat.knowledge.last_alias += 1
    return seat.knowledge.last_alias


def learn(scene: Scene, seat: Seat, places: Mask) -> None:
    terrain = scene.floor.terrain
    if (memory := seat.knowledge.memories.get(seat.floor)) is None:
        memory = seat.knowledge.memories[seat.floor] = Memory(bytes(len(terrain)))
    fresh = memory.checked[2] if memory.checked[:2] == (terrain, memory.tiles) else 0
    if places & ~fresh:
        tiles = bytearray(memory.tiles)
        for start, stop in spans(places & ~fresh & scene.bounds):
            tiles[start:stop] = terrain[start:stop]
        memory.tiles = memory.tiles if tiles == memory.tiles else bytes(tiles)
        memory.checked = terrain, memory.tiles, fresh | places


def remember_things(scene: Scene, seat: Seat, me: Entity, seen: Mask) -> list[Entity]:
    """Update the memory of the things in sight. Returns what is new and worth a mention."""
    memory, new = seat.memory, []
    present = [one for one in scene.floor.entities.fixtures if seen >> one.at & 1]
    things = {number: old for number, old in memory.things.items() if not seen >> old.at & 1}
    # Aliases are handed out in reading order, since entity ids tell what else was made.
    for entity in sorted(present, key=_PLACE):
        known = memory.things.get(entity.id)
        if not known:
            if _is_concealed(entity, me):
                continue
            known = RememberedThing(_new_alias(seat), entity.kind, entity.at, 0)
            if _is_remarkable(scene, entity):
                new.append(entity)
        count = entity.thing.count if entity.thing else 0
        attracts = entity.thing or entity.captive or entity.contents is not None
        visited = known.visited or entity.at == me.at or not attracts
        if known.at != entity.at or known.count != count or known.visited != visited:
            known = RememberedThing(known.alias, known.kind, entity.at, count, visited)
        things[entity.id] = known
    memory.things = things
    return new


def _is_concealed(entity: Entity, viewer: Entity) -> bool:
    """Whether a trap goes unnoticed.

    An enemy's trap is spotted from close by, and never at a sprint.
    """
    armed = entity.armed
    if not armed or armed.seat is not None or armed.ticks is not None:
        return False
    return viewer.body.sprinting or steps_between(viewer.at, entity.at) > _SPOTTING_REACH


def _is_remarkable(scene: Scene, entity: Entity) -> bool:
    if entity.armed:
        return entity.armed.seat is None and entity.armed.ticks is None
    return bool(
        entity.captive
        or (
            entity.thing
            and not (scene.pack.item[entity.kind].ammo or scene.pack.item[entity.kind].reads)
        )
    )


def track_actors(scene: Scene, seat: Seat, me: Entity, seen: Mask) -> list[Entity]:
    """Update who is in view. Returns the enemies who have just come into it."""
    actors = [one for one in scene.floor.entities.actors if seen >> one.at & 1 and one.is_present]
    in_view, new = {}, []
    for actor in sorted(actors, key=_PLACE):
        if actor is me:
            continue
        in_view[actor.id] = seat.knowledge.in_view.get(actor.id) or _new_alias(seat)
        if actor.mind and actor.id not in seat.knowledge.in_view:
            new.append(actor)
    seat.knowledge.in_view = in_view
    return new
