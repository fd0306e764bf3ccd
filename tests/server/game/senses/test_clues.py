from tests.support.drawn import enemy, table
from walkup_protocol.actions import (
    Interact,
)
from walkup_server.content.schema.floors import Mark
from walkup_server.game.senses.clues import look_for_clues
from walkup_shared.geometry.grid import cell


def test_a_body_sets_off_a_search():
    run = table("@g..h", g=enemy("lookout", "e"), h=enemy("patroller", "e"))
    run.walk("e")
    run.foe.mind.facing = "w"
    assert [fact.deed for fact in look_for_clues(run.scene, run.foe)] == ["saw_body"]
    assert (run.foe.mind.lead, run.foe.mind.unease > 0) == (cell(2, 1), True)
    assert look_for_clues(run.scene, run.foe) == []


def test_a_door_left_open_is_suspicious_and_one_shut_again_is_not():
    for shut, deeds in ((False, ["saw_door"]), (True, [])):
        run = table("@+..g", g=enemy("lookout", "e"))
        run.do(Interact("e"), 1 + shut)
        run.foe.mind.facing = "w"
        assert [fact.deed for fact in look_for_clues(run.scene, run.foe)] == deeds


def test_a_body_in_foliage_is_not_seen():
    run = table(
        "@g..h", g=Mark(terrain="foliage", enemy="lookout", facing="e"), h=enemy("patroller", "e")
    )
    run.walk("e")
    run.foe.mind.facing = "w"
    assert look_for_clues(run.scene, run.foe) == []
