"""Waiting until something happens."""

import pytest

from tests.support.drawn import enemy, party, roused, table
from walkup_protocol.actions import Stop, Wait
from walkup_server.game.clock import publish
from walkup_server.game.model.facts import Sound, Sounded, subject_at
from walkup_server.game.perception.witness import SeatReport
from walkup_server.game.players.waiting import LONGEST
from walkup_server.view.match import Match

LONG = Wait(up_to=30)


def test_a_bare_wait_is_one_turn_and_no_order():
    run = table("@..")
    assert (run.do(Wait()).stopped, run.view.order, run.view.turn) == ("", "", 1)


@pytest.mark.parametrize(("asked", "turns"), [(1, 1), (7, 7), (2**31 - 1, LONGEST)])
def test_it_is_bounded(asked, turns):
    run = table("@..")
    assert (run.follow(Wait(asked)).stopped, run.view.turn) == ("waited", turns)


def test_it_outlasts_a_save_and_can_be_stopped():
    run = table("@..")
    run.do(LONG)
    run.match = Match.load(run.match.pack, run.match.save())
    run.do(None)
    assert (run.view.order, run.view.turn) == ("wait", 2)
    assert (run.do(Stop()).stopped, run.view.turn) == ("command", 2)


def test_it_ends_when_stamina_is_full():
    run = table("@..")
    run.me.body.fatigue = 4
    assert (run.follow(LONG).stopped, run.view.turn) == ("rested", 4)


def test_it_ends_when_a_fire_in_view_is_out():
    run = table("@....")
    run.scene.floor.layers.add("fire", 1 << run.me.at + 4, 2)
    run.cover_with("wet")
    assert run.follow(LONG).stopped == "changed"
    assert run.view.turn < 30


def test_it_is_refused_in_fire_and_with_an_alert_enemy_in_view():
    burning, hunted = table("@.."), roused("@....g", "bruiser")
    burning.cover_with("fire")
    hunted.do(Stop())
    assert (burning.do(LONG), hunted.do(LONG)) == ("hazard", "hunted")


def test_an_enemy_who_stands_still_does_not_end_it():
    assert table("@...g", g=enemy("lookout", "e")).follow(LONG).stopped == "waited"


def test_it_ends_when_an_enemy_walks_out_of_view():
    run = table("@....g" + "." * 14, g=enemy("patroller", "e", "patrol"))
    assert run.follow(LONG).stopped == "stirred"
    assert (run.view.having_role("enemy"), run.foe.mind.state) == ([], "calm")


@pytest.mark.parametrize(("sound", "goes_on"), [(Sound.STEPS, True), (Sound.GUNFIRE, False)])
def test_only_footsteps_that_were_heard_already_do_not_end_it(sound, goes_on):
    run = table("@#.")
    run.seat.knowledge.heard = 0
    run.do(LONG)
    noise = Sounded(subject_at(run.me.at + 2), sound, run.scene.bounds)
    publish(run.scene, [noise], [SeatReport()])
    assert bool(run.seat.order) == goes_on


def test_in_a_calm_party_it_passes_time_and_costs_a_teammate_no_turn():
    ann, bob = party("1.2")
    assert ann.follow(Wait(LONGEST)).stopped == "waited"
    assert (ann.view.turn, bob.view.ready) == (LONGEST, True)
    assert bob.me.energy.stored >= ann.me.energy.stored * LONGEST


def test_near_an_enemy_it_takes_turns_with_a_teammate():
    ann, bob = party("1...g\n2....", g=enemy("lookout", "e"))
    ann.do(LONG)
    assert (ann.do(None), ann.view.turn) == ("not_ready", 0)
    bob.do(Wait())
    assert (ann.view.order, ann.view.turn) == ("wait", 1)
