"""A run rebuilt from its snapshot and journal, or taken back to its snapshot."""

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.parties import gather
from tests.support.saves import play
from tests.support.towers import act, crash, until
from walkup_protocol.actions import Crouch, Move, Wait
from walkup_protocol.events import Note
from walkup_protocol.messages import (
    Audience,
    Browse,
    Error,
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
from walkup_protocol.view import Kit, Vitals
from walkup_server.game import RULES_VERSION
from walkup_server.game.turns import Input
from walkup_server.host.saving.archive import verify
from walkup_server.view.match import Match


@pytest.mark.parametrize("actions", [0, 1, 60, 330])
async def test_a_crash_loses_no_action_that_was_answered(hosted, actions):
    before = await play(await hosted.player(difficulty="easy"), actions)
    ada = await crash(hosted)
    (listed,) = (await ada.ask(Browse(), Lobby)).saved
    assert (listed.floor, listed.turn) == (before.place.floor, before.turn)
    assert await ada.ask(Resume(before.run), Snapshot) == before


async def test_a_damaged_snapshot_is_rebuilt_from_the_seed_and_the_journal(hosted):
    before = await play(await hosted.player(difficulty="easy"), 300)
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
