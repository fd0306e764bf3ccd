import json
import shutil
import time
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from tests.server.host.test_together import gather
from tests.support.drawn import drawn_pack, enemy
from tests.support.towers import act, crash, until
from walkup_client.bots.styles.loud import Loud
from walkup_client.link.errors import TowerError
from walkup_client.link.playback import Playback
from walkup_protocol.actions import Crouch, Move, Stairs, Wait
from walkup_protocol.events import Note
from walkup_protocol.messages import (
    Answer,
    Audience,
    Browse,
    Error,
    Fetch,
    ListScores,
    Lobby,
    Resume,
    Resync,
    Scores,
    Snapshot,
    Start,
    Tape,
)
from walkup_protocol.recording import Recording
from walkup_protocol.view import Kit, Vitals
from walkup_server.content.loader import built_in
from walkup_server.game import RULES_VERSION
from walkup_server.game.turns import Input
from walkup_server.host.saving.archive import verify
from walkup_server.store.database import open_folder
from walkup_server.view.match import Match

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


OTHER_RULES = ("UPDATE snapshot SET rules = 0", "UPDATE run SET rules = 0")
FORGERY = (
    "UPDATE journal SET input = ? WHERE step = 5",
    [msgspec.msgpack.encode(Input(0, Move("n"), 5))],
)


async def five_steps_past_a_snapshot(hosted):
    """The snapshot is of turn 2."""
    ada = await hosted.player()
    await act(ada, Wait(), Wait())
    await ada.ask(Browse(), Lobby)
    await ada.ask(Resume(ada.mirror.run), Audience)
    await act(ada, *[Wait()] * 5)
    return ada.mirror.run


async def resumed_without_remark(remote, run):
    snapshot = await remote.ask(Resume(run), Snapshot)
    # This would raise an error that followed the snapshot.
    await remote.ask(ListScores(), Scores)
    return snapshot


async def test_a_journal_of_other_rules_is_replayed_where_it_gives_the_same_run(hosted):
    before = await play(await hosted.player(), 60)
    ada = await crash(hosted, *OTHER_RULES)
    assert await resumed_without_remark(ada, before.run) == before
    assert hosted.db.execute("SELECT rules FROM snapshot").fetchone() == (RULES_VERSION,)


async def test_other_rules_rebuild_a_lost_snapshot_where_they_give_the_same_run(hosted):
    before = await play(await hosted.player(), 60)
    ada = await crash(hosted, *OTHER_RULES, "DELETE FROM snapshot")
    assert await resumed_without_remark(ada, before.run) == before


@pytest.mark.parametrize(("statements", "turn"), [(OTHER_RULES, 7), ((), 2)])
async def test_only_other_rules_may_tell_the_same_run_in_other_words(
    hosted, monkeypatch, statements, turn
):
    run = await five_steps_past_a_snapshot(hosted)
    change_frames(monkeypatch, lambda frame, _: replace(frame, events=(Note("new"),)))
    ada = await crash(hosted, *statements)
    assert (await ada.ask(Resume(run), Snapshot)).turn == turn


def change_frames(monkeypatch, change):
    play = Match.play
    monkeypatch.setattr(
        Match, "play", lambda match, entry: {0: change(play(match, entry)[0], match)}
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda frame, _: replace(frame, checksum=frame.checksum ^ 1),
        lambda frame, _: replace(frame, turn=frame.turn + 1),
        lambda frame, _: replace(frame, vitals=Vitals(1, 1, {})),
        lambda frame, _: replace(frame, kit=Kit({}, "", (), 0, {})),
        lambda frame, match: replace(frame, summary=match.summaries()[0]),
        lambda *_: 1 / 0,
    ],
    ids=["places", "turn", "health", "kit", "ending", "failure"],
)
async def test_other_rules_that_give_another_run_go_back_to_the_snapshot(
    hosted, monkeypatch, change
):
    run = await five_steps_past_a_snapshot(hosted)
    change_frames(monkeypatch, change)
    ada = await crash(hosted, *OTHER_RULES)
    assert (await ada.ask(Resume(run), Snapshot)).turn == 2
    assert (await ada.expect(Error)).code == "rolled_back"


@pytest.mark.parametrize("rules", [(), OTHER_RULES], ids=["same rules", "other rules"])
@pytest.mark.parametrize("fault", [FORGERY, "UPDATE journal SET input = x'c1' WHERE step = 5"])
async def test_a_journal_that_diverges_goes_back_to_its_snapshot_and_says_so_once(
    hosted, caplog, rules, fault
):
    run = await five_steps_past_a_snapshot(hosted)
    ada = await crash(hosted, fault, *rules)
    assert (await ada.ask(Resume(run), Snapshot)).turn == 2
    error = await ada.expect(Error)
    assert (error.code, error.detail) == (
        "rolled_back",
        "The run has gone back to turn 2: its later actions no longer play out as they did.",
    )
    assert "turn 5 " in caplog.text
    kept = hosted.db.execute("SELECT step FROM undone_step ORDER BY step").fetchall()
    assert kept == [(3,), (4,), (5,), (6,), (7,)]
    assert (await act(ada, Wait())).turn == 3
    assert (await resumed_without_remark(await crash(hosted), run)).turn == 3


async def test_a_rollback_is_listed_and_told_however_many_restarts_come_first(hosted):
    run = await five_steps_past_a_snapshot(hosted)
    await crash(hosted, FORGERY)
    await until(lambda: hosted.db.execute("SELECT 1 FROM undone_step").fetchone())
    await hosted.open()
    ada = await hosted.visit("ada", language="es")
    assert [one.turn for one in (await ada.ask(Browse(), Lobby)).saved] == [2]
    assert "ha vuelto al turno 2" in (await ada.ask(Resume(run), Error)).detail


async def test_each_member_of_a_party_is_told_of_its_rollback(hosted):
    ada, _ = await gather(hosted, "ada", "bob")
    await act(ada, Crouch())
    await crash(hosted, "UPDATE journal SET frames = x'80'")
    for name in ("ada", "bob"):
        member = await hosted.visit(name)
        assert (await member.ask(Resume(ada.mirror.run), Error)).code == "rolled_back"


async def test_a_run_that_went_back_still_gives_a_recording_that_verifies(hosted):
    run = await five_steps_past_a_snapshot(hosted)
    ada = await crash(hosted, FORGERY)
    await ada.ask(Resume(run), Error)
    await act(ada, Wait())
    await ada.ask(Start(abandon=run), Audience)
    recording = Recording.read((await ada.ask(Fetch(run), Tape)).data, 10**8)
    assert verify(recording).run.seats[0].turn == 3


async def test_without_a_snapshot_a_journal_that_diverges_names_the_turn_and_is_kept(hosted):
    run = await five_steps_past_a_snapshot(hosted)
    ada = await crash(hosted, FORGERY, "DELETE FROM snapshot")
    error = await ada.ask(Resume(run), Error)
    assert (error.code, "turn 5 " in error.detail) == ("damaged", True)
    await ada.ask(Start(abandon=run), Snapshot)
    assert hosted.db.execute("SELECT count(*) FROM journal").fetchone() == (7,)


async def test_a_clean_stop_snapshots_every_live_run_however_long_that_takes(hosted, monkeypatch):
    for number in range(12):
        await act(await hosted.player(f"player {number}"), Wait())
    behind = (
        "SELECT count(*) FROM journal JOIN snapshot USING (run) WHERE journal.step > snapshot.step"
    )
    assert hosted.db.execute(behind).fetchone() == (12,)
    save = Match.save
    monkeypatch.setattr(Match, "save", lambda match: time.sleep(0.2) or save(match))
    await hosted.close()
    with open_folder(hosted.folder) as db:
        assert db.execute(behind).fetchone() == (0,)


async def test_a_run_keeps_the_pack_that_it_began_with(hosted):
    before = await play(await hosted.player(), 40)
    edited = replace(built_in(), enemy={})
    ada = await crash(hosted, pack=edited)
    assert await ada.ask(Resume(before.run), Snapshot) == before
    assert "dog" in ada.catalogue.kinds


async def test_an_old_run_is_given_words_for_a_message_that_its_pack_lacks(hosted):
    english = built_in().words["en"]
    older = {key: text for key, text in english.items() if not key.startswith("note.you_")}
    await hosted.open(replace(built_in(), words={"en": older}))
    run = (await hosted.player()).mirror.run
    ada = await crash(hosted)
    await ada.ask(Resume(run), Snapshot)
    assert (ada.catalogue.languages, ada.catalogue.words) == (("en",), english)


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
