from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from tools.seeds import catalogue
from walkup_server.content.loader import built_in
from walkup_server.game.generation.build import FloorInputs, build_floor
from walkup_shared.geometry.grid import STRIDE, has, select, selector
from walkup_shared.geometry.sight import cone, sight


def test_plants_grow_differently_in_each_atrium():
    def foliage(seed):
        floor = build_floor(built_in(), seed, "express", "normal", 2)
        return select(floor.terrain, selector(name == "foliage" for name in built_in().terrain))

    assert len({foliage(str(seed)) for seed in range(5)} - {0}) == 5


@pytest.mark.parametrize("number", [2, 7])
def test_a_party_meets_more_enemies_and_supplies_in_the_same_layout(number):
    alone, four = (
        [build_floor(built_in(), seed, "express", "normal", number, terms) for seed in "12345"]
        for terms in (FloorInputs(), FloorInputs(4))
    )
    assert [one.terrain for one in alone] == [one.terrain for one in four]
    for part in ("mind", "thing"):
        few, many = (
            sum(bool(getattr(one, part)) for floor in floors for one in floor.entities)
            for floors in (alone, four)
        )
        assert many > 2 * few


PACK = built_in()


NEIGHBOURS = [dy * STRIDE + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1)]


def make(seed, number, difficulty="normal", mode="express", other_route=False):
    return build_floor(
        PACK, str(seed), mode, difficulty, number, FloorInputs(other_route=other_route)
    )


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


FLOORS = [("full", number, range(30)) for number in range(1, 31)]
FLOORS += [("express", number, range(40)) for number in range(2, 8)]
FLOORS += [
    pytest.param("full", number, range(30, 200), marks=pytest.mark.sweep) for number in range(1, 31)
]


@pytest.mark.parametrize(("mode", "number", "seeds"), FLOORS)
def test_every_floor_is_connected_solvable_and_fair(mode, number, seeds):
    stages, walks = (
        PACK.mode[mode].floors,
        [bool(one.walkable or one.opens_to) for one in PACK.tiles.kinds],
    )
    stage = stages[number - 1]
    for seed in seeds:
        floor = make(seed, number, mode=mode, other_route=seed % 2)
        tiles = [PACK.tiles.kinds[value] for value in floor.terrain]
        hostages = {one.at for one in floor.entities if one.captive}
        ground = {at for at, value in enumerate(floor.terrain) if walks[value]} - hostages
        locks = {at for at in ground if tiles[at].lock}
        unlocked = flood(floor.start, ground - locks)
        assert (flood(floor.start, ground) if locks else unlocked) == ground, seed
        stairs = {at for at in (floor.exit, floor.fork) if at is not None}
        assert len(stairs) == (number < len(stages)) + any(
            one.fork for one in stages[number : number + 1]
        )
        assert {tiles[at].stairs for at in stairs} <= {"up"}
        assert (tiles[floor.start].stairs == "down") == (number > 1)
        assert floor.rooms >= 5
        assert sum(one.is_hostage for one in floor.entities) >= stage.hostages, seed
        places = [one.at for one in floor.entities]
        assert len(set(places)) == len(places), seed
        assert all(tiles[one.at].walkable == (one.contents is None) for one in floor.entities)

        present = Counter(one.kind for one in floor.entities)
        assert all(present.keys() & set(group) for group in stage.finds), seed
        assert (present["keycard"], present["first_aid_station"]) == (len(locks), stage.refuge), (
            seed
        )
        needed = (
            stairs
            | hostages
            | {
                one.at
                for one in floor.entities
                if one.kind in ("keycard", "stair_key", "first_aid_station")
            }
        )
        if floor.task:
            goal = PACK.objective[floor.task.objective]
            switches = {
                at
                for at, value in enumerate(floor.terrain)
                if PACK.tiles.names[value] == goal.subject
            }
            assert not goal.subject or present[goal.subject] + len(switches) >= max(
                1, goal.count
            ), seed
            needed |= switches
        assert all(any(at + step in unlocked for step in NEIGHBOURS) for at in needed), seed

        in_view = sight(select(floor.terrain, PACK.tiles.opaque), floor.start)
        near = [one for one in floor.entities if one.mind and has(in_view, one.at)]
        # The lobby's first enemies are in view on purpose, where they will never see the start.
        assert bool(near) == (number == 1), seed
        for one in near:
            arc = 180 if one.mind.routine == "stand" else 360
            assert one.mind.routine != "patrol", seed
            assert not has(cone(one.at, one.mind.facing, arc, 5), floor.start), seed


@pytest.mark.slow
def test_every_enemy_item_room_objective_and_event_turns_up_in_a_tower():
    found = {PACK.rules.impostor} if any(one.impostors for one in PACK.zone.values()) else set()
    found |= set(PACK.creature(PACK.rules.player).wears)
    for seed, number in product(range(24), range(1, 31)):
        floor = make(seed, number, mode="full", other_route=seed % 2)
        found |= {one.name for one in floor.sites} | {floor.zone}
        found |= {floor.task and floor.task.objective, floor.omen and floor.omen.event}
        rules = [PACK.tower_rule[one] for one in [floor.hazard] if one]
        found |= {PACK.zone[floor.zone].event, *(one.event for one in rules)}
        for one in floor.entities:
            found |= {one.kind, *(thing.kind for thing in one.contents or ())}
            if one.mind:
                kind = PACK.enemy[one.kind]
                found |= {*kind.drops, *kind.wears * ("surrender" in kind.tactics)}
    imposed = [*PACK.mode["full"].heat.rules, *(one.rule for one in PACK.lieutenant.values())]
    for rule in [PACK.tower_rule[one] for one in imposed]:
        found |= {rule.event, *rule.adds}
    found |= {one.event for one in PACK.favour.values()}
    phases = {one.becomes for one in PACK.enemy.values()} - {""}
    assert {*PACK.enemy, *PACK.item, *PACK.vault, *PACK.objective, *PACK.event} - found == phases


def test_no_authored_room_comes_twice_in_a_tower():
    sites = [one for number in range(2, 30) for one in make(1, number, mode="full").sites]
    vaults = [one.name for one in sites if one.sort == "vault"]
    assert len(set(vaults)) == len(vaults) > 50


def test_the_catalogue_of_seeds_is_up_to_date():
    assert (Path(__file__).parents[4] / "docs/seeds.txt").read_text() == catalogue() + "\n"


def test_the_same_seed_gives_the_same_floor_and_another_seed_another():
    assert make("a", 3) == make("a", 3)
    assert make("a", 3).terrain != make("b", 3).terrain


def test_threat_grows_with_height_and_with_difficulty():
    by_floor = [
        sum(threat(make(seed, number, mode="full")) for seed in range(8))
        for number in range(2, 30, 5)
    ]
    assert by_floor == sorted(set(by_floor))
    assert threat(make(1, 5, "easy")) < threat(make(1, 5)) < threat(make(1, 5, "hard"))


def test_each_zone_has_terrain_that_no_other_has():
    terrain = [
        {v for seed in range(4) for v in make(seed, number, other_route=seed % 2).terrain}
        for number in range(2, 8)
    ]
    for own in terrain:
        assert own - set().union(*(other for other in terrain if other is not own))
