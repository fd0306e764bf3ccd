import pytest

from benchmarks.sweep import Trial, play
from tests.support.drawn import Table, enemy, known, moves, table, tower
from walkup_client.bots.runner import STYLES
from walkup_client.bots.styles.random_play import RandomPlay
from walkup_protocol.actions import Stop, Wait
from walkup_server.content.loader import built_in
from walkup_server.game.model.spawn import new_thing
from walkup_server.view.match import Match


@pytest.mark.parametrize("floor", range(1, 7))
@pytest.mark.slow
def test_random_play_raises_nothing_and_keeps_the_view_true_on_any_floor(floor):
    run = Table(Match.begin(built_in(), str(floor), "express", "normal", goal=floor + 2)).toughen()
    run.give("grenade", "firebomb", "mine")
    for action in moves(run, RandomPlay(run.view, str(floor)), 1500):
        run.do(action)
    assert known(run.view) == known(Table(run.match).view)


def test_the_quiet_bot_gets_through_the_lobby_on_fewer_rounds():
    shots = {}
    for style in ("quiet", "loud"):
        runs = [tower(seed) for seed in range(5)]
        for run in runs:
            for action in moves(run, STYLES[style](run.view, ""), 2000):
                if run.do(action) and run.view.place.floor > 1:
                    break
        assert [run.view.place.floor for run in runs] == [2] * 5
        shots[style] = sum(run.seat.deeds.shots for run in runs)
    assert 2 * shots["quiet"] < shots["loud"]


def test_a_bot_with_no_rounds_walks_round_somebody_whom_it_could_only_shove():
    run = table("@.g..\n.....\n....<", "@", g=enemy("bruiser", "e")).toughen().rouse()
    run.me.gear.ammo, run.me.gear.gun.count = {}, 0
    run.do(Wait())
    for action in moves(run, STYLES["loud"](run.view, ""), 60):
        if run.do(action) and run.view.place.floor > 1:
            break
    assert run.view.place.floor == 2 and "you_shove" not in run.notes


@pytest.mark.parametrize("style", ["loud", "quiet"])
def test_a_bot_fires_though_each_gun_seems_the_better_while_it_holds_the_other(style):
    run = table("@...g", g=enemy("breacher")).toughen().rouse()
    run.me.body.perks.append("last_round")
    run.me.gear.worn["sidearm"] = new_thing(built_in(), "duelling_pistol")
    run.me.gear.worn["long_gun"] = new_thing(built_in(), "smg")
    run.me.gear.ammo = {}
    run.do(Stop())
    for action in moves(run, STYLES[style](run.view, ""), 6):
        run.do(action)
    assert run.seat.deeds.shots


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("trial", "seed"),
    [(Trial("facilities"), 2034), (Trial("loud", players=4), 2052)],
    ids=["behind_live_water", "jostling_in_a_corridor"],
)
def test_a_run_that_can_go_round_in_a_circle_comes_to_an_end(trial, seed):
    assert play(trial, seed).outcome
