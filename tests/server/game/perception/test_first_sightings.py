from tests.support.drawn import enemy, table
from walkup_protocol.events import Note


def test_a_thing_is_explained_the_first_time_that_it_is_met_and_only_then():
    run = table("@.+.g.+.g", g=enemy("lookout", "e")).toughen()
    run.walk(*"e" * 9)
    assert [one.args["what"] for one in run.events(Note) if one.id == "first"].count(
        "kind.lookout"
    ) == 1
    assert "kind.lookout" in run.seat.knowledge.met
