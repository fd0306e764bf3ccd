from tests.support.drawn import enemy, table
from walkup_protocol.actions import Throw


def test_anything_can_be_thrown_and_an_axe_hurts():
    run = table("@..g", g=enemy("lookout", "e"))
    run.give("fire_axe")
    assert run.do(Throw(1, (4, 5))) == "unseen"
    run.do(Throw(1, (4, 1)))
    assert (
        run.scene.enemies(),
        "fire_axe" in [one.kind for one in run.view.underfoot() + run.view.having_role("item")],
    ) == ([], True)


def test_a_thrown_pill_does_to_its_target_what_it_would_do_to_you():
    run = table("@..g", g=enemy("bruiser", "e"))
    run.give("rat_poison")
    run.do(Throw(1, (4, 1)))
    assert "poisoned" in run.seen.effects
