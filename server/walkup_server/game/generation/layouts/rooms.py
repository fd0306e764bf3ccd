"""Floors made by binary space partition: walls, corridors, doors and the two staircases."""

from functools import lru_cache
from itertools import combinations

from walkup_server.content.schema.floors import Partitioned
from walkup_server.content.schema.pack import Pack
from walkup_server.engine.dice import Dice
from walkup_server.engine.partition import Rect, partition, ring
from walkup_server.game.generation.draft import Draft
from walkup_server.game.generation.layouts.checks import FEWEST_ROOMS
from walkup_server.game.generation.layouts.furniture import furnish
from walkup_server.game.generation.layouts.vaults import allot_rooms, press_vault
from walkup_server.game.model.floor import Site
from walkup_shared.geometry.grid import STRIDE, Cell, Mask, cell, cells, grown, point, steps_between

_DESCRIBED, _FURTHEST, _STAIR_DOORS = 30, 3, 2
_WINDOW_PERIOD, _WINDOW_WIDTH = 6, 3


def draw(
    draft: Draft, plan: Partitioned, vaults: tuple[list[str], list[str]], *, fork: bool
) -> bool:
    """Lay the floor out as rooms and corridors.

    False if there are too few rooms, if an authored room that has to be there does not fit, or if
    a staircase's room has only one way out.
    """
    pack, dice, shell, sizes = draft.pack, draft.dice, draft.shell, (plan.smallest, plan.largest)
    if plan.ring:
        rooms, corridors = ring(
            shell.inset(1), dice, depth=plan.ring, smallest=sizes[0], largest=sizes[1]
        )
    else:
        rooms, corridors = partition(
            shell.inset(1), dice, smallest=sizes[0], largest=sizes[1], corridors=plan.corridors
        )
    if len(rooms) < FEWEST_ROOMS or any(min(one.width, one.height) < 1 for one in rooms):
        return False
    first, last, other = _stair_rooms(rooms, dice, fork=fork)
    spare = [room for room in rooms if room not in (first, last, other if fork else last)]
    allotted = allot_rooms(pack, vaults[0] + vaults[1], spare)
    # Most partitions of a small floor fail here, so nothing is drawn before.
    if not set(vaults[0]) <= set(allotted.values()):
        return False

    _raise_walls(draft, plan, shell)
    halls = _lay_corridors(draft, plan, corridors)
    types = {room: _room_type(pack, plan, room, dice) for room in rooms}
    for room in rooms:
        kind = pack.room[types[room]]
        draft.cover(room, kind.floor)
        if kind.front:
            draft.fill(_wall_between(room.mask, halls), kind.front)
    draft.rooms, draft.room_count = [room.mask for room in rooms], len(rooms)
    doorways = _hang_doors(draft, plan, halls, [first.mask, last.mask])
    if any((grown(room.mask) & doorways).bit_count() < _STAIR_DOORS for room in (first, last)):
        return False
    draft.start, draft.exit = _landing(first, doorways, dice), _landing(last, doorways, dice)
    draft.fork = _landing(other, doorways, dice) if fork else None
    for room, name in allotted.items():
        press_vault(draft, name, room)
        del types[room]
    keep_clear = grown(doorways | draft.stairs)
    for room, name in types.items():
        furnish(draft, room, pack.room[name], keep_clear)
        if room != first and dice.percent(_DESCRIBED):
            draft.sites.append(Site(room, "room", name))
    return True


def _raise_walls(draft: Draft, plan: Partitioned, shell: Rect) -> None:
    draft.cover(shell, plan.facade)
    draft.cover(shell.inset(1), plan.wall)
    if plan.window:
        draft.lay(_windows(shell), plan.window)


@lru_cache(maxsize=64)
def _windows(shell: Rect) -> tuple[Cell, ...]:
    def is_window(at: Cell) -> bool:
        x, y = point(at - cell(shell.x, shell.y))
        along, length = (x, shell.width) if y in (0, shell.height - 1) else (y, shell.height)
        return 1 < along < length - 2 and (along + 4) % _WINDOW_PERIOD < _WINDOW_WIDTH

    return tuple(filter(is_window, cells(shell.edge)))


def _lay_corridors(draft: Draft, plan: Partitioned, corridors: list[Rect]) -> Mask:
    """Floor the corridors.

    Where one corridor ends at another, the wall between them is taken out.
    """
    halls = 0
    for corridor in corridors:
        halls |= _wall_between(corridor.mask, halls) | corridor.mask
    draft.fill(halls, plan.corridor)
    return halls


def _wall_between(one: Mask, other: Mask) -> Mask:
    """The tiles with one area directly on one side and the other on the opposite side."""
    between = 0
    for step in (1, STRIDE):
        between |= one << step & other >> step | one >> step & other << step
    return between & ~one & ~other


def _room_type(pack: Pack, plan: Partitioned, room: Rect, dice: Dice) -> str:
    weights = {
        name: weight
        for name, weight in plan.rooms.items()
        if (kind := pack.room[name]).smallest[0] <= room.width <= kind.largest[0]
        and kind.smallest[1] <= room.height <= kind.largest[1]
    }
    return dice.weighted(weights or plan.rooms)


def _stair_rooms(rooms: list[Rect], dice: Dice, *, fork: bool) -> tuple[Rect, Rect, Rect]:
    """Where there are two ways on, both are far from the arrival, or the nearer would be taken."""

    def centre(room: Rect) -> Cell:
        return cell(room.x + room.width // 2, room.y + room.height // 2)

    first = dice.pick(rooms)
    if fork:
        pivot = centre(first)
        first = max(rooms, key=lambda room: steps_between(pivot, centre(room)))
    by_distance = sorted(rooms, key=lambda room: -steps_between(centre(first), centre(room)))
    last = dice.pick(by_distance[:2])
    others = [room for room in by_distance[:_FURTHEST] if room != last] or [first]
    return first, last, max(others, key=lambda room: steps_between(centre(last), centre(room)))


def _hang_doors(draft: Draft, plan: Partitioned, halls: Mask, stair_rooms: list[Mask]) -> Mask:
    """Give each room a door to the corridor, join up the rest, and add some loops."""
    areas = [*draft.rooms, halls]
    margins = [grown(area) for area in areas]
    walls = [
        (one, other, wall)
        for one, other in combinations(range(len(areas)), 2)
        if margins[one] & margins[other] and (wall := _wall_between(areas[one], areas[other]))
    ]
    walls = sorted(draft.dice.shuffled(walls), key=lambda pair: pair[1] != len(draft.rooms))
    group = list(range(len(areas)))
    doors_of = [0] * len(areas)
    wanted = [_STAIR_DOORS if area in stair_rooms else 0 for area in areas]
    doorways = 0
    for one, other, wall in walls:
        dead_end = min(doors_of[one] - wanted[one], doors_of[other] - wanted[other]) < 0
        if group[one] == group[other] and not dead_end and not draft.dice.percent(plan.loops):
            continue
        places = list(cells(wall & ~grown(doorways) or wall))
        door = draft.dice.pick(places[1:-1] or places)
        draft.lay([door], draft.dice.weighted(plan.doors))
        doorways |= 1 << door
        doors_of[one] += 1
        doors_of[other] += 1
        group = [group[one] if number == group[other] else number for number in group]
    return doorways


def _landing(room: Rect, doorways: Mask, dice: Dice) -> Cell:
    return dice.pick(list(cells(room.edge & ~grown(grown(doorways)) or room.edge)))
