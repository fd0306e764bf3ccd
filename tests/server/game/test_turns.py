import pytest

from tests.support.drawn import enemy, item, table
from walkup_protocol.actions import Crouch, Fire, Move, Reload, Swap, Use, Wait
from walkup_protocol.events import Stepped
from walkup_server.game.senses.enemy_awareness import alert


def steps_of_a_chaser(kind, turns):
    run = table("@" + "." * 40 + "g", g=enemy(kind))
    alert(run.scene, run.foe, run.me.at)
    run.do(Wait(), 2)
    before = run.foe_at[0]
    run.do(Wait(), turns)
    return before - run.foe_at[0]


@pytest.mark.parametrize(("kind", "steps"), [("dog", 20), ("patroller", 10), ("bruiser", 7)])
def test_in_ten_turns_an_enemy_takes_as_many_steps_as_its_speed(kind, steps):
    assert steps_of_a_chaser(kind, 10) == steps


def test_each_step_of_a_fast_enemy_is_an_event():
    run = table("@.......g", g=enemy("dog"))
    alert(run.scene, run.foe, run.me.at)
    frame = run.do(Wait(), 3)
    assert [e.to for e in frame.events if isinstance(e, Stepped)] == [(7, 1), (6, 1)]


def test_haste_gives_two_steps_a_turn_and_wears_off():
    run = table("@" + "." * 20)
    run.give("espresso")
    run.do(Use(1))
    run.do(Move("e"), 7)
    assert run.view.turn == 4
    assert run.view.vitals.effects == {}
    run.do(Move("e"), 3)
    assert run.view.turn == 7


def test_a_dogs_bite_slows():
    run = table("@g", g=enemy("dog")).toughen()
    run.do(Wait(), 3)
    assert run.view.vitals.stats["speed"] == 7


@pytest.mark.parametrize(
    ("drawing", "crouched", "turn"), [("@..", 0, 2), ("@..", 1, 3), ("@~~", 0, 4)]
)
def test_crouching_and_wading_cost_more(drawing, crouched, turn):
    run = table(drawing)
    if crouched:
        run.do(Crouch())
    run.walk("e", "e")
    assert run.view.turn == turn


def test_swapping_guns_and_crouching_are_free():
    run = table("@")
    run.give("shotgun")
    run.do(Use(1))
    run.do(Swap())
    run.do(Crouch())
    assert (run.view.turn, run.view.kit.in_hand, run.view.vitals.crouched) == (1, "sidearm", True)


@pytest.mark.parametrize("action", [Move("n"), Reload(), Fire(99), Use(0), Use(7), Swap()])
def test_a_refused_action_changes_nothing(action):
    run = table("@i.g", g=enemy("lookout", "e"), i=item("vest"))
    before = run.match.save()
    assert isinstance(run.do(action), str)
    assert run.match.save() == before


def test_waiting_never_heals():
    run = table("@")
    run.me.body.health = 10
    run.do(Wait(), 200)
    assert run.view.vitals.health == 10


def test_death_ends_the_run_with_a_recap_of_each_wound():
    run = table("@g", g=enemy("bruiser"))
    run.me.body.health = 29
    assert run.do(Wait(), 50) == "run_over"
    summary = run.view.summary
    assert (summary.outcome, summary.killed_by) == ("died", "bruiser")
    assert [wound.left for wound in summary.recap] == [19, 9, 0]
    assert run.notes.count("you_falter") == 1


def test_the_auditors_fall_wins_the_run():
    run = table("@g", g=enemy("auditor_cornered", "e"))
    run.foe.body.health = 1
    run.walk("e")
    assert run.view.summary.outcome == "won"
