import pytest

from tests.support.drawn import Table, drawn_pack, enemy, table
from tests.support.high_floors import on_the_roof
from walkup_protocol.actions import Wait
from walkup_server.game.clock import publish
from walkup_server.game.creatures.damage import kill
from walkup_server.game.model.run import HEAT_SHARES
from walkup_server.game.perception.witness import SeatReport
from walkup_server.view.match import Match


def fell_the_boss(run):
    (boss,) = [one for one in run.scene.enemies() if one.kind.startswith("auditor")]
    publish(run.scene, kill(run.scene, run.me, boss), [SeatReport()])
    return boss.kind


@pytest.mark.parametrize(
    ("heat", "wound", "comes"), [(0, 0, False), (1, 0, False), (2, 0, True), (0, 1, True)]
)
def test_a_bypassed_lieutenant_joins_the_auditor_if_heat_or_a_wound_warns_him(heat, wound, comes):
    run = on_the_roof()
    state = run.match.run
    state.heat = heat * HEAT_SHARES * run.scene.pack.rules.heat.level
    (bailiff,) = [one for one in state.floors[7].entities if one.kind == "bailiff"]
    bailiff.body.health -= wound
    fell_the_boss(run)
    run.do(Wait(), 13)
    assert ("bailiff" in [one.kind for one in run.scene.enemies()]) == comes


def test_the_auditor_has_three_phases():
    run = on_the_roof()
    assert fell_the_boss(run) == "auditor"
    assert fell_the_boss(run) == "auditor_at_bay"
    assert [one.kind for one in run.scene.floor.entities if one.captive] == ["chairwoman"]
    assert (fell_the_boss(run), run.match.run.outcome, run.match.run.saved) == (
        "auditor_cornered",
        "won",
        ["chairwoman"],
    )


def test_the_first_phase_yields_to_a_takedown_and_the_second_strafes():
    run = table("@g......\n........", g=enemy("auditor", "e")).toughen()
    run.walk("e")
    assert run.foe.kind == "auditor_at_bay"
    assert "marked" in run.until("they_strafe").view.layers


def test_seen_in_the_first_phase_he_keeps_calling_squads():
    run = table("@...g", squad=["dog"], g=enemy("auditor")).toughen()
    run.do(Wait(), 20)
    assert run.notes.count("they_summon") == 2


def test_a_blast_that_fells_both_the_player_and_the_auditor_wins_even_with_a_mayday():
    pack = drawn_pack("@g...\n.....", g=enemy("auditor_cornered", "e"))
    run = Table(Match.begin(pack, "1", "express", "normal", mayday=True))
    kill(run.scene, run.foe, run.me)
    kill(run.scene, run.me, run.foe)
    assert run.match.run.outcome == "won"
