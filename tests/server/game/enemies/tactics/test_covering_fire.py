"""A patroller's lane, and a sergeant's volley."""

import pytest

from tests.support.drawn import enemy, roused
from walkup_protocol.actions import Move, Sprint, Wait
from walkup_server.game.creatures.damage import kill
from walkup_shared.geometry.grid import cells, point

DESK = """
    .......
    .@d...g
    .......
"""
HALL = """
    .........
    .........
    ..@.....g
    ........h
    .........
"""


def marks(run):
    return set(map(point, cells(run.view.layers.get("marked", 0))))


def test_a_patroller_marks_a_lane_through_your_cover_and_never_misses_in_it():
    run = roused(DESK, "patroller").until("they_watch_lane")
    assert marks(run) == {(1, 2), (2, 2), (4, 2), (5, 2), (6, 2)}
    run.do(Wait(), 3)
    assert run.wounds == 3 * 4


def test_an_empty_lane_costs_him_his_turns_and_is_then_given_up():
    run = roused(DESK, "patroller").until("they_watch_lane")
    run.walk("n")
    run.wait_for(lambda: not marks(run), limit=3)
    assert run.wounds == 0


def test_whoever_steps_into_a_lane_is_shot_at_once_even_at_a_sprint():
    run = roused(DESK, "patroller").until("they_watch_lane")
    run.do(Sprint())
    run.walk("n", "s")
    assert run.wounds == 4


def test_no_lane_is_marked_that_could_not_be_stepped_out_of():
    run = roused("@d...g", "patroller")
    run.do(Wait(), 8)
    assert "they_watch_lane" not in run.notes
    assert run.wounds


def test_his_friends_stand_in_his_lane_unharmed():
    run = roused(DESK.replace("..g", "h.g"), "patroller", h=enemy("captor"))
    run.until("they_watch_lane").do(Wait(), 2)
    assert (run.the("captor").at, run.the("captor").health) == ((5, 2), 10)


@pytest.mark.parametrize(
    ("actions", "damage"), [([Wait(), Wait()], 2 * 4 + 2 * 3), ([Move("w"), Move("w")], 0)]
)
def test_a_volley_is_two_certain_shots_from_each_unless_you_walk_out_of_it(actions, damage):
    run = roused(HALL, "sergeant", h=enemy("lookout"))
    run.real("sergeant").gear.pack.clear()
    run.until("they_volley")
    before = run.wounds
    assert len(marks(run)) == 9
    for action in actions:
        run.do(action)
    assert ("they_ordered_fire" in run.notes, run.wounds - before) == (True, damage)


def test_a_volley_dies_with_its_sergeant():
    run = roused(HALL, "sergeant", h=enemy("lookout")).until("they_volley")
    kill(run.scene, run.me, run.real("sergeant"))
    run.do(Wait(), 3)
    assert (marks(run), "they_ordered_fire" in run.notes) == (set(), False)


def test_a_sergeant_alone_calls_no_volley():
    run = roused(HALL.replace("h", "."), "sergeant")
    run.do(Wait(), 10)
    assert "they_volley" not in run.notes
