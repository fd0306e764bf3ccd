"""What each seed deals, and cabinets."""

from collections import Counter

import pytest

from benchmarks.targets.builds import early_guns
from tests.support.drawn import party, table
from walkup_protocol.actions import Explore, PickUp, UseHere
from walkup_server.content.loader import built_in
from walkup_server.content.schema.floors import Mark
from walkup_server.game.generation.build import FloorInputs, build_floor
from walkup_server.game.generation.contents.arsenal import cabinet_contents, dealt_stage
from walkup_server.game.model.spawn import new_thing

PACK = built_in()
CABINET = Mark(terrain="strongbox", container="display_cabinet")


def dealt(seed, mode="express", locked=()):
    record = PACK.mode[mode]
    stages = [dealt_stage(PACK, seed, record, at + 1, locked) for at in range(len(record.floors))]
    return [[group[0] for group in stage.finds] for stage in stages]


@pytest.mark.parametrize("mode", ["express", "full"])
@pytest.mark.parametrize("seed", "123456")
def test_a_seed_deals_no_gun_twice_each_with_its_ammunition_and_one_that_is_quiet(seed, mode):
    floors = dealt(seed, mode)
    guns = [name for floor in floors for name in floor if PACK.item[name].gun]
    assert len(guns) == len(set(guns)) == 5
    assert any(PACK.item[name].gun.ambush > 1 for name in guns)
    for floor in floors:
        needed = {PACK.item[name].gun.ammo for name in floor if PACK.item[name].gun}
        assert needed <= {PACK.item[name].ammo for name in floor}


@pytest.mark.parametrize("seed", "123456")
def test_cabinets_show_three_families_repeat_nothing_and_soon_cover_all_four(seed):
    shown = [cabinet_contents(PACK, seed, PACK.mode["express"], at, ()) for at in range(2, 8)]
    families = [{PACK.item[name].family for name in one} for one in shown]
    assert ({len(one) for one in families}, len(families[0] | families[1])) == ({3}, 4)
    assert len({name for one in shown for name in one}) == 18


def test_what_is_locked_is_never_dealt():
    found = {
        name for seed in range(20) for one in dealt(str(seed), locked=["dart_gun"]) for name in one
    }
    assert ("dart_gun" in found, "machine_gun" in found) == (False, True)


@pytest.mark.slow
def test_no_gun_lies_on_floors_two_to_four_of_most_seeds_and_each_floor_has_its_cabinet():
    seen = Counter(gun for seed in range(40) for gun in early_guns(seed))
    floors = [build_floor(PACK, "1", "express", "normal", at, FloorInputs()) for at in range(2, 8)]
    for floor in floors:
        assert sum(one.kind == "display_cabinet" for one in floor.entities) == 1
    assert max(seen.values()) <= 0.6 * 40
    assert len(seen) >= 15


def stocked(run):
    (cabinet,) = [one for one in run.scene.floor.entities if one.contents is not None]
    cabinet.contents = [new_thing(PACK, one) for one in ("hard_hat", "hip_flask", "fire_hose")]
    return run


@pytest.mark.parametrize("take", [PickUp, UseHere])
def test_a_cabinet_gives_one_of_its_three(take):
    run = stocked(table("@C", C=CABINET))
    run.walk("e")
    assert len(run.view.underfoot()) == 3
    run.do(take(run.view.underfoot()[1].id))
    assert (run.view.having_role("item"), run.notes[-1]) == ([], "you_shut_out")
    assert run.view.kit.worn["off_hand"].kind == "hip_flask"


def test_a_party_takes_one_each():
    ann, _ = party("21C", C=CABINET)
    stocked(ann).walk("e")
    left = [ann.do(UseHere(ann.view.underfoot()[0].id)) and len(ann.view.underfoot()) for _ in "ab"]
    assert left == [2, 0]


@pytest.mark.parametrize("hands_off", [False, True])
def test_exploring_opens_no_cabinet_and_takes_no_named_item(hands_off):
    run = stocked(table("@..C\n.i..", C=CABINET, i=Mark(item="hard_hat")))
    for _ in range(4):
        run.follow(Explore(hands_off=hands_off))
    assert (len(run.view.having_role("container")), "gadget" in run.view.kit.worn) == (1, False)
