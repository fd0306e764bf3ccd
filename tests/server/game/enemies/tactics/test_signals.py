import pytest

from tests.support.drawn import enemy, roused, table, tile
from walkup_protocol.actions import Interact, Wait

RADIO = "@...g#" + "." * 20 + "h"


def test_a_radio_operator_counts_down_to_a_call_that_brings_help_and_heat():
    run, counts = table(RADIO, g=enemy("radio_operator"), h=enemy("patroller", "e")), []
    run.until("they_notice")
    before = run.match.run.heat
    while "radio" not in run.notes:
        assert run.real("patroller").mind.state == "calm"
        counts.append(run.seen.intent.count)
        run.do(Wait())
    assert (counts[-2:], run.real("patroller").mind.state) == ([2, 1], "alert")
    assert run.match.run.heat - before == 75 * 12 * run.scene.mode.heat.gain // 100


def test_a_wound_makes_a_radio_operator_count_again():
    run = roused("@g", "radio_operator")
    run.wait_for(lambda: run.seen.intent and run.seen.intent.count == 1)
    run.walk("e")
    assert ("they_interrupted" in run.notes, "radio" in run.notes) == (True, False)
    assert run.seen.intent.count > 1


def test_a_lookout_runs_to_a_post_beyond_earshot_and_brings_those_there():
    run = table("@...g" + "." * 18 + "h", g=enemy("lookout"), h=enemy("bruiser", "e")).toughen()
    run.until("they_fetch_help")
    assert run.real("bruiser").mind.state == "calm"
    run.wait_for(lambda: run.real("bruiser").mind.state == "alert")
    assert (run.real("bruiser").mind.lead, run.wounds) == (run.me.at, 0)


def test_a_lookout_runs_to_the_alarm():
    run = roused("@..g.....A", "lookout", A=tile("alarm_panel")).until("alarm")
    assert (run.foe_at, "they_raise_alarm" in run.notes) == ((9, 1), True)


@pytest.mark.parametrize("cut", [False, True])
def test_a_camera_rings_the_alarm_unless_the_panel_is_cut(cut):
    run = table("A@.....g", g=enemy("camera"), A=tile("alarm_panel"))
    run.do(Interact("w") if cut else Wait())
    run.walk("e")
    run.do(Wait(), 4)
    assert ("alarm" in run.notes) != cut


def test_a_patroller_tells_friends_within_earshot_and_no_others():
    run = table("@...g.h" + "." * 12 + "h", g=enemy("patroller"), h=enemy("bruiser", "e")).toughen()
    run.until("they_call_out")
    assert [one.mind.state == "alert" for one in run.scene.enemies()] == [True, True, False]
