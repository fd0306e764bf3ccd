"""The risk of staying and of each step counts all that would come of it."""

from tests.support.drawn import drilled, roused, tile
from walkup_protocol.actions import Crouch, Throw, Wait
from walkup_shared.geometry.grid import DIRECTIONS


def risks(run):
    intent = run.wait_for(lambda: run.seen.intent and run.seen.intent.odds).seen.intent
    return {"stay": intent.risk, **dict(zip(DIRECTIONS, intent.step_risks, strict=True))}


def test_a_slow_step_draws_two_shots_of_which_the_second_has_no_dodge_and_a_pip():
    found = risks(drilled("~....\n@...g\n.....", "captor", "shoot"))
    assert (found["stay"], found["s"], found["n"]) == (50, 35, round(100 - 0.65 * 25))


def test_each_round_of_a_burst_counts():
    run = drilled("@..g", "sentry_gun", "shoot")
    assert risks(run)["stay"] == round(100 * (1 - (1 - run.seen.threat / 100) ** 3))


def test_a_dog_reaches_whoever_steps_away_and_a_man_with_a_knife_does_not():
    bitten = roused(".@g", "dog")
    bitten.wait_for(lambda: bitten.seen.intent and bitten.seen.intent.times == 2)
    dog, man = risks(bitten), risks(roused("...\n.@g", "impostor"))
    assert (dog["stay"], dog["w"]) == (100, 100)
    assert (man["stay"], man["n"], man["w"]) == (100, 100, 0)


def test_the_fuse_of_a_blast_on_your_tile_is_told():
    run, fuses = drilled("@.#g", "captor", "reload"), []
    run.give("satchel_charge")
    run.do(Throw(1, (2, 1)))
    for _ in range(3):
        fuses.append(run.view.tally.fuse)
        run.do(Wait())
    assert fuses == [2, 1, 0]


def test_a_step_into_cover_has_the_risk_of_where_the_vault_ends():
    found = risks(drilled(".....\nd....\n@...g", "captor", "shoot", d=tile("desk")))
    assert (found["stay"], found["n"]) == (50, 20)


def test_a_crouched_player_is_shown_the_odds_of_standing_up_to_fire():
    run = drilled("@d..g", "captor", "shoot", d=tile("desk"))
    run.do(Crouch())
    assert run.seen.intent.odds.chance > run.seen.threat
