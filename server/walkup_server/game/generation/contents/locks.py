"""Locks, and what is behind them. No key is ever behind a lock."""

from walkup_server.content.schema.floors import Fittings
from walkup_server.game.generation.contents.fittings import stand_by_a_wall
from walkup_server.game.generation.draft import Draft
from walkup_server.game.model.spawn import lying, new_container, new_thing
from walkup_shared.geometry.grid import Mask, cells, grown, mask_of, selector

_HOARD = 2


def lock_a_room(draft: Draft, fittings: Fittings) -> None:
    """Lock a room with a single way in, so that nobody's route is lengthened."""
    tiles = draft.pack.tiles
    passable, doors = draft.where(tiles.passable), draft.where(tiles.closed)
    stairs = draft.stairs
    vital = draft.where(selector(tile.touch for tile in tiles.kinds))
    for room in draft.dice.shuffled(draft.rooms) if fittings.locked_door else ():
        way_in = grown(room) & ~room & passable
        if (
            way_in.bit_count() == 1
            and way_in & doors
            and not room
            & (stairs | vital | draft.reserved | mask_of(one.at for one in draft.entities))
        ):
            draft.lay(cells(way_in), fittings.locked_door)
            draft.rooms.remove(room)
            draft.strongroom = room & passable
            return


def hide_treasure(draft: Draft, fittings: Fittings, open_ground: Mask) -> None:
    pack, dice = draft.pack, draft.dice
    if draft.strongroom:
        lock = pack.terrain[fittings.locked_door].lock
        key = next(name for name, item in pack.item.items() if item.key == lock)
        draft.entities.add(lying(new_thing(pack, key), dice.pick(list(cells(open_ground)))))
        for at in dice.shuffled(list(cells(draft.strongroom)))[:_HOARD]:
            draft.entities.add(lying(new_thing(pack, draft.stock(fittings.treasure)), at))


def stand_a_safe(draft: Draft, fittings: Fittings) -> None:
    """Add a safe. Its code has to come from a hostage. A blast opens it too."""
    room = draft.dice.pick(draft.rooms)
    if (at := stand_by_a_wall(draft, room, fittings.safe_stand)) is not None:
        hoard = [draft.stock(fittings.treasure) for _ in range(_HOARD)]
        draft.entities.add(new_container(draft.pack, fittings.safe, at, hoard))
