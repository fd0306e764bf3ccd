import pytest

from tests.support.drawn import enemy, table
from walkup_protocol.actions import (
    Use,
)


def test_walking_into_an_enemy_from_behind_is_a_silent_takedown():
    run = table("@g..h", g=enemy("breacher", "e"), h=enemy("lookout", "e"))
    run.walk("e")
    assert (run.foe.kind, run.seen.state, run.view.tally.kills) == ("lookout", "calm", 1)


@pytest.mark.parametrize("kind", ["bruiser", "auditor_at_bay"])
def test_the_armoured_and_the_boss_resist_a_takedown(kind):
    run = table("@g.", g=enemy(kind, "e"))
    run.walk("e")
    assert "you_takedown_resisted" in run.notes
    assert run.seen.state == "alert"


def test_a_blow_from_in_front_does_attack_less_defense():
    run = table("@g", g=enemy("breacher"))
    run.give("baton")
    run.do(Use(1))
    before = run.seen.health
    run.walk("e")
    assert before - run.seen.health == 3 + 3 - 1


def test_a_blow_that_does_no_damage_shoves():
    run = table("@g..", g=enemy("bruiser"))
    run.walk("e")
    assert (run.foe_at, run.foe.body.health) == ((3, 1), run.foe.body.max_health)
