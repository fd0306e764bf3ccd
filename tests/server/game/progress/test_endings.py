import pytest
from msgspec.structs import replace

from tests.support.drawn import Table, drawn_pack, enemy, table
from walkup_protocol.actions import Stairs
from walkup_server.view.match import Match


@pytest.mark.parametrize(
    ("saved", "lost", "name"),
    [
        (["doctor"], 0, "everyone"),
        (["bookkeeper", "chairwoman"], 9, "trial"),
        (["date"], 9, "taxi"),
        (["doctor"], 3, "some"),
        ([], 3, "alone"),
    ],
)
def test_the_ending_depends_on_who_was_saved(saved, lost, name):
    run = table("@")
    run.match.run.saved, run.match.run.lost, run.match.run.outcome = saved, lost, "won"
    assert run.match.summaries()[0].ending == name


def playing(*drawings, **mode):
    pack = drawn_pack(*drawings, g=enemy("lookout", "e"))
    pack = replace(pack, mode={"express": replace(pack.mode["express"], **mode)})
    return Table(Match.begin(pack, "1", "express", "normal"))


def test_the_way_back_out_opens_once_the_chief_has_fallen():
    run = playing("@<", "@g", defeat="lookout", way_out="first")
    assert run.do(Stairs("down")) == "unfinished"
    run.walk("e")
    run.do(Stairs("up"))
    run.walk("e")
    assert (run.view.place.homeward, run.view.place.onward, run.view.summary) == (
        True,
        "down",
        None,
    )
    run.do(Stairs("down"))
    run.walk("w")
    run.do(Stairs("down"))
    assert run.view.summary.outcome == "won"


def test_leaving_the_last_floor_wins():
    run = playing("@<", defeat="", way_out="last")
    run.walk("e")
    run.do(Stairs("up"))
    assert run.view.summary.outcome == "won"
