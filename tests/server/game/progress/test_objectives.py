from collections import Counter

import pytest

from tests.support.drawn import enemy, item, table, tile
from walkup_protocol.actions import Explore, Stairs, Wait
from walkup_server.content.loader import built_in
from walkup_server.game.generation.build import build_floor
from walkup_server.game.model.floor import ActiveObjective

PACK = built_in()


def tasked(drawing, objective, **marks):
    run = table(drawing, "@", squad=["patroller"], **marks).toughen()
    run.scene.floor.task = ActiveObjective(objective, PACK.objective[objective].deadline)
    run.do(Wait())
    return run


def test_the_stairs_are_shut_until_the_key_is_found():
    run = tasked("k@<", "find_key", k=item("stair_key"))
    run.walk("e")
    assert run.do(Stairs("up")) == "barred"
    run.walk("w", "w", "e", "e")
    assert (run.do(Stairs("up")).place.floor, run.view.kit.keys) == (2, {})


def test_exploring_cuts_the_alarm_which_pays_and_cools():
    run = tasked("@..A", "cut_alarm", A=tile("alarm_panel"))
    run.match.run.heat = 12 * 300
    run.follow(Explore())
    run.follow(Explore())
    assert (run.view.tally.task, run.view.tally.heat, run.view.kit.pack[-1].kind) == (
        None,
        0,
        "flashbang",
    )


def test_freeing_the_group_fails_if_one_is_shot():
    run = tasked("@&", "free_group")
    run.walk("e")
    assert "achieved" in run.notes
    assert tasked("@...g&", "free_group", g=enemy("captor")).until("failed").view.tally.lost == 1


def test_charges_go_off_unless_defused_in_time():
    run = tasked("C@........C", "defuse", C=tile("charge"))
    run.walk("w")
    assert run.view.tally.task.left == 1
    run.until("failed", 260)
    assert (run.ground(1, 1), run.ground(11, 1)) == ("dead_panel", "debris")


def test_silencing_the_radios():
    run = tasked("@g", "silence_radio", g=enemy("radio_operator", "e"))
    run.walk("e")
    assert "achieved" in run.notes


def test_the_time_lock_brings_a_squad_and_opens_after_its_time():
    run = tasked("T@<", "hold_out", T=tile("time_lock"))
    run.walk("w")
    assert (run.notes[-1], run.view.tally.task.bars) == ("squad", True)
    assert run.until("achieved").view.turn == 26


@pytest.mark.parametrize(("facing", "note"), [("e", "achieved"), ("w", "failed")])
def test_slipping_through(facing, note):
    run = tasked("@..<.g", "slip_through", g=enemy("sentry_gun", facing))
    run.walk("e", "e", "e")
    assert note in run.notes


def test_objectives_are_spread_out_and_no_event_comes_twice():
    for seed in "123":
        floors = [build_floor(built_in(), seed, "express", "normal", n) for n in range(2, 8)]
        events = [floor.omen.event for floor in floors if floor.omen]
        assert len(set(events)) == len(events)
        assert max(Counter(floor.task.objective for floor in floors).values()) <= 2
