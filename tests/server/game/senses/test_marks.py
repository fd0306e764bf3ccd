"""The marks on a floor's plan, the signs on its stairs, and going to a mark."""

import pytest

from tests.support.drawn import Table, enemy, shaped, table
from walkup_protocol.actions import Explore, Stairs, Wait
from walkup_protocol.codec import MSGPACK
from walkup_server.content.loader import built_in
from walkup_server.content.schema.floors import Mark
from walkup_server.game.generation.build import FloorInputs, build_floor
from walkup_server.game.progress.stairs import floor_numbered, put
from walkup_server.game.senses.player_memory import learn
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import has

PACK = built_in()
MAZE = """
    @....#....#......
    .....#....#......
    .....#....+....&.
    .....+....#......
    .....#....#.....<
    """


def _mark(run, sort):
    (only,) = [one for one in run.view.marks if one.sort == sort]
    return only


def test_a_mark_names_the_thing_and_a_square_that_holds_it():
    run = table(MAZE, "@")
    mark, (hostage,) = _mark(run, "hostage"), run.scene.floor.entities.captives
    assert mark.subject == "kind.doctor" and has(run.view.area_of(mark), hostage.at)
    assert run.view.area_of(mark).bit_count() >= 15 and not run.view.entities


def test_where_in_its_square_a_thing_is_does_not_show():
    runs = [table(MAZE, "@"), table(MAZE.replace("....&.", ".....&"), "@")]
    assert len({MSGPACK.encode(one.match.snapshot(0, "", "")) for one in runs}) == 1


def test_a_mark_outlasts_what_was_removed_unseen_and_ends_when_its_tile_is_seen():
    run = table(MAZE, "@")
    run.scene.floor.entities.remove(run.scene.floor.entities.captives[0])
    run.do(Wait())
    run.follow(Explore(hands_off=True, toward=_mark(run, "hostage").at))
    assert "hostage" not in [one.sort for one in run.view.marks]


def test_going_to_a_mark_finds_the_way_and_stops_at_the_sight_of_it():
    run = table(MAZE, "@")
    mark = _mark(run, "hostage")
    run.follow(Explore(hands_off=True, toward=mark.at))
    assert run.view.having_role("hostage") and run.view.turn < 16 and not run.view.tally.rescued
    assert run.do(Explore(toward=mark.at)) == "arrived"


@pytest.mark.parametrize("place", [(0, 0), (63, 3), (10**9, 10**9)])
def test_there_is_no_going_to_a_mark_that_is_not_there(place):
    assert table(MAZE, "@").do(Explore(toward=place)) == "arrived"


def test_a_mark_that_is_walled_off_has_no_route():
    run = table("@.#....\n..#...&\n<.#....", "@")
    result = run.follow(Explore(toward=_mark(run, "hostage").at))
    assert "no_route" in (result, getattr(result, "stopped", ""))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_every_prize_of_a_floor_is_marked_and_impostors_pass_for_hostages(seed):
    floor = build_floor(PACK, str(seed), "express", "normal", 6, FloorInputs(other_route=True))
    marked = {
        sort: {one.at for one in floor.marks if one.sort == sort}
        for sort in ("hostage", "refuge", "cabinet", "stairs", "gear")
    }
    assert marked["hostage"] == {one.at for one in floor.entities.captives}
    assert any(one.captive.impostor for one in floor.entities.captives)
    assert marked["stairs"] == {floor.exit, floor.fork}
    assert len(marked["refuge"]) == len(marked["cabinet"]) == 1 and marked["gear"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_each_staircase_leads_to_the_prize_and_hazard_that_it_names(seed):
    run = Table(Match.begin(PACK, str(seed), "express", "normal"))
    put(PACK, run.match.run, run.seat, 2, floor_numbered(PACK, run.match.run, 2).start)
    learn(run.scene, run.seat, run.scene.bounds)
    run.scene.floor.task, run.scene.floor.entities.members = None, [run.me]
    run.me.at = run.scene.floor.fork if seed % 2 else run.scene.floor.exit
    run.do(Wait())
    main, service = run.view.place.signs
    assert main.prize != service.prize and main.hazard != service.hazard
    run.do(Stairs("up"))
    sign, caches = (
        (service if seed % 2 else main),
        [one for one in run.scene.floor.entities if one.kind == "supply_cache"],
    )
    assert (run.view.place.zone, run.view.tally.tower_rules[0]) == (sign.zone, sign.hazard)
    assert [len(one.contents) for one in caches] == [
        len(finds) for finds in [PACK.prize[sign.prize].finds] if finds
    ]


def test_stairs_that_have_been_sealed_lose_their_mark():
    stages = [{}, {"fork": True, "other": "lobby"}]
    run = shaped("@<#..}", "@.", stages=stages, **{"}": Mark(place="fork")})
    assert _mark(run, "stairs").subject == "terrain.service_stairs"
    run.climb().do(Stairs("down"))
    assert run.view.place.floor == 1 and not run.view.marks


def test_going_to_a_mark_stops_rather_than_take_a_long_way_round_a_guard():
    rows = ["@.....g..+..&", "......###....", *[".########...."] * 8, "..........<.."]
    run = table("\n".join(rows), "@", g=enemy("lookout", "s"))
    result = run.follow(Explore(hands_off=True, toward=_mark(run, "hostage").at))
    assert "watched" in (result, getattr(result, "stopped", "")) and run.view.at[1] < 4
