"""Modifiers change an action, and its preview says by how much."""

from tests.support.drawn import enemy
from tests.support.triggers import given
from walkup_protocol.actions import Crouch, Fire, Move, Reload

BRUISER = {"g": enemy("bruiser", "e")}


def test_a_shot_has_the_odds_the_damage_and_the_time_that_were_shown():
    steady = {"on": "shot", "when": ["crouched"], "aim": 20, "damage": 3, "time": 200}
    wily = {"on": "shot_at", "other": ["not_adjacent"], "aim": -5}
    run = given("@.g", perk={"modifiers": [steady]}, bruiser={"modifiers": [wily]}, **BRUISER)
    assert (run.seen.odds.chance, run.seen.odds.extra) == (80, -5)
    run.do(Crouch())
    odds = run.seen.odds
    assert (odds.chance, odds.extra, odds.extra_damage, odds.time) == (95, 15, 3, 200)
    run.do(Fire(run.seen.id))
    assert (run.foe.body.health, run.view.turn) == (15 - (4 + 3 - 1), 2)


def test_a_step_and_a_reload_take_the_time_that_was_shown():
    quick = [{"on": "step", "time": 50}, {"on": "reload", "time": 300, "when": ["not_crouched"]}]
    run = given("@....", perk={"modifiers": quick})
    run.me.gear.gun.count = 0
    run.do(Move("e"), 4)
    assert (run.view.vitals.times, run.view.turn) == ({"step": 50, "reload": 300}, 2)
    run.do(Reload())
    run.do(Crouch())
    assert (run.view.vitals.times, run.view.turn) == ({"step": 50}, 5)


def test_no_heap_of_modifiers_makes_an_action_free():
    run = given("@" + "." * 30, perk={"modifiers": [{"on": "step", "time": 10}] * 16})
    run.do(Move("e"), 30)
    assert run.view.turn == 3
