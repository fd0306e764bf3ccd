"""What exploring takes."""

import pytest

from tests.support.drawn import item, table
from walkup_protocol.actions import Drop, Explore, Move

HANDS_OFF = Explore(hands_off=True)


def explored(run, order=HANDS_OFF):
    while not isinstance(run.follow(order), str):
        pass
    return [one.kind for one in run.view.having_role("item")]


def before(kind):
    return table("@..i.", i=item(kind))


@pytest.mark.parametrize("kind", ["knife", "night_goggles", "laser_sight"])
def test_an_empty_slot_is_filled_and_that_costs_a_turn(kind):
    run = before(kind)
    assert (explored(run), run.view.turn) == ([], 4)
    assert kind in [one.kind for one in run.view.kit.worn.values()]


@pytest.mark.parametrize("kind", ["vest", "gas_mask", "tray"])
def test_weight_noise_or_a_lowered_stat_is_for_the_player_to_accept(kind):
    assert explored(before(kind)) == [kind]


def test_nothing_that_is_worn_is_replaced():
    assert explored(before("baton").wear("knife")) == ["baton"]


def test_a_second_gun_is_taken_but_not_drawn():
    run = before("shotgun")
    in_hand = run.view.kit.in_hand
    assert (explored(run), run.view.kit.in_hand) == ([], in_hand)


@pytest.mark.parametrize("kind", ["grenade", "stapler", "scope", "doughnut"])
def test_supplies_are_packed_while_there_is_room(kind):
    roomy, full = before(kind), before(kind)
    full.give(*["bandage"] * (full.view.kit.capacity - len(full.view.kit.pack)))
    assert (explored(roomy), explored(full)) == ([], [kind])


def test_what_was_dropped_stays_even_when_it_is_walked_over():
    run = table(".@..." + "." * 12)
    run.give("grenade")
    run.do(Drop(len(run.me.gear.pack) - 1))
    run.do(Move("w"))
    assert explored(run) == ["grenade"]


@pytest.mark.parametrize(("kind", "left"), [("knife", 1), ("grenade", 1), ("doughnut", 0)])
def test_a_bare_explore_takes_only_what_is_consumed(kind, left):
    assert len(explored(before(kind), Explore())) == left
