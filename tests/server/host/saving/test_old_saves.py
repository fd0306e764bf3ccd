"""Files of earlier formats open whole."""

import json
import shutil

import pytest

from tests.support.releases import FIXTURES
from tests.support.saves import play
from tests.support.towers import act
from walkup_client.link.playback import Playback
from walkup_protocol.actions import Wait
from walkup_protocol.messages import (
    Answer,
    Audience,
    Browse,
    Fetch,
    Lobby,
    Resume,
    Snapshot,
    Tape,
)
from walkup_protocol.recording import Recording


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
