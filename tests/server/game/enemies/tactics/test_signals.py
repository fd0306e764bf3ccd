import pytest

from tests.support.drawn import enemy, roused, table, tile
from walkup_protocol.actions import Interact, Wait


def test_a_radio_call_takes_a_turn_and_then_brings_help_and_heat():
    run = table("@...g#" + "." * 20 + "h", g=enemy("radio_operator"), h=enemy("patroller", "e"))
    run.until("they_radio")
    assert (run.scene.enemies()[1].mind.state, run.seen.doing) == ("calm", "radio")
    before = run.match.run.heat
    run.until("radio")
    assert run.scene.enemies()[1].mind.state == "suspicious"
    assert run.match.run.heat - before > 75 * 12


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
