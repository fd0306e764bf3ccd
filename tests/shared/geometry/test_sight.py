import random

import numpy
import pytest
import tcod

from walkup_shared.geometry.grid import box, cell, cells, has, mask_of, offset, point
from walkup_shared.geometry.sight import RADIUS, cone, sight

SIDE = 24


def scattered(seed):
    chance = random.Random(seed)
    density = chance.choice([0.05, 0.15, 0.3])
    inside = box(1, 1, SIDE - 2, SIDE - 2)
    walls = box(0, 0, SIDE, SIDE) & ~inside
    walls |= mask_of(at for at in cells(inside) if chance.random() < density)
    return walls, inside & ~walls


@pytest.mark.parametrize("seed", range(10))
def test_whoever_you_can_see_can_see_you(seed):
    walls, floor = scattered(seed)
    views = {at: sight(walls, at) & floor for at in cells(floor)}
    assert all(has(views[other], at) for at, view in views.items() for other in cells(view))


@pytest.mark.parametrize("seed", range(10))
def test_sight_agrees_with_tcod_on_floor_tiles(seed):
    walls, floor = scattered(seed)
    clear = numpy.array([[has(floor, cell(x, y)) for x in range(SIDE)] for y in range(SIDE)])
    for origin in cells(floor):
        x, y = point(origin)
        lit = tcod.map.compute_fov(clear, (y, x), algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
        rows, columns = numpy.nonzero(lit & clear)
        theirs = mask_of(
            cell(int(column), int(row))
            for row, column in zip(rows, columns, strict=True)
            if (column - x) ** 2 + (row - y) ** 2 <= RADIUS * RADIUS + RADIUS
        )
        assert sight(walls, origin) & floor == theirs


def test_sight_is_round_and_reaches_eight_tiles():
    seen = sight(0, cell(20, 20))
    assert has(seen, cell(28, 20))
    assert not has(seen, cell(29, 20))
    assert has(seen, cell(26, 26))
    assert not has(seen, cell(27, 27))


@pytest.mark.parametrize("x", [0, 62])
def test_sight_never_wraps_round_the_edge_of_a_row(x):
    origin = cell(x, 10)
    assert all(abs(offset(origin, at)[0]) <= RADIUS for at in cells(sight(0, origin)))


def test_a_narrow_cone_covers_what_is_ahead_and_not_what_is_beside():
    narrow, wide = cone(cell(20, 20), "e", 90, 5), cone(cell(20, 20), "e", 180, 8)
    assert has(narrow, cell(23, 23))
    assert not has(narrow, cell(20, 22))
    assert has(wide, cell(20, 22))
    assert not has(wide, cell(19, 20))
