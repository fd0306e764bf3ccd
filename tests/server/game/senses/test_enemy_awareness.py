from tests.support.drawn import enemy, table
from walkup_protocol.actions import (
    Wait,
)
from walkup_server.game.model.entities import Awareness
from walkup_server.game.senses.enemy_awareness import alert
from walkup_shared.geometry.grid import cell, has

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
    assert (run.seen.state, frame.warning) == ("suspicious", True)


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
    assert run.notes == ["they_glimpse"]
    run.do(Wait())
    assert (run.notes[1:], run.seen.intent.act) == (["they_notice"], "shoot")
    run.do(Wait())
    assert {"they_hit", "they_miss"} & set(run.notes)


def test_an_enemy_is_seen_before_it_is_said_to_spot_you():
    run = table("@+.g", g=enemy("lookout"))
    run.walk("e")
    assert run.notes == ["sighted_enemy", "they_glimpse"]


def test_stepping_out_of_the_cone_after_a_glimpse_leaves_him_only_suspicious():
    run = table("@.....g", g=enemy("lookout"))
    run.walk("e", "w")
    assert (run.seen.state, "they_notice" in run.notes) == ("suspicious", False)


def test_a_wary_enemy_sees_further_and_needs_no_second_look():
    run = table("@......g", g=enemy("lookout"))
    run.foe.mind.state, run.foe.mind.unease = Awareness.WARY, 20
    run.do(Wait())
    assert run.notes == ["they_notice"]
