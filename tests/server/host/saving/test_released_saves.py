"""What each release stored opens whole, and plays on."""

import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from tests.support.releases import FIXTURES, RELEASES, open_saves, resume, resumed_by, unpack_saves
from tests.support.saves import DEADLY, die
from tests.support.towers import act
from tools.release_saves import PASSWORD, TOKEN, essentials
from walkup_client.bots.runner import BotRunner
from walkup_client.bots.styles.loud import Loud
from walkup_client.link.playback import Playback
from walkup_protocol.actions import Move, Stop, Wait
from walkup_protocol.messages import (
    Answer,
    Browse,
    Fetch,
    ListScores,
    Lobby,
    Resume,
    Scores,
    Snapshot,
    Start,
    Tape,
)
from walkup_protocol.recording import Recording
from walkup_protocol.view import Summary

SOLO = ["Early", "Late", "Undercroft", "Outbreak", "Courier", "Rescuer", "Crashed"]


@pytest.fixture(params=RELEASES)
async def release(request, hosted):
    await open_saves(hosted, request.param)
    return request.param


def states(remote):
    return {one.seat: one.state for one in remote.mirror.crew.mates}


async def played_back(remote, run):
    playback = Playback(Recording.read((await remote.ask(Fetch(run), Tape)).data, 10**8))
    playback.check()
    return playback.view


async def test_every_run_resumes_as_the_release_itself_resumed_it(hosted, release):
    expected = resumed_by(release)
    assert set(expected) == {*SOLO, "Mayday", "Party", "Fallen", "Cut"}
    for name in expected:
        remote = await resume(hosted, name)
        # This would raise an error that followed the snapshot, such as that of a rollback.
        await remote.ask(ListScores(), Scores)
        assert essentials(remote.mirror) == expected[name]


@pytest.mark.parametrize("commit", RELEASES)
def test_two_of_the_journals_are_ahead_of_their_snapshots(commit, tmp_path):
    with closing(sqlite3.connect(unpack_saves(commit, tmp_path / "old"))) as db:
        ahead = db.execute(
            "SELECT DISTINCT key FROM run JOIN snapshot ON snapshot.run = id "
            "JOIN journal ON journal.run = id AND journal.step > snapshot.step"
        ).fetchall()
    assert set(ahead) == {(resumed_by(commit)[name]["run"],) for name in ("Crashed", "Cut")}


@pytest.mark.parametrize("name", SOLO)
async def test_a_solo_run_plays_on(hosted, release, name):
    remote = await resume(hosted, name)
    view, bot = remote.mirror, Loud(remote.mirror, "")
    goal = view.turn + 20
    for _ in range(200):
        if view.turn < goal and not view.summary:
            await (remote.receive() if view.order else act(remote, bot.decide(view)))
    assert view.turn >= goal or view.summary


async def test_a_late_run_can_be_finished_and_then_watched_from_its_first_turn(hosted, release):
    remote = await resume(hosted, "Late")
    report = await BotRunner(remote, "loud").play("")
    assert report.outcome in ("won", "died")
    assert report.turns > resumed_by(release)["Late"]["turn"]
    assert remote.lobby.profile.runs == 1
    assert (await played_back(remote, remote.mirror.run)).summary == remote.mirror.summary


async def test_the_members_of_a_party_come_back_to_their_seats_but_for_one_who_left(
    hosted, release
):
    leader = await resume(hosted, "Party")
    assert states(leader) == {0: "ready", 2: "sheltered", 3: "bot", 4: "away"}
    others = [await resume(hosted, f"Party-{role}") for role in ("hiding", "bot", "follower")]
    for member in others:
        await act(member, Stop())
        assert member.mirror.state == "ready"
    for member in (*others, leader):
        await member.ask(ListScores(), Scores)
        await act(member, Wait())
    assert leader.mirror.turn > resumed_by(release)["Party"]["turn"]
    left = await hosted.visit("Party-left", token=TOKEN)
    assert (await left.ask(Browse(), Lobby)).saved == ()


async def test_the_clock_goes_on_for_one_who_is_down_and_for_a_captive(hosted, release):
    leader = await resume(hosted, "Fallen")
    assert states(leader) == {0: "ready", 1: "captured", 2: "down", 3: "away"}
    before = [one.turns for one in leader.mirror.crew.mates[1:3]]
    await act(leader, Wait(), Wait())
    assert [one.turns for one in leader.mirror.crew.mates[1:3]] == [left - 2 for left in before]


async def test_a_party_whose_journal_was_ahead_plays_on(hosted, release):
    leader = await resume(hosted, "Cut")
    turn = leader.mirror.turn
    await act(leader, Move("w"), Wait())
    assert leader.mirror.turn > turn


async def test_an_open_mayday_can_be_answered_and_its_captive_freed(hosted, release):
    captive, newcomer = await resume(hosted, "Mayday"), await hosted.visit("newcomer")
    assert [call.player for call in (await newcomer.ask(Browse(), Lobby)).calls] == ["Mayday"]
    assert (await newcomer.ask(Answer(captive.party.call.code), Snapshot)).place.rescue == 1
    assert (await BotRunner(await resume(hosted, "Rescuer"), "loud").play("")).outcome == "rescued"
    while captive.mirror.state == "mayday":
        await captive.receive()
    assert (await act(captive, Wait())).turn > resumed_by(release)["Mayday"]["turn"]


async def test_a_finished_run_keeps_its_score_its_ending_and_its_recording(hosted, release):
    exported = Recording.read((FIXTURES / release / "finished.walkup").read_bytes(), 10**8)
    remote = await hosted.visit("Finished", token=TOKEN)
    lobby = await remote.ask(Browse(), Lobby)
    (listed,) = lobby.endings
    assert lobby.profile.history == (listed,)
    assert replace(listed, started=exported.run.started) == replace(exported.run, old_rules=True)
    summary = (await played_back(remote, exported.run.id)).summary
    assert (summary.turns, summary.killed_by) == (exported.run.turn, exported.run.killed_by)
    ending = (await remote.ask(Resume(exported.run.id), Snapshot)).summary
    assert (ending.turns, ending.kills) == (summary.turns, summary.kills)


async def test_its_scores_stay_in_tables_apart_with_those_of_its_runs_that_end_later(
    hosted, release
):
    with closing(sqlite3.connect(hosted.folder / "walkup.format-6.db")) as db:
        stored = {key for (key,) in db.execute("SELECT key FROM score JOIN run ON id = run")}
    late, newcomer = await resume(hosted, "Late"), await hosted.visit("newcomer")
    for remote in (late, await hosted.player("ada", seed=None)):
        record = hosted.tower.store.runs.by_key(remote.mirror.run)
        hosted.tower.store.runs.end(record, "died", "", [Summary("died", 1, 5, *[0] * 7)])
    hosted.tower.lobby_feed.scores_changed()
    new, *old = (await newcomer.ask(ListScores(), Scores)).tables
    assert (new.mode, new.old_rules) == ("express", False)
    assert [(run.player, run.old_rules) for run in new.runs] == [("ada", False)]
    assert {(one.mode, one.old_rules) for one in old} == {("express_old_rules", True)}
    assert (
        {run.id for one in old for run in one.runs} == stored | {late.mirror.run} != stored != set()
    )
    assert newcomer.catalogue.words["mode.express_old_rules.name"] == "Express (old rules)"


@pytest.mark.parametrize("commit", RELEASES)
async def test_its_win_opens_overtime_and_is_the_best_until_a_new_run_ends(hosted, commit):
    path = unpack_saves(commit, hosted.folder.with_name(commit))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE run SET outcome = 'won', board = 'people' WHERE outcome != ''")
        db.execute("UPDATE score SET won = 1, board = 'people'")
    hosted.folder = path.parent
    await hosted.open(DEADLY)
    winner = await hosted.visit("Finished", token=TOKEN)
    lobby = await winner.ask(Browse(), Lobby)
    assert lobby.profile.overtime == {"tower": 1}
    assert [(run.player, run.old_rules) for run in lobby.best] == [("Finished", True)]
    assert (await winner.ask(Start(overtime=1), Snapshot)).climb.overtime == 1
    lobby = await die(await hosted.player("ada", seed=None))
    assert (lobby.profile.overtime, [run.player for run in lobby.best]) == ({}, ["ada"])


async def test_a_password_still_signs_in(hosted, release):
    assert (await hosted.visit("late", password=PASSWORD)).welcome.name == "Late"
