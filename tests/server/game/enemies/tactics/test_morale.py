from tests.support.drawn import drilled, enemy, roused, table
from walkup_protocol.actions import Wait
from walkup_shared.geometry.grid import cell


def test_one_who_is_hurt_flees_for_a_few_steps_and_only_once():
    run = drilled("@....g" + "." * 30, "lookout", "flee_when_hurt", "chase")
    run.foe.body.health = 2
    run.do(Wait(), 6)
    assert "they_flee" in run.notes
    assert run.foe_at[0] > 9
    run.do(Wait(), 20)
    assert (run.foe_at, run.notes.count("they_flee")) == ((2, 1), 1)


def test_some_who_are_hurt_and_alone_surrender_their_gun_and_the_plan():
    outcomes = set()
    for seed in range(8):
        run = table("@..g#...", seed=str(seed), g=enemy("patroller")).rouse()
        run.foe.body.health = 2
        run.do(Wait(), 3)
        gave_up = "they_surrendered" in run.notes
        guns = [one.kind for one in run.view.having_role("item")]
        assert (guns, bool(run.view.tiles[cell(7, 1)])) == (["service_revolver"] * gave_up, gave_up)
        outcomes.add(gave_up)
    assert outcomes == {True, False}


def test_a_boss_takes_his_dose_once_he_is_hurt():
    run = roused("@...g", "auditor_at_bay")
    run.foe.body.health = 10
    run.until("they_consumed")
    assert "numb" in run.seen.effects
