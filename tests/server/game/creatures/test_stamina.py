from tests.support.drawn import enemy, table
from walkup_protocol.actions import Sprint, Wait

HALL = "@" + "." * 40


def test_a_sprint_takes_half_the_time_and_ends_when_stamina_does():
    run = table(HALL)
    run.do(Sprint())
    run.walk(*"e" * 10)
    assert (run.view.turn, run.view.vitals.sprinting, run.notes) == (5, False, ["you_winded"])


def test_stamina_comes_back_in_calm_turns_and_from_food_but_not_in_a_fight():
    run = table("@...g", g=enemy("sentry_gun", "e")).toughen()
    run.me.body.fatigue = 10
    assert run.do(Sprint()) == "tired"
    run.do(Wait(), 3)
    run.rouse().do(Wait(), 3)
    assert run.view.vitals.stamina == 3
    assert run.wear("sandwich").view.vitals.stamina == 10


def test_weight_costs_stamina_noise_and_speed():
    run = table(HALL).wear("riot_shield")
    assert (run.view.vitals.noise, run.view.vitals.stats["speed"]) == (3, 9)
    run.do(Sprint())
    run.walk("e", "e")
    assert run.view.vitals.stamina == 6
