"""Fits out a furnished plan: lights, sprinklers, fixtures, vents and plants."""

from walkup_server.content.schema.floors import Fittings
from walkup_server.game.generation.draft import Draft
from walkup_server.game.model.floor import UNLIT, Layer
from walkup_shared.geometry.grid import (
    DIRECTIONS,
    STEPS,
    STRIDE,
    Cell,
    Mask,
    cells,
    grown,
    has,
    mask_of,
    point,
    turned,
)
from walkup_shared.geometry.routes import has_a_way_round
from walkup_shared.geometry.sight import disc

_SPRINKLER_SPACING = 4
_SHOOTS, _SHOOT_LENGTH, _BRANCHING = 2, 4, 30


def fit_out(draft: Draft, fittings: Fittings) -> None:
    for room in draft.rooms:
        _light(draft, fittings, room)
        if draft.dice.percent(fittings.sprinklers):
            heads = (
                at for at in cells(room) if not any(one % _SPRINKLER_SPACING for one in point(at))
            )
            draft.layers.add(
                Layer.SPRINKLER, mask_of(heads) & draft.where(draft.pack.tiles.walkable)
            )
    for terrain, count in fittings.fixtures.items():
        for _ in range(count):
            stand_by_a_wall(draft, draft.dice.pick(draft.rooms), terrain)
    draft.layers.remove(Layer.SPRINKLER, ~draft.where(draft.pack.tiles.walkable))
    _cut_vents(draft, fittings)
    if fittings.foliage:
        _grow(draft, fittings)


def stand_by_a_wall(draft: Draft, room: Mask, terrain: str) -> Cell | None:
    tiles = draft.pack.tiles
    ways_in = grown(room) & ~room & (draft.where(tiles.doors) | draft.where(tiles.walkable))
    return stand_clear(draft, room & grown(~room & draft.shell.mask) & ~grown(ways_in), terrain)


def stand_clear(draft: Draft, places: Mask, terrain: str) -> Cell | None:
    """Put a fitting on one of some tiles, where it keeps the tiles round it joined."""
    tiles, entities = draft.pack.tiles, draft.entities
    ground = draft.where(tiles.walkable)
    taken = grown(draft.stairs | draft.reserved | draft.where(tiles.doors) | draft.handled)
    taken |= mask_of(one.at for one in entities)
    for at in draft.dice.shuffled(list(cells(places & ground & ~taken))):
        if has_a_way_round(at, ground):
            draft.lay([at], terrain)
            draft.layers.remove(Layer.SPRINKLER, 1 << at)
            return at
    return None


def _light(draft: Draft, fittings: Fittings, room: Mask) -> None:
    if not has(room, draft.start) and draft.dice.percent(fittings.unlit):
        draft.layers.add(UNLIT, room)
        if fittings.lamp and draft.dice.percent(50):
            stand_by_a_wall(draft, room, fittings.lamp)


def _cut_vents(draft: Draft, fittings: Fittings) -> None:
    tiles = draft.pack.tiles
    ground, walls = draft.where(tiles.walkable), draft.where(tiles.opaque)
    for room in draft.rooms:
        walls &= ~room
    through = (ground << 1 & ground >> 1 & walls << STRIDE & walls >> STRIDE) | (
        ground << STRIDE & ground >> STRIDE & walls << 1 & walls >> 1
    )
    free = through & walls & ~grown(grown(draft.where(tiles.doors)))
    for _ in range(fittings.vents):
        if free:
            draft.lay([at := draft.dice.pick(list(cells(free)))], fittings.vent)
            free &= ~disc(at, 4)


def _grow(draft: Draft, fittings: Fittings) -> None:
    """Shoots wander out from each root over bare floor, and now and then they fork."""
    dice, tiles = draft.dice, draft.pack.tiles
    stairs = draft.stairs
    soil = (
        draft.where(tiles.walkable)
        & ~draft.where(tiles.wet)
        & ~grown(draft.where(tiles.doors) | stairs)
    )
    soil &= ~draft.reserved
    roots = [at for at, number in enumerate(draft.terrain) if tiles.names[number] == fittings.roots]
    shoots = [(at, dice.pick(DIRECTIONS), _SHOOT_LENGTH) for at in roots for _ in range(_SHOOTS)]
    while shoots:
        at, heading, vigour = shoots.pop()
        at += STEPS[heading]
        if vigour and has(soil, at):
            draft.lay([at], fittings.foliage)
            for _ in range(2 if dice.percent(_BRANCHING) else 1):
                shoots.append(
                    (at, turned(heading, dice.between(-1, 1)), dice.between(0, vigour - 1))
                )
