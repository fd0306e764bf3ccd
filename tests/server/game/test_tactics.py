import pytest

from tests.support.drawn import enemy, moves, table, tower
from walkup_client.bots.loud import Loud
from walkup_protocol.actions import Wait
from walkup_protocol.events import Hurt, Shot
from walkup_server.game.awareness import alert
from walkup_shared.grid import cell, has


def roused(drawing, kind):
    run = table(drawing, g=enemy(kind)).toughen()
    alert(run.scene, run.foe, run.me.at)
    return run


def test_a_patroller_walks_its_beat_and_shows_each_step_first():
    run = table("@=" + "." * 20 + "\n#####...g.............", g=enemy("patroller", "e", "patrol"))
    run.foe.mind.beat = [cell(9, 2), cell(20, 2)]
    places = set()
    for _ in range(80):
        planned, before = run.foe.mind.route[:1], run.foe.at
        run.do(Wait())
        assert run.foe.mind.state != "calm" or run.foe.at in (before, *planned)
        places.add(run.foe_at[0])
    assert len(places) > 8


def test_a_guard_looks_round_without_leaving_its_post():
    run = table("@#...\n##.g.\n##...", g=enemy("lookout", "n", "guard"))
    facings = {run.do(Wait()) and run.foe.mind.facing for _ in range(40)}
    assert (facings, run.foe_at) == ({"n", "e", "s", "w"}, (4, 2))


def test_a_chaser_opens_doors_and_a_dog_cannot():
    places = {}
    for kind in ("bruiser", "dog"):
        run = roused("@.+..g", kind)
        run.do(Wait(), 12)
        places[kind] = run.foe_at[0]
    assert places["bruiser"] == 2
    assert places["dog"] > 3


def test_an_enemy_that_loses_you_searches_and_calms_down():
    run = roused("@#......g", "lookout")
    states = [run.do(Wait()) and run.foe.mind.state for _ in range(40)]
    assert list(dict.fromkeys(states)) == ["alert", "searching", "calm"]


def test_a_hurt_lookout_flees():
    run = roused("@..g" + "." * 30, "lookout")
    run.foe.body.health = 2
    run.do(Wait(), 6)
    assert "they_flee" in run.notes
    assert run.foe_at[0] > 7


def test_a_patroller_gets_behind_furniture():
    run = roused("@....d.\n......g", "patroller")
    run.do(Wait(), 4)
    assert run.seen.odds.cover == 50


def test_a_breacher_closes_in_before_it_fires():
    run = roused("@......g", "breacher")
    while not {"they_hit", "they_miss"} & set(run.notes):
        run.do(Wait())
    assert run.foe_at == (3, 1)


def test_a_marksman_shows_his_aim_a_turn_before_each_shot():
    run = roused("@......g", "marksman")
    run.do(Wait(), 2)
    assert run.seen.doing == "aiming"
    assert any(isinstance(event, Shot) for event in run.do(Wait()).events)


def test_an_enemy_has_to_reload():
    run = roused("@.g", "runner")
    run.do(Wait(), 6)
    assert "they_reloaded" in run.notes


@pytest.mark.parametrize("seed", range(3))
def test_nothing_attacks_from_outside_the_view(seed):
    run, wounds = tower(seed), 0
    for action in moves(run, Loud(run.view, ""), 1200):
        frame = run.do(action)
        if not frame.place:
            shots = [event for event in frame.events if isinstance(event, Shot)]
            assert all(has(run.view.sight, cell(*shot.source)) for shot in shots)
            wounds += sum(isinstance(event, Hurt) and event.id == 0 for event in frame.events)
    assert wounds > 3
