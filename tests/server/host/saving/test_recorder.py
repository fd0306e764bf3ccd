"""What is stored as a run is played."""

import pytest

from tests.support.drawn import drawn_pack, enemy
from tests.support.towers import act, crash
from walkup_client.link.errors import TowerError
from walkup_protocol.actions import Move, Stairs, Wait
from walkup_protocol.messages import (
    Browse,
    Lobby,
    Resume,
    Snapshot,
    Start,
)


async def test_a_death_stays_a_death_and_is_counted_once(hosted):
    await hosted.open(drawn_pack("@g", g=enemy("bruiser")))
    ada = await hosted.player()
    while not ada.mirror.summary:
        await act(ada, Wait())
    again = await crash(hosted)
    assert (await again.ask(Resume(ada.mirror.run), Snapshot)).summary == ada.mirror.summary
    lobby = await again.expect(Lobby)
    assert (await act(again, Wait())).code == "not_playing"
    assert (lobby.saved, lobby.profile.runs, lobby.profile.wins) == ((), 1, 0)
    assert lobby.profile.history[0].killed_by == "bruiser"


async def test_the_profile_adds_up_over_runs(hosted):
    await hosted.open(drawn_pack("&@g", g=enemy("auditor_at_bay", "e")))
    ada = await hosted.player()
    await act(ada, Move("w"))
    await ada.ask(Start(abandon=ada.mirror.run), Snapshot)
    await act(ada, Move("w"))
    while not ada.mirror.summary:
        await act(ada, Move("e"))
    profile = (await ada.expect(Lobby)).profile
    assert (profile.runs, profile.rescued, profile.best_floor) == (2, 2, 1)
    assert [run.outcome for run in profile.history] == ["died", "abandoned"]


def snapshot_step(hosted):
    return hosted.db.execute("SELECT step FROM snapshot").fetchone()[0]


async def test_snapshots_at_stairs_at_intervals_and_on_leaving_bound_the_recovery(hosted):
    await hosted.open(drawn_pack("@<", "@"))
    ada = await hosted.player()
    await act(ada, Move("e"), Stairs("up"), Wait())
    assert snapshot_step(hosted) == 2
    await act(ada, *[Wait()] * 260)
    assert snapshot_step(hosted) == 252
    await ada.ask(Browse(), Lobby)
    assert snapshot_step(hosted) == 263


async def test_the_killing_blow_and_the_ending_are_one_commit(hosted):
    await hosted.open(drawn_pack("@g", g=enemy("bruiser")))
    ada = await hosted.player()
    hosted.db.execute(
        "CREATE TRIGGER jam BEFORE INSERT ON score BEGIN SELECT raise(FAIL, 'jam'); END"
    )
    with pytest.raises(TowerError, match="jam"):
        await act(ada, *[Wait()] * 20)
    again = await crash(hosted, "DROP TRIGGER jam")
    assert (await again.ask(Resume(ada.mirror.run), Snapshot)).turn == ada.mirror.turn
    assert (await act(again, Wait())).summary.outcome == "died"
