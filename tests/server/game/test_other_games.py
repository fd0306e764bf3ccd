"""The rules that the tower does not use: caves, and winning by getting out."""

import pytest
from msgspec.structs import replace

from tests.support.drawn import Table, drawn_pack, enemy
from walkup_protocol.actions import Stairs
from walkup_server.content.loader import built_in
from walkup_server.game.generation.build import build_floor
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import select
from walkup_shared.geometry.routes import reachable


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


@pytest.mark.parametrize("name", ["undercroft", "outbreak"])
def test_every_floor_of_the_other_games_is_connected_and_the_chief_is_at_home(name):
    pack = built_in(name)
    mode_name, mode = next(iter(pack.mode.items()))
    for seed in range(20):
        for number in range(1, len(mode.floors) + 1):
            floor = build_floor(pack, str(seed), mode_name, "normal", number)
            ground = select(floor.terrain, pack.tiles.passable) | select(
                floor.terrain, pack.tiles.doors
            )
            assert reachable(floor.start, ground) == ground
        assert (
            not mode.defeat
            or mode.defeat in [one.kind for one in floor.entities]
            or any(pack.enemy[one.kind].becomes for one in floor.entities if one.mind)
        )
