import json
import shutil
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.drawn import drawn_pack, enemy
from tests.support.towers import act, crash
from walkup_client.bots.styles.loud import Loud
from walkup_client.link.errors import TowerError
from walkup_client.link.playback import Playback
from walkup_protocol.actions import Move, Stairs, Wait
from walkup_protocol.messages import (
    Answer,
    Audience,
    Browse,
    Error,
    Fetch,
    Lobby,
    Resume,
    Resync,
    Snapshot,
    Start,
    Tape,
)
from walkup_protocol.recording import Recording
from walkup_server.content.loader import built_in
from walkup_server.game.turns import Input

FIXTURES = Path(__file__).parents[2] / "fixtures"


async def play(remote, actions):
    bot = Loud(remote.mirror, "")
    for _ in range(actions):
        await act(remote, bot.decide(remote.mirror))
    return await remote.ask(Resync(), Snapshot)


@pytest.mark.parametrize("actions", [0, 1, 60, 330])
async def test_a_crash_loses_no_action_that_was_answered(hosted, actions):
    before = await play(await hosted.player(), actions)
    ada = await crash(hosted)
    (listed,) = (await ada.ask(Browse(), Lobby)).saved
    assert (listed.floor, listed.turn) == (before.place.floor, before.turn)
    assert await ada.ask(Resume(before.run), Snapshot) == before


async def test_a_damaged_snapshot_is_rebuilt_from_the_seed_and_the_journal(hosted):
    before = await play(await hosted.player(), 300)
    ada = await crash(hosted, "UPDATE snapshot SET state = substr(state, 1, 500)")
    assert await ada.ask(Resume(before.run), Snapshot) == before


async def test_a_journal_that_plays_back_differently_names_the_turn_and_is_kept(hosted):
    ada = await hosted.player()
    await act(ada, *[Wait()] * 5)
    forged = msgspec.msgpack.encode(Input(0, Move("n"), 3))
    again = await crash(hosted, ("UPDATE journal SET input = ? WHERE step = 3", [forged]))
    error = await again.ask(Resume(ada.mirror.run), Error)
    assert (error.code, "turn 3 " in error.detail) == ("damaged", True)
    await again.ask(Start(abandon=ada.mirror.run), Snapshot)
    assert hosted.db.execute("SELECT count(*) FROM journal").fetchone() == (5,)


async def test_a_journal_is_never_replayed_under_other_rules(hosted):
    ada = await hosted.player()
    await act(ada, *[Wait()] * 5)
    again = await crash(hosted, "UPDATE snapshot SET rules = 0", "UPDATE run SET rules = 0")
    assert (await again.ask(Resume(ada.mirror.run), Snapshot)).turn == 0
    assert "last 5 actions" in (await again.expect(Error)).detail
    assert (await act(again, Wait())).turn == 1


async def test_a_run_keeps_the_pack_that_it_began_with(hosted):
    before = await play(await hosted.player(), 40)
    edited = replace(built_in(), enemy={})
    ada = await crash(hosted, pack=edited)
    assert await ada.ask(Resume(before.run), Snapshot) == before
    assert "dog" in ada.catalogue.kinds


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


async def open_fixture(hosted, name):
    """Returns what it is known to hold."""
    hosted.folder = hosted.folder.with_name("old")
    hosted.folder.mkdir()
    shutil.copy(FIXTURES / f"{name}.db", hosted.folder / "walkup.db")
    await hosted.open()
    return json.loads((FIXTURES / f"{name}.json").read_text())


async def test_a_save_of_format_one_opens_whole(hosted):
    expected = await open_fixture(hosted, "format-1")
    ada = await hosted.visit("Ada", token="the-token-of-the-format-1-fixture")
    lobby = await ada.ask(Browse(), Lobby)
    assert [run.killed_by for run in lobby.profile.history] == [expected["killed_by"]]
    assert [run.player for run in lobby.endings] == ["Ada"]
    snapshot = await ada.ask(Resume(lobby.saved[0].id), Snapshot)
    assert [snapshot.turn, snapshot.checksum, snapshot.vitals.health] == expected["resumed"]
    assert (await ada.expect(Audience)).stances == {"Eve": "block"}
    assert (await play(ada, 30)).turn > snapshot.turn
    assert (await hosted.visit("ada", password="format one")).welcome.name == "Ada"


async def test_a_save_of_format_two_keeps_its_party_and_its_mayday(hosted):
    expected = await open_fixture(hosted, "format-2")
    ann = await hosted.visit("Ann", token="the-token-of-Ann-in-format-2")
    lobby = await ann.ask(Browse(), Lobby)
    assert (lobby.saved[0].party, lobby.calls[0].player) == (("Ann", "Bob"), "Cy")
    snapshot = await ann.ask(Resume(lobby.saved[0].id), Snapshot)
    assert [list(one.at) for one in snapshot.crew.mates] == expected["places"]
    assert (await act(ann, Wait())).turn == expected["turn"] + 1
    assert (await ann.ask(Answer(expected["code"]), Snapshot)).place.rescue == 1


@pytest.mark.parametrize("name", ["format-5", "format-6"])
async def test_a_later_save_keeps_its_runs_of_each_game_its_totals_and_its_recording(hosted, name):
    expected = await open_fixture(hosted, name)
    ada = await hosted.visit("Ada", token="the-token-of-the-format-5-fixture")
    lobby = await ada.ask(Browse(), Lobby)
    assert [run.pack for run in lobby.saved] == ["undercroft", "tower"]
    for run, resumed in zip(lobby.saved, expected["resumed"], strict=True):
        snapshot = await ada.ask(Resume(run.id), Snapshot)
        assert [snapshot.turn, snapshot.checksum, snapshot.vitals.health] == resumed
        assert (await play(ada, 5)).turn > snapshot.turn
        await ada.ask(Browse(), Lobby)
    (ended,) = lobby.profile.history
    playback = Playback(Recording.read((await ada.ask(Fetch(ended.id), Tape)).data, 10**8))
    playback.check()
    profile, summary = lobby.profile, playback.view.summary
    assert (profile.runs, profile.wins, profile.best_floor) == (1, 0, summary.floor)
    assert (profile.rescued, profile.kills) == (summary.rescued, summary.kills)
    assert playback.view.summary.killed_by == expected["killed_by"]
