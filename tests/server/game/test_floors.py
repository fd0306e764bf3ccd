import pytest

from walkup_server.content.loader import built_in
from walkup_server.game.floors.build import build_floor
from walkup_shared.grid import STRIDE, has
from walkup_shared.sight import sight

PACK = built_in()
NEIGHBOURS = [dy * STRIDE + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1)]


def make(seed, number, difficulty="normal"):
    return build_floor(PACK, str(seed), "express", difficulty, number)


def flood(start, ground):
    """Written apart from the generator's own flood, so that it can catch that out."""
    reached, todo = {start}, [start]
    while todo:
        at = todo.pop()
        fresh = [
            at + step for step in NEIGHBOURS if at + step in ground and at + step not in reached
        ]
        reached.update(fresh)
        todo += fresh
    return reached


def threat(floor):
    return sum(PACK.enemy[one.kind].threat for one in floor.entities if one.mind)


@pytest.mark.parametrize("number", range(1, 9))
def test_two_hundred_seeds_of_a_floor_are_connected_and_fair(number):
    stage = PACK.mode["express"].floors[number - 1]
    for seed in range(200):
        floor = make(seed, number)
        tiles = {at: PACK.tiles.kinds[value] for at, value in enumerate(floor.terrain)}
        ground = {at for at, tile in tiles.items() if tile.walkable or tile.opens_to}
        hostages = {one.at for one in floor.entities if one.captive}
        assert flood(floor.start, ground - hostages) == ground - hostages, seed
        assert (floor.exit is None) == (number == 8)
        assert floor.exit is None or tiles[floor.exit].stairs == "up"
        assert (tiles[floor.start].stairs == "down") == (number > 1)
        assert floor.rooms >= 5
        assert len(hostages) >= max(1, stage.hostages), seed
        places = [one.at for one in floor.entities]
        assert len(set(places)) == len(places)
        assert all(tiles[one.at].walkable == (one.contents is None) for one in floor.entities)
        unlocked = flood(floor.start, {at for at in ground - hostages if not tiles[at].lock})
        keys = [one.at for one in floor.entities if one.kind == "keycard"]
        assert len(keys) == sum(bool(tile.lock) for tile in tiles.values())
        assert {*keys, floor.exit or floor.start} <= unlocked, seed
        present = {one.kind for one in floor.entities}
        assert all(present & set(group) for group in stage.finds), seed

        opaque = sum(1 << at for at, tile in tiles.items() if tile.opaque)
        near = [
            one for one in floor.entities if one.mind and has(sight(opaque, floor.start), one.at)
        ]
        # The lobby's first lookout stands in view on purpose, with his back turned for good.
        assert [(one.mind.facing, one.mind.routine) for one in near] == [("n", "stand")] * (
            number == 1
        )


def test_the_same_seed_gives_the_same_floor_and_another_seed_another():
    assert make("a", 3) == make("a", 3)
    assert make("a", 3).terrain != make("b", 3).terrain


def test_threat_grows_with_height_and_with_difficulty():
    by_floor = [threat(make(1, number)) for number in range(2, 8)]
    assert by_floor == sorted(set(by_floor))
    assert threat(make(1, 5, "easy")) < threat(make(1, 5)) < threat(make(1, 5, "hard"))


def test_each_zone_has_terrain_that_no_other_has():
    terrain = [
        {v for seed in range(3) for v in make(seed, number).terrain} for number in range(2, 8)
    ]
    for own in terrain:
        assert own - set().union(*(other for other in terrain if other is not own))
