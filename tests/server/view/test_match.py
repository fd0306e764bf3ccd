import os

import pytest

from tests.support.drawn import enemy, moves, table, tower
from tests.support.terminal import walkup
from walkup_client.bots.styles.loud import Loud
from walkup_client.bots.styles.random_play import RandomPlay
from walkup_protocol.actions import Move, Stairs, Stop, Wait
from walkup_protocol.messages import Command
from walkup_server.game.turns import Input
from walkup_server.view.match import Match


def test_a_frame_carries_only_what_changed():
    frame = table("@..").do(Wait())
    assert (frame.turn, frame.tiles, frame.sight, frame.vitals, frame.kit) == (
        1,
        (),
        None,
        None,
        None,
    )


def test_a_command_sent_before_a_warning_was_seen_is_refused():
    run = table("@" + "." * 9 + "g", g=enemy("lookout", "e"))
    assert not run.walk("e").warning
    assert run.match.admit(0, Command(1, 0, Move("e"))) == Input(0, Move("e"), 1)
    assert run.walk("e").warning
    assert run.match.admit(0, Command(1, 1, Move("e"))) == "stale"
    assert run.match.admit(0, Command(1, 1, Stop())) == Input(0, Stop(), 1)
    assert run.match.admit(0, Command(1, 2, Move("e"))) == Input(0, Move("e"), 1)


def test_only_the_first_wound_of_a_fight_is_a_warning():
    run = table("@g", g=enemy("dog")).toughen()
    run.do(Wait(), 12)
    wounds = [frame.warning for frame in run.frames[1:] if frame.vitals]
    assert wounds[0]
    assert len(wounds) > 3
    assert not any(wounds[1:])


@pytest.mark.parametrize(("style", "seed"), [(Loud, 1), (RandomPlay, 2), (RandomPlay, 3)])
def test_saving_and_loading_between_any_two_actions_changes_nothing(style, seed):
    run = tower(seed)
    twin = Match.load(run.match.pack, run.match.save())
    for action in moves(run, style(run.view, "s"), 500):
        twin = Match.load(twin.pack, twin.save())
        result = twin.play(Input(0, action))
        assert run.do(action) == (result if isinstance(result, str) else result[0])
    assert twin.run.digest() == run.match.run.digest()


def test_a_floor_is_the_same_whatever_the_player_did_before_it():
    floors = []
    for waits in (1, 9):
        run = tower(4).toughen()
        run.do(Wait(), waits)
        run.me.at = run.scene.floor.exit
        run.match.run.seats[0].memory.tiles = run.scene.floor.terrain
        run.do(Stairs("up"))
        floors.append((run.scene.floor.terrain, [(e.kind, e.at) for e in run.scene.floor.entities]))
    assert floors[0] == floors[1]


def test_a_run_is_the_same_under_any_hash_seed():
    reports = {
        walkup("bot", "--seed", "9", "--json", env=os.environ | {"PYTHONHASHSEED": seed}).stdout
        for seed in ("1", "2")
    }
    assert len(reports) == 1
    assert '"digest"' in reports.pop()
