import pytest

from tests.support.drawn import enemy, table
from walkup_protocol.actions import Wait
from walkup_server.game.creatures.damage import kill
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import Awareness
from walkup_server.game.model.facts import subject_at
from walkup_server.game.model.run import Mayday
from walkup_shared.geometry.grid import cell

HERE, THERE = cell(1, 1), cell(5, 1)
TRANSITIONS = {
    "investigate": (lambda one: enemy_states.investigate(one, THERE), "calm wary", "suspicious"),
    "glimpse": (lambda one: enemy_states.glimpse(one, THERE), "calm", "suspicious"),
    "alert": (
        lambda one: enemy_states.become_alert(one, THERE),
        "calm suspicious searching wary",
        "alert",
    ),
    "search": (lambda one: enemy_states.search(one, None), "calm suspicious alert", "searching"),
    "give_up": (enemy_states.give_up, "suspicious searching", "calm"),
    "forget_all": (enemy_states.forget_all, "suspicious alert searching wary", "calm"),
}


def busy(state):
    """An enemy with plans of every kind that its state allows."""
    foe = table("@.g..", g=enemy("patroller")).foe
    mind = foe.mind
    mind.state, mind.lead, mind.route, mind.glance = Awareness(state), HERE, [HERE], "n"
    mind.glimpsed = state == "suspicious"
    if state == "alert":
        mind.tactic, mind.marked, foe.body.aimed, foe.body.crouched = "sweep", [HERE], True, True
    return foe


@pytest.mark.parametrize(
    ("name", "before"), [(name, one) for name, row in TRANSITIONS.items() for one in row[1].split()]
)
def test_no_plan_or_posture_outlives_a_change_of_state(name, before):
    change, _, after = TRANSITIONS[name]
    change(foe := busy(before))
    mind = foe.mind
    assert (mind.state, mind.glimpsed) == (after, name == "glimpse")
    assert (mind.route, mind.glance, mind.tactic, mind.marked) == ([], None, "", [])
    assert not (foe.body.aimed or foe.body.crouched)


@pytest.mark.parametrize(
    ("state", "lead"), [("suspicious", THERE), ("searching", THERE), ("alert", HERE)]
)
def test_a_noise_only_redirects_one_who_is_looking_and_not_one_who_is_fighting(state, lead):
    foe = busy(state)
    assert not enemy_states.investigate(foe, THERE)
    assert (foe.mind.state, foe.mind.lead, foe.mind.route) == (state, lead, [HERE])


def test_a_new_place_for_the_foe_is_a_fresh_lead_and_interrupts_no_attack():
    foe = busy("alert")
    foe.mind.stale = 5
    assert not enemy_states.become_alert(foe, HERE)
    assert foe.mind.stale == 5
    enemy_states.become_alert(foe, THERE)
    assert (foe.mind.stale, foe.mind.facing, foe.mind.marked) == (0, "e", [HERE])


def test_one_who_is_called_to_a_fight_does_not_count_its_last_one_as_camping():
    run = table("@..g.h", g=enemy("patroller"), h=enemy("grenadier", "e")).toughen()
    grenadier = run.scene.enemies()[1]
    grenadier.mind.stale = 9
    enemy_states.become_alert(run.scene.enemies()[0], run.me.at)
    run.until("they_call_out")
    assert (grenadier.mind.state, grenadier.mind.stale <= 1) == ("alert", True)


def test_an_uneasy_searcher_turns_wary_and_later_calm_without_breaking_step():
    foe = busy("searching")
    foe.mind.unease, foe.mind.spent = 2, ["radio", "surrender"]
    enemy_states.give_up(foe)
    assert (foe.mind.state, foe.mind.spent) == ("wary", ["surrender"])
    foe.mind.route, states = [HERE], []
    for _ in range(2):
        enemy_states.relax(foe)
        states.append(foe.mind.state)
    assert (states, foe.mind.route) == (["wary", "calm"], [HERE])


def test_after_a_mayday_is_answered_enemies_see_no_further_than_before_the_fight():
    run = table("@.....g", g=enemy("lookout"))
    cone = run.seen.cone
    run.match.run.mayday = Mayday.ALLOWED
    run.rouse().foe.mind.spent.append("raise_alarm")
    assert run.foe.mind.unease
    kill(run.scene, subject_at(0), run.me)
    run.enter_seat_event("rescued")
    run.do(Wait())
    assert (run.seen.state, run.seen.cone, run.foe.mind.spent) == ("calm", cone, [])
