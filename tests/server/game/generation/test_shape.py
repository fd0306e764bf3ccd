"""The shape of the tower: a short lobby, small floors, a burning crown, and variety."""

from statistics import mean

import pytest

from tests.support.drawn import Table, tower
from walkup_protocol.actions import Stairs
from walkup_server.content.loader import built_in
from walkup_server.game.generation.build import build_floor
from walkup_server.game.generation.contents import deal
from walkup_server.game.progress.stairs import floor_numbered, put
from walkup_server.game.senses.player_memory import learn
from walkup_server.view.match import Match
from walkup_shared.geometry.grid import select
from walkup_shared.geometry.routes import route

PACK = built_in()


def test_the_lobby_is_short_and_differs_between_seeds():
    lobbies = [build_floor(PACK, str(seed), "express", "normal", 1) for seed in range(30)]
    assert len({one.terrain for one in lobbies}) == 8
    for one in lobbies:
        passable = select(one.terrain, PACK.tiles.passable)
        assert all(
            0 < len(route(one.start, 1 << at, passable)) <= 30 for at in (one.exit, one.fork)
        )


@pytest.mark.slow
def test_express_floors_are_smaller_than_the_same_zones_in_full():
    def ground(mode, numbers):
        floors = [build_floor(PACK, "1", mode, "normal", number) for number in numbers]
        return mean(select(one.terrain, PACK.tiles.known).bit_count() for one in floors)

    assert ground("express", range(2, 8)) < 0.7 * ground("full", range(2, 30, 5))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_the_crown_burns_in_sight_of_whoever_arrives_and_goes_on_burning(seed):
    run = tower(seed).toughen()
    put(PACK, run.match.run, run.seat, 6, floor_numbered(PACK, run.match.run, 6).start)
    learn(run.scene, run.seat, run.scene.bounds)
    below = run.scene.floor
    below.task, below.entities.members = None, [run.me]
    run.me.at = below.fork if seed % 2 else below.exit
    run.do(Stairs("up"))
    assert run.view.layers["fire"] and not run.wounds
    run.scene.floor.entities.members = [run.me]
    run.scene.floor.layers.remove("fire", run.scene.bounds)
    run.wait_for(lambda: run.layer("fire"), 25)


@pytest.mark.parametrize("seed", range(5))
def test_the_full_tower_has_something_new_at_least_every_third_floor(seed):
    mode, met, news = PACK.mode["full"], set(), []
    lieutenants = deal.lieutenants(str(seed), mode)
    for number, stage in enumerate(mode.floors, 1):
        sign = deal.sign(PACK, str(seed), mode, number, other_route=False)
        district = PACK.district.get(PACK.zone[sign.zone].district)
        here = {
            sign.zone,
            stage.rule,
            lieutenants.get(number),
            stage.set_piece and district.set_piece,
        }
        news.append(bool(set(filter(None, here)) - met))
        met |= here
    assert all(any(news[first : first + 3]) for first in range(len(news) - 2))


def test_the_full_tower_has_rules_that_express_lacks():
    own = {stage.rule for stage in PACK.mode["full"].floors}
    hazards = {rule for one in PACK.district.values() for rule in one.hazards}
    assert len(own - hazards - {""}) >= 4


@pytest.mark.slow
def test_the_service_stairs_are_no_short_cut():
    def steps(floor, to):
        return len(route(floor.start, 1 << to, select(floor.terrain, PACK.tiles.passable)))

    floors = [build_floor(PACK, str(n), "express", "normal", 2 + n % 5) for n in range(300)]
    main, service = (
        mean(steps(one, getattr(one, way)) for one in floors) for way in ("exit", "fork")
    )
    assert 0.85 * main < service and main > 22


@pytest.mark.parametrize("mode", ["express", "full"])
def test_every_staircase_below_the_roof_names_a_prize_and_a_hazard(mode):
    floors = range(2, len(PACK.mode[mode].floors))
    signs = [deal.sign(PACK, "1", PACK.mode[mode], number, other_route=False) for number in floors]
    assert all(one.prize and one.hazard for one in signs)


def test_a_floor_is_stocked_for_those_who_are_not_away():
    def upstairs(seats):
        run = Table(Match.begin(PACK, "1", "express", "normal", seats))
        for seat in range(1, seats):
            run.enter_seat_event("dropped", seat)
        floor = floor_numbered(PACK, run.match.run, 3)
        return [(one.kind, one.body.health) for one in floor.entities if one.kind in PACK.enemy]

    assert upstairs(4) == upstairs(1)


@pytest.mark.parametrize("seed", range(6))
def test_a_floor_has_one_of_each_trade_before_it_has_two_of_any(seed):
    floor = build_floor(PACK, str(seed), "express", "normal", 4)
    trades = [one.kind for one in floor.entities if one.captive]
    counts = [trades.count(one) for one in PACK.zone[floor.zone].hostages]
    assert max(counts) - min(counts) <= 1 < sum(counts)
