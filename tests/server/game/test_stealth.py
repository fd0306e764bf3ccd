import pytest

from tests.support.drawn import enemy, table
from walkup_protocol.actions import Fire, Use, Wait
from walkup_server.game.awareness import alert
from walkup_shared.grid import cell, has

HALL = """
.........
.........
@.......g
.........
.........
"""


def test_a_calm_cone_reaches_five_tiles():
    run = table(HALL, g=enemy("lookout"))
    run.walk("e", "e")
    assert run.seen.state == "calm"
    frame = run.walk("e")
    assert (run.seen.state, frame.warning) == ("alert", True)


def test_an_alert_cone_is_wider_and_longer():
    run = table(HALL, g=enemy("sentry_gun"))
    calm = run.seen.cone.mask()
    alert(run.scene, run.foe, run.me.at)
    run.do(Wait())
    for beyond in (cell(9, 1), cell(1, 3)):
        assert not has(calm, beyond)
        assert has(run.seen.cone.mask(), beyond)


def test_an_enemy_spends_its_first_action_on_noticing():
    run = table("@.....g", g=enemy("lookout"))
    run.walk("e")
    assert run.notes == ["they_notice"]
    run.do(Wait())
    assert {"they_hit", "they_miss"} & set(run.notes)


def test_walking_into_an_enemy_from_behind_is_a_silent_takedown():
    run = table("@g..h", g=enemy("breacher", "e"), h=enemy("lookout", "e"))
    run.walk("e")
    assert (run.foe.kind, run.seen.state, run.view.tally.kills) == ("lookout", "calm", 1)


@pytest.mark.parametrize("kind", ["bruiser", "auditor"])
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


@pytest.mark.parametrize(("between", "state"), [(".", "suspicious"), ("+", "calm"), ("#", "calm")])
def test_a_shot_is_heard_along_open_paths(between, state):
    run = table(f"g.@....{between}.....h", g=enemy("sentry_gun"), h=enemy("lookout", "e"))
    run.do(Fire(run.seen.id))
    assert run.scene.enemies()[-1].mind.state == state


def test_an_enemy_is_seen_before_it_is_said_to_spot_you():
    run = table("@+.g", g=enemy("lookout"))
    run.walk("e")
    assert run.notes == ["sighted_enemy", "they_notice"]
