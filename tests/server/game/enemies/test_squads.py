"""Squads: their plans, what those are made of, and how a player breaks them."""

import pytest

from tests.support.drawn import enemy, roused, table
from walkup_protocol.actions import Shoot, Wait
from walkup_protocol.events import Note, Shot, Thrown
from walkup_server.game.creatures.damage import kill
from walkup_server.game.creatures.effects import add_effect
from walkup_server.game.senses.enemy_awareness import alert
from walkup_shared.geometry.grid import cell, steps_between

TWO_ROOMS = """
    ......#..........
    ......#.g........
    .................
    ......#..........
    @.....#.........h
"""
OFFICE = """
    .......
    .......
    @d....g
    ......h
    .......
"""


def calls(run):
    said = [one for one in run.events(Note) if one.id in ("they_call", "call_heard")]
    return [one.args["what"].removeprefix("squad.") for one in said]


def test_they_gather_out_of_sight_and_then_come_in_together():
    run = roused(TWO_ROOMS, "breacher", h=enemy("flanker"))
    run.wait_for(lambda: "enter" in calls(run))
    first, second = run.scene.enemies()
    assert (calls(run), run.view.having_role("enemy")) == (["gather", "enter"], [])
    assert steps_between(first.at, second.at) <= 3
    run.wait_for(lambda: run.view.having_role("enemy"))
    run.wait_for(lambda: len(run.view.having_role("enemy")) == 2, limit=3)


def test_a_call_is_heard_only_in_earshot():
    run = roused(TWO_ROOMS.replace("." * 17, "......#.........."), "flanker", h=enemy("breacher"))
    run.do(Wait(), 4)
    assert (len(run.scene.floor.squads), calls(run)) == (1, [])


def test_one_pins_you_while_another_goes_round():
    run = roused(OFFICE, "lookout", h=enemy("flanker"))
    run.wait_for(lambda: "they_flank" in run.notes and "they_suppress" in run.notes)
    assert (calls(run), run.the("flanker").plan) == (["pin_and_flank"], "pin_and_flank")
    run.wait_for(lambda: (odds := run.the("flanker").intent.odds) and odds.flanking)


@pytest.mark.parametrize("stays", [True, False])
def test_they_flush_out_whoever_stays_put(stays):
    run = roused(OFFICE.replace("d", "."), "patroller", h=enemy("lookout"))
    if stays:
        run.do(Wait(), 10)
    else:
        run.walk(*["ne", "ne", "se", "se", "sw", "sw", "nw", "nw"] * 2)
    assert ("flush" in calls(run), bool(run.events(Thrown))) == (stays, stays)


def test_whoever_waits_beside_a_door_gets_a_firework_through_it():
    drawing = "....#......\n...@#...g..\n...........\n....#.....h"
    run = roused(drawing, "patroller", h=enemy("flanker")).until("you_harmed")
    assert run.seat.deeds.wounds[0].by == "lit_firework"


def test_a_losing_squad_falls_back_once_and_brings_the_friends_that_it_finds():
    drawing = "@....g...#..............\n.....h.................i"
    run = table(
        drawing, g=enemy("patroller"), h=enemy("flanker"), i=enemy("bruiser", "e")
    ).toughen()
    for one in run.scene.enemies()[:2]:
        alert(run.scene, one, run.me.at)
    run.do(Wait(), 2)
    for kind in ("patroller", "flanker"):
        run.real(kind).body.health = 4
    assert run.real("bruiser").mind.state == "calm"
    run.wait_for(lambda: run.real("bruiser").mind.state == "alert", limit=10)
    run.do(Wait(), 25)
    assert calls(run).count("fall_back") == 1


@pytest.mark.parametrize(
    "stop", [kill, lambda scene, me, one: add_effect(scene, one, "stunned", 3)]
)
def test_stopping_the_leader_breaks_the_plan_and_shakes_the_rest(stop):
    run = roused(OFFICE, "sergeant", h=enemy("flanker"))
    run.wait_for(lambda: run.the("flanker").plan)
    assert (run.the("sergeant").leads, run.the("flanker").leads) == (True, False)
    stop(run.scene, run.me, run.real("sergeant"))
    run.do(Wait())
    flanker = run.the("flanker")
    assert (calls(run)[-1], flanker.plan, "shaken" in flanker.effects) == ("leader_lost", "", True)


def test_losing_a_follower_breaks_nothing():
    run = roused(OFFICE, "sergeant", h=enemy("flanker"))
    run.wait_for(lambda: run.the("flanker").plan)
    kill(run.scene, run.me, run.real("flanker"))
    run.do(Wait())
    assert "shaken" not in run.seen.effects


def test_a_radio_keeps_those_out_of_earshot_in_one_squad_until_it_is_lost():
    drawing = "@....g.h" + "." * 30 + "i"
    run = roused(drawing, "patroller", h=enemy("radio_operator"), i=enemy("bruiser"))
    run.do(Wait(), 2)
    assert [len(one.members) for one in run.scene.floor.squads] == [3]
    kill(run.scene, run.me, run.real("radio_operator"))
    run.do(Wait())
    assert (calls(run)[-1], run.scene.floor.squads) == ("radio_lost", [])


def test_a_plan_is_the_same_wherever_an_unseen_player_really_is():
    stories = []
    for at in (cell(1, 1), cell(1, 5)):
        run = table(TWO_ROOMS, g=enemy("patroller"), h=enemy("breacher")).toughen()
        run.cover_with("unlit")
        run.me.at = at
        for one in run.scene.enemies():
            alert(run.scene, one, cell(6, 5))
        story = []
        for _ in range(8):
            run.do(Wait())
            story.append([(one.at, one.mind.tactic) for one in run.scene.enemies()])
        stories.append(story)
    assert stories[0] == stories[1]
    assert {"gather", "enter"} & {tactic for turn in stories[0] for _, tactic in turn}


def test_those_who_come_to_look_at_gunfire_join_the_squad():
    run = table("@....g.#....\n...........h", g=enemy("flanker"), h=enemy("bruiser", "e")).toughen()
    run.real("flanker").mind.spent.append("call_out")
    run.do(Shoot((3, 1)))
    run.wait_for(lambda: run.scene.floor.squads)
    assert run.real("bruiser").mind.lead == run.me.at
    assert len(run.events(Shot)) < 4


def test_a_dog_never_leads_or_calls_a_plan():
    run = roused(TWO_ROOMS, "dog", h=enemy("dog"))
    run.do(Wait(), 3)
    assert (run.scene.floor.squads, calls(run)) == ([], [])


def test_a_plan_that_was_called_out_of_earshot_is_not_shown():
    run = roused("@....g#" + "." * 20 + "h", "radio_operator", h=enemy("sergeant"))
    run.do(Wait())
    (squad,) = run.scene.floor.squads
    assert (len(squad.members), run.seen.plan, run.seen.leads) == (2, "", False)
