"""A careful command is refused whenever it can hurt the party, and tells nothing unseen."""

import random

import pytest

from tests.support.drawn import enemy, party, table, tile
from walkup_protocol.actions import (
    Ability,
    Crouch,
    Fire,
    Interact,
    Move,
    Push,
    Shoot,
    Sprint,
    Stop,
    Throw,
    Use,
    Vault,
    Wait,
)
from walkup_protocol.messages import Command
from walkup_server.content.schema.floors import Mark
from walkup_server.content.schema.items import Kit
from walkup_server.game.model.entities import Armed
from walkup_server.game.model.spawn import equip, new_device
from walkup_shared.geometry.grid import DIRECTIONS, cell, cells, point

FIRE = Mark(layers=("fire",))
BOTTLE = tile("gas_bottle")
_ILLS = {"burning", "bleeding", "stunned", "blinded", "poisoned"}


def warning(run, action):
    answer = run.match.admit(run.number, Command(10**6, run.view.seq, action, careful=True))
    return answer if isinstance(answer, str) else None


def holding(run, kind):
    run.me.gear.pack.clear()
    run.give(kind)
    run.do(Stop())
    return run


def test_a_throw_is_judged_by_where_it_lands():
    assert warning(holding(table("@.n.."), "firebomb"), Throw(0, (3, 1))) == "hurts_you"
    assert warning(holding(table("@...."), "firebomb"), Throw(0, (3, 1))) is None


def test_a_blast_that_sets_off_another_counts():
    assert warning(table("@.0.0", **{"0": BOTTLE}), Shoot((5, 1))) == "hurts_you"
    assert warning(table("@...0", **{"0": BOTTLE}), Shoot((5, 1))) is None


def test_fire_that_will_reach_a_bottle_counts():
    run = holding(table("@.0...", **{"0": BOTTLE}), "firebomb")
    assert warning(run, Throw(0, (4, 1))) == "hurts_you"


def _firebomb_on(drawing, floor="concrete"):
    ann, *_ = party(drawing, b=BOTTLE, x=tile("crate"), **{",": tile(floor)})
    return holding(ann, "firebomb")


def test_fire_that_can_spread_along_crates_to_a_bottle_counts():
    room = ",bxxxxxxx,\n1,,,,,,,,,\n,,,,,,,,,,\n,,,,,,,,,,\n2,,,,,,,,,"
    assert warning(_firebomb_on(room), Throw(0, (8, 2))) == "may_hurt_you"
    assert warning(_firebomb_on(room.replace("bxx", "bx,")), Throw(0, (8, 2))) is None
    swapped = room.translate(str.maketrans("12", "21"))
    assert warning(_firebomb_on(swapped), Throw(0, (8, 2))) == "may_hurt_teammate"


def test_wet_crates_carry_no_fire():
    run = _firebomb_on(",bxxxxxxx,\n1,,,,,,,,,\n,,,,,,,,,,\n,,,,,,,,,,\n2,,,,,,,,,")
    run.scene.floor.layers.add("wet", 1 << cell(4, 1))
    assert warning(run, Throw(0, (8, 2))) is None


def test_fire_is_followed_over_four_tiles_of_carpet():
    run = holding(table("b.........\n@.........", b=BOTTLE), "firebomb")
    assert warning(run, Throw(0, (7, 2))) == "may_hurt_you"
    assert warning(run, Throw(0, (8, 2))) is None


def test_a_fire_that_is_already_spreading_is_no_reason_to_ask():
    run = table("b....f..\n@.......", b=BOTTLE, f=FIRE)
    assert warning(run, Move("e")) is None


def test_a_miss_that_could_burst_a_bottle_counts():
    run = table("@g0", g=enemy("bruiser", "e"), **{"0": BOTTLE})
    assert warning(run, Fire(run.seen.id)) == "may_hurt_you"


def test_a_miss_beside_a_teammate_counts():
    ann, _ = party("1...g.b\n......2", g=enemy("bruiser", "n"), b=BOTTLE)
    assert warning(ann, Fire(ann.seen.id)) == "may_hurt_teammate"


def test_swapping_a_teammate_into_fire_counts():
    ann, _ = party("12")
    ann.scene.floor.layers.add("fire", 1 << ann.me.at, 5)
    assert warning(ann, Move("e")) == "hurts_teammate"


def test_restoring_power_to_the_water_underfoot_counts():
    run = table("Y@W", Y=tile("tripped_breaker"), W=tile("wiring"))
    run.cover_with("wet")
    assert warning(run, Interact("w")) == "hurts_you"


def test_a_step_on_the_way_out_of_fire_is_not_questioned():
    run = table("@f.", f=FIRE)
    assert warning(run, Move("e")) == "hurts_you"
    run.scene.floor.layers.add("fire", 1 << run.me.at, 5)
    assert warning(run, Move("e")) is None


def test_fire_is_no_danger_to_whoever_is_proof_against_it():
    run = table("@..").wear("fire_coat")
    run.scene.floor.layers.add("fire", 1 << cell(2, 1), 5)
    assert warning(run, Move("e")) is None


def test_a_trap_that_has_not_been_spotted_is_not_given_away():
    run = table("@......").learn("slide")
    run.scene.floor.entities.add(new_device(run.match.pack, "armed_mine", cell(4, 1)))
    run.do(Wait())
    assert warning(run, Ability("slide", (2, 1))) is None
    run.walk("e")
    assert warning(run, Ability("slide", (3, 1))) == "hurts_you"


def test_a_harmful_pill_is_questioned_only_once_it_is_known():
    run = table("@.")
    pack = run.match.pack
    kind = next(
        name
        for name, one in pack.item.items()
        if one.unlabelled and one.benefit.effect == "poisoned"
    )
    assert warning(holding(run, kind), Use(0)) is None
    run.match.run.identified.append(kind)
    assert warning(run, Use(0)) == "hurts_you"


def _cluttered(chance):
    """Two players in a room that both can see all of, among things that go off."""
    marks = {
        "b": BOTTLE,
        "e": tile("extinguisher"),
        "k": tile("cooler"),
        "j": tile("junction_box"),
        "q": tile("shards"),
        "g": enemy("camera", "n"),
    }
    tiles = [*"12g", *chance.choices("bbekjqqnd=~", k=8)]
    tiles += "." * (28 - len(tiles))
    chance.shuffle(tiles)
    ann, bob = party("\n".join("".join(tiles[n : n + 7]) for n in range(0, 28, 7)), **marks)
    free = list(cells(ann.scene.tiles(ann.match.pack.tiles.walkable) & ~ann.scene.occupied()))
    mine = ann.scene.floor.entities.add(
        new_device(ann.match.pack, "armed_mine", chance.choice(free))
    )
    mine.armed = Armed(seat=0)
    gun = chance.choice(["smg", "shotgun", "rifle"])
    equip(ann.match.pack, ann.me, Kit(wears=(gun,)))
    ann.learn("slide", "dive", "double_tap")
    holding(ann, chance.choice(["firebomb", "flashbang", "doughnut"]))
    ann.do(Crouch(), 2)
    ann.toughen(), bob.toughen()
    if chance.random() < 0.3:
        ann.do(Sprint())
    return ann, bob


@pytest.mark.parametrize("seed", range(6))
def test_whatever_hurt_the_party_through_known_things_had_been_questioned(seed):
    chance, hurt, cleared = random.Random(seed), 0, 0
    for _ in range(60):
        ann, bob = _cluttered(chance)
        at, way = point(chance.choice(list(cells(ann.view.sight)))), chance.choice(DIRECTIONS)
        shots = [Fire(one.id) for one in ann.view.having_role("enemy")]
        perks = [Ability(name, at) for name in ann.view.vitals.perks]
        action = chance.choice(
            [
                Move(way),
                Vault(way),
                Push(way),
                Shoot(at),
                Throw(0, at),
                Throw(0, at),
                *shots,
                *perks,
            ]
        )
        before = ann.match.run.digest()
        asked = warning(ann, action)
        assert ann.match.run.digest() == before
        ann.do(action)
        harmed = any(
            one.me.body.health < 1000 or _ILLS & set(one.me.body.effects) for one in (ann, bob)
        )
        assert asked or not harmed, action
        hurt, cleared = hurt + harmed, cleared + (not asked)
    assert hurt >= 3
    assert cleared >= 20
