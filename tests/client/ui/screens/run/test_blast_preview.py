"""A preview shows where the rule lands a throw, and all that it blows up."""

import random

import pytest

from tests.support.drawn import table, tile
from walkup_client.ui.screens.run.blast_preview import lands_at, shot_area, throw_area
from walkup_protocol.actions import Shoot, Stop, Throw, Wait
from walkup_protocol.events import Burst, Thrown
from walkup_shared.geometry.grid import cell, cells, has, point


def cluttered(chance):
    tiles = ["@", *chance.choices("bbbeend=l&", k=12), *"." * 32]
    chance.shuffle(tiles)
    rows = ["".join(tiles[n : n + 9]) for n in range(0, 45, 9)]
    marks = {"b": tile("gas_bottle"), "e": tile("extinguisher"), "l": tile("lamp")}
    run = table("\n".join(rows), **marks).toughen()
    return run, chance.choice([at for at in cells(run.view.sight) if at != run.view.here])


def test_a_throw_at_a_counter_is_shown_dropping_short():
    view = table("@..n.").view
    area = throw_area(view, cell(4, 1), view.catalogue.kinds["firebomb"].blast)
    assert (has(area, cell(2, 1)), has(area, cell(5, 1))) == (True, False)


@pytest.mark.parametrize("seed", range(3))
def test_a_throw_lands_where_it_was_shown_to(seed):
    chance = random.Random(seed)
    for _ in range(30):
        run, at = cluttered(chance)
        run.me.gear.pack.clear()
        run.give("doughnut")
        run.do(Stop())
        shown = lands_at(run.view, at)
        run.do(Throw(0, point(at)))
        assert [one.at for one in run.scene.floor.entities if one.thing] == [shown]
        assert all(one.to == point(shown) for one in run.events(Thrown))


@pytest.mark.parametrize("seed", range(3))
def test_a_shot_blows_up_nothing_that_was_not_shown(seed):
    chance, bursts = random.Random(seed), 0
    for _ in range(50):
        run, at = cluttered(chance)
        shown, seen = shot_area(run.view, at), run.view.sight
        run.do(Shoot(point(at)))
        for burst in run.events(Burst):
            bursts += 1
            assert not burst.area.mask() & seen & ~shown
    assert bursts


def test_a_throw_that_drops_short_is_seen_to():
    run = table("@..n.")
    run.me.gear.pack.clear()
    run.give("doughnut")
    run.do(Throw(0, (4, 1)))
    assert [one.to for one in run.events(Thrown)] == [(3, 1)]


def test_a_bottle_at_the_end_of_a_row_of_crates_is_shown_going_off():
    marks = {"b": tile("gas_bottle"), "x": tile("crate"), ",": tile("concrete")}
    view = table("bxxxxxxx,\n@,,,,,,,,", **marks).view
    assert has(throw_area(view, cell(8, 2), view.catalogue.kinds["firebomb"].blast), view.here)


@pytest.mark.parametrize("seed", range(3))
def test_a_firebomb_among_furniture_blows_up_nothing_that_was_not_shown(seed):
    chance, bursts = random.Random(seed), 0
    marks = {"b": tile("gas_bottle"), "x": tile("crate"), ",": tile("concrete")}
    for _ in range(10):
        tiles = chance.choices("bxxxxx,,,,,,", k=35)
        rows = ["".join(tiles[n : n + 7]) for n in range(0, 35, 7)]
        run = table("\n".join([*rows, ",,,@,,,"]), **marks).toughen()
        run.me.gear.pack.clear()
        run.give("firebomb")
        run.do(Stop())
        at, seen = cell(chance.randint(1, 7), chance.randint(1, 4)), run.view.sight
        shown = throw_area(run.view, at, run.view.catalogue.kinds["firebomb"].blast)
        for action in [Throw(0, point(at)), *[Wait()] * 25]:
            run.do(action)
            for burst in run.events(Burst):
                bursts += 1
                assert not burst.area.mask() & seen & ~shown
    assert bursts > 10
