"""Recordings on a tower, and moving through them."""

import pytest

from tests.support.drawn import drawn_pack, enemy, known
from tests.support.parties import gather
from tests.support.saves import DEADLY, die
from tests.support.towers import act
from walkup_client.bots.runner import BotRunner
from walkup_client.link.errors import TowerError
from walkup_client.link.playback import Playback
from walkup_protocol.actions import Move, Wait
from walkup_protocol.codec import JSON
from walkup_protocol.messages import Audience, Browse, Fetch, Lobby, Resume, Snapshot, Start, Tape
from walkup_protocol.recording import Recording
from walkup_server.host.saving.archive import verify


async def fetch(remote, run):
    return Recording.read((await remote.ask(Fetch(run), Tape)).data, 10**8)


async def abandoned(hosted, name="ada", **start):
    remote = await hosted.visit(name)
    await remote.ask(Start(**start), Audience)
    run = remote.mirror.run
    await act(remote, Wait(), Wait())
    await remote.ask(Start(abandon=run), Audience)
    return remote, run


def picture(view):
    return {name: value for name, value in known(view).items() if name != "history"}


async def test_seeking_gives_the_view_that_playing_gives_before_and_after_packing(hosted):
    remote = await hosted.visit("ada", JSON)
    await BotRunner(remote, "rush").fly(Start(seed="1"))
    recording = await fetch(remote, run := remote.lobby.profile.history[0].id)
    await hosted.tower.archive.pack_and_trim(0)
    assert hosted.db.execute("SELECT count(*) FROM journal").fetchone() == (0,)
    assert await fetch(remote, run) == recording
    assert verify(recording).run.outcome == "died"

    played, sought = Playback(recording), Playback(recording)
    assert len(played.floors) > 1
    while played.step():
        if played.at % 37 == 0 or played.ended:
            sought.seek(sought.last)
            sought.seek(played.at)
            assert picture(sought.view) == picture(played.view)
    sought.seek(sought.turn_reached(half := played.view.turn // 2))
    assert half <= sought.view.turn <= half + 2
    sought.seek(sought.floor_reached(2))
    assert sought.view.terrain(sought.view.here).stairs == "down"


async def test_a_partys_replay_changes_player_at_the_same_moment(hosted):
    await hosted.open(drawn_pack("@.....\n......\n######\ng.....", g=enemy("lookout")))
    ann, bob = await gather(hosted, "ann", "bob")
    await act(ann, Move("e"), Move("e"), Move("e"))
    run, places = ann.mirror.run, [ann.mirror.at, ann.mirror.teammates()[0].at]
    for one in (bob, ann):
        await one.ask(Start(abandon=run), Audience)
    playback = Playback(await fetch(ann, run))
    playback.seek(playback.last - 1)
    assert playback.view.at == places[0]
    playback.watch(1)
    assert (playback.view.player, playback.view.at) == ("bob", places[1])


async def test_only_a_finished_run_is_given_and_only_to_those_who_could_watch_it(hosted):
    ada, run = await abandoned(hosted, admit="invited")
    assert (await fetch(ada, run)).run.turn == 2
    for remote, wanted in (
        (await hosted.visit("eve"), run),
        (await hosted.visit(), run),
        (ada, ada.mirror.run),
    ):
        with pytest.raises(TowerError, match="No finished run"):
            await fetch(remote, wanted)


async def test_a_daily_runs_file_holds_no_seed_on_its_day(hosted):
    ada, run = await abandoned(hosted, mode="daily")
    (seed,) = hosted.db.execute("SELECT seed FROM run WHERE key = ?", [run]).fetchone()
    recording = await fetch(ada, run)
    assert recording.proof is None
    assert seed not in repr(recording)


async def test_past_the_cap_the_oldest_recordings_go_and_open_runs_stay(hosted):
    (ada, old), (_, new) = await abandoned(hosted), await abandoned(hosted, "bob")
    await act(ada, Wait())
    await hosted.tower.archive.pack_and_trim(0)
    (total,) = hosted.db.execute("SELECT sum(size) FROM recording").fetchone()
    await hosted.tower.archive.pack_and_trim(total - 1)
    with pytest.raises(TowerError, match="cleared to make room"):
        await fetch(ada, old)
    assert (await fetch(ada, new)).run.player == "bob"
    await hosted.tower.archive.pack_and_trim(1)
    assert hosted.db.execute("SELECT count(*) FROM journal").fetchone() == (1,)
    assert (await ada.ask(Browse(), Lobby)).profile.history[0].id == old


async def test_an_ended_run_that_was_cleared_away_is_not_shown_as_if_it_had_just_begun(hosted):
    await hosted.open(DEADLY)
    await die(ada := await hosted.player())
    await hosted.tower.archive.pack_and_trim(1)
    with pytest.raises(TowerError, match="cleared to make room"):
        await ada.ask(Resume(ada.mirror.run), Snapshot)
    assert hosted.db.execute("SELECT count(*) FROM snapshot").fetchone() == (0,)
