from tests.support.drawn import enemy, table
from walkup_protocol.actions import (
    Interact,
    Sprint,
    Travel,
    Use,
)
from walkup_server.content.schema.floors import Mark


def test_a_trap_is_spotted_close_by_and_can_be_disarmed_and_reused():
    run = table("@...^......g", g=enemy("dog", "e"), **{"^": Mark(device="armed_mine")})
    assert run.view.having_role("device") == []
    assert run.follow(Travel((7, 1))).stopped == "discovery"
    assert run.do(Travel((7, 1))) == "hazard"
    run.walk("e")
    run.do(Interact("e"))
    run.do(Use(1))
    run.walk("w", "w", "w")
    run.rouse().until("burst")
    assert (run.scene.enemies(), run.view.tally.kills, run.view.vitals.health) == ([], 1, 30)


def test_a_sprinter_does_not_spot_the_tripwire():
    run = table("@..^.", **{"^": Mark(device="set_tripwire")})
    run.do(Sprint())
    run.walk("e", "e", "e")
    assert ("sighted_trap" in run.notes, "burst" in run.notes, run.view.turn >= 4) == (
        False,
        True,
        True,
    )
