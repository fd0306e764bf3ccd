import random

from walkup_server.engine.ground import Ground
from walkup_shared.geometry.grid import STRIDE, cell, select, selector
from walkup_shared.geometry.sight import sight

OPAQUE, ODD = selector([False, True, True, False]), selector([False, True, False, True])


def test_what_is_remembered_stays_true_as_tiles_change():
    chance = random.Random(1)
    ground = Ground(bytes(chance.choices(range(4), [20, 1, 1, 5], k=STRIDE * 24)))
    for _ in range(150):
        places = [cell(chance.randrange(30), chance.randrange(12)) for _ in range(25)]
        ground = ground.with_tile(places[0], chance.randrange(4))
        assert ground[ODD] == select(ground.terrain, ODD)
        walls = select(ground.terrain, OPAQUE)
        assert [ground.view_from(at, OPAQUE) for at in places] == [
            sight(walls, at) for at in places
        ]
