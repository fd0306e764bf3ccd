from tests.support.drawn import Table, drawn_pack, enemy, table
from tests.support.high_floors import on_the_roof
from walkup_protocol.actions import Wait
from walkup_server.game.clock import publish
from walkup_server.game.creatures.damage import kill
from walkup_server.game.perception.witness import SeatReport
from walkup_server.view.match import Match


def fell_the_boss(run):
    (boss,) = [one for one in run.scene.enemies() if one.kind.startswith("auditor")]
    publish(run.scene, kill(run.scene, run.me, boss), [SeatReport()])
    return boss.kind


def test_the_auditor_has_three_phases_and_a_bypassed_lieutenant_joins_him():
    run = on_the_roof()
    assert fell_the_boss(run) == "auditor"
    run.do(Wait(), 13)
    assert "bailiff" in [one.kind for one in run.scene.enemies()]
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
