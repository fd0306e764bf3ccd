"""A run in memory: idling, failing, and ending."""

import pytest

from tests.support.saves import DEADLY, die
from tests.support.towers import act, until
from walkup_client.link.errors import TowerError
from walkup_protocol.actions import Aim, Wait
from walkup_protocol.messages import (
    Browse,
    Error,
    Frame,
    ListScores,
    Lobby,
    Refused,
    Resume,
    Scores,
    Snapshot,
    Start,
)
from walkup_server.game.actions import shooting
from walkup_server.view import match


async def test_a_run_whose_player_stays_away_leaves_memory(hosted):
    await hosted.open(timing={"linger_seconds": 0.05})
    ada, watcher = await hosted.player(), await hosted.watcher()
    ada.link.close()
    assert (await watcher.expect(Error)).code == "player_left"
    assert hosted.tower.registry.live == {}


async def test_an_idle_run_leaves_memory_and_nobody_notices(hosted):
    await hosted.open(timing={"idle_seconds": 0.05})
    ada, watcher = await hosted.player(), await hosted.watcher()
    (run,) = hosted.tower.registry.live.values()
    for turn in (1, 2):
        await until(lambda: not run.in_memory)
        assert (await act(ada, Wait())).turn == (await watcher.expect(Frame)).turn == turn


async def test_a_rule_that_raises_stops_only_its_run_which_resumes_from_before(
    hosted, monkeypatch, caplog
):
    def faulty(scene, shooter):
        shooter.body.health = 1
        raise ZeroDivisionError

    monkeypatch.setattr(shooting, "aim", faulty)
    ada, bob = await hosted.player(), await hosted.player("bob")
    await act(ada, Wait())
    ada.command(Aim())
    assert (await ada.expect(Error)).code == "run_failed"
    assert await ada.expect(Refused) == Refused(2, "run_failed")
    assert (await act(bob, Wait())).turn == 1
    snapshot = await ada.ask(Resume(ada.mirror.run), Snapshot)
    assert (snapshot.turn, snapshot.vitals.health) == (1, 30)
    assert f"run {snapshot.run} failed after step 1, on Input(seat=0, action=Aim()" in caplog.text
    assert "ZeroDivisionError" in caplog.text


async def test_a_full_disk_stops_a_run_with_a_message_and_loses_nothing_shown(hosted):
    ada, bob = await hosted.player(), await hosted.player("bob")
    hosted.db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(TowerError, match="disk is full"):
        await act(ada, *[Wait()] * 999)
    assert (await bob.ask(ListScores(), Scores)).tables == ()
    hosted.db.execute("PRAGMA max_page_count = 100000")
    assert (await ada.ask(Resume(ada.mirror.run), Snapshot)).turn == ada.mirror.turn
    assert (await act(bob, Wait())).turn == 1


async def test_one_damaged_run_is_kept_and_the_others_go_on(hosted):
    ada, bob = await hosted.player(), await hosted.player("bob")
    await act(ada, Wait())
    await ada.ask(Browse(), Lobby)
    hosted.db.executescript("DELETE FROM snapshot WHERE run = 1; UPDATE journal SET frames = x'00'")
    assert (await ada.ask(Resume(ada.mirror.run), Error)).code == "damaged"
    assert len((await ada.ask(Browse(), Lobby)).saved) == 1
    assert (await act(bob, Wait())).turn == 1


async def test_a_run_leaves_a_report_and_stands_if_that_cannot_be_written(hosted, caplog):
    await hosted.open(DEADLY)
    (hosted.folder / "reports").touch()
    ada = await hosted.player(seed=None)
    assert [run.outcome for run in (await die(ada)).best] == ["died"]
    assert "cannot be written" in caplog.text

    (hosted.folder / "reports").unlink()
    await ada.ask(Start(), Snapshot)
    await die(ada)
    report = (hosted.folder / "reports" / f"{ada.mirror.run}.txt").read_text()
    assert "ada was killed by a bruiser on floor 1" in report
    assert "#&@B#" in report


async def test_a_run_that_cannot_be_made_is_logged_and_abandons_nothing(
    hosted, monkeypatch, caplog
):
    ada = await hosted.player()
    monkeypatch.setattr(match, "begin", lambda *_: 1 / 0)
    assert (await ada.ask(Start(seed="cursed", abandon=ada.mirror.run), Error)).code == "failed"
    assert "cursed" in caplog.text
    assert (await act(ada, Wait())).turn == 1
    assert len((await ada.ask(Browse(), Lobby)).saved) == 1
