"""Slow work is done between commands, and changes no result. Work is counted, never timed."""

import asyncio
import sqlite3
from contextlib import closing
from itertools import pairwise
from types import SimpleNamespace

import pytest

from tests.support.drawn import moves, tower
from tests.support.releases import FIXTURES
from tests.support.saves import EMPTY, finish
from tests.support.towers import act, crash, until
from walkup_client.bots.styles.loud import Loud
from walkup_client.link.remote import Remote
from walkup_protocol.actions import Wait
from walkup_protocol.messages import (
    VERSION,
    Audience,
    Browse,
    Hello,
    Lobby,
    Resume,
    Snapshot,
    Start,
    Tape,
)
from walkup_server.game.progress import stairs
from walkup_server.host.support import slices
from walkup_server.store.listings import Listings
from walkup_server.view.match import Match


@pytest.fixture(autouse=True)
def thin_slices(monkeypatch):
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)


async def test_jobs_take_turns_with_one_slice_to_a_round_of_the_loop():
    done, shop = [], slices.SliceRunner()

    def job(name):
        for _ in range(3):
            done.append(name)
            yield
        return name

    jobs = asyncio.gather(shop.run(job("a")), shop.run(job("b")))
    while not jobs.done():
        await asyncio.sleep(0)
        done.append("|")
    assert "".join(done).replace("|", "") == "ababab"
    assert max(map(len, "".join(done).split("|"))) == 1
    assert jobs.result() == ["a", "b"]


@pytest.mark.parametrize(
    ("urgent", "others", "longest"), [(False, 9, 1), (True, 0, 1), (True, 9, 9), (True, 99, 20)]
)
async def test_urgent_work_gets_as_long_as_the_others_had(monkeypatch, urgent, others, longest):
    """A step takes one tick of a false clock."""
    now, done = [0], []
    monkeypatch.setattr(slices, "SLICE_SECONDS", 1)
    monkeypatch.setattr(slices, "time", SimpleNamespace(perf_counter=lambda: now[0]))

    def job():
        for _ in range(100):
            now[0] += 1
            done.append("a")
            yield

    task = asyncio.create_task(slices.SliceRunner().run(job(), urgent=urgent))
    while not task.done():
        await asyncio.sleep(0)
        now[0] += others
        done.append("|")
    assert max(map(len, "".join(done).split("|"))) == longest


async def test_floors_are_made_ahead_and_are_the_same_floors(hosted, monkeypatch):
    twin, actions = tower(2), []
    for action in moves(twin, Loud(twin.view, ""), 3000):
        twin.do(action)
        actions += [action] * bool(action)
        if twin.view.place.floor == 3 and not twin.view.order:
            break
    monkeypatch.setattr(stairs, "build_floor", lambda *_: pytest.fail("made in a command"))
    await hosted.open(timing={"order_step_seconds": 0.001})
    ada = await hosted.player(seed="2")
    for action in actions:
        await until(lambda: not hosted.tower._slices._tasks)
        await act(ada, action)
        while ada.mirror.order:
            await ada.receive()
    (live,) = hosted.tower.registry.live.values()
    assert (ada.mirror.place.floor, live.match.run.digest()) == (3, twin.match.run.digest())


async def test_after_a_crash_the_journal_is_played_again_between_other_work(hosted, monkeypatch):
    await hosted.open(EMPTY)
    ada = await hosted.player()
    await act(ada, *[Wait()] * 60)
    rounds, played_in, play = [0], [], Match.play

    async def count():
        while True:
            await asyncio.sleep(0)
            rounds[0] += 1

    monkeypatch.setattr(Match, "play", lambda *args: played_in.append(rounds[0]) or play(*args))
    counter = asyncio.create_task(count())
    again = await crash(hosted)
    assert (await again.ask(Resume(ada.mirror.run), Snapshot)).turn == 60
    counter.cancel()
    assert len(played_in) == len(set(played_in)) == 60


@pytest.mark.parametrize("wish", ["resume", "start"])
async def test_whoever_waits_for_slow_work_has_their_pings_answered(hosted, monkeypatch, wish):
    ada = await hosted.player()
    await act(ada, Wait())
    its_turn, do = asyncio.Event(), slices.SliceRunner.run

    async def queued(*args, **options):
        await its_turn.wait()
        return await do(*args, **options)

    monkeypatch.setattr(slices.SliceRunner, "run", queued)
    await crash(hosted)
    hello = Hello(VERSION, "ada", hosted.tokens["ada"])
    again = await Remote.greet(await hosted.link(heartbeat=0.8), hello)
    again.send(Resume(ada.mirror.run) if wish == "resume" else Start())
    asyncio.get_running_loop().call_later(2, its_turn.set)
    assert (await again.expect(Snapshot)).turn == (wish == "resume")
    assert its_turn.is_set()


async def test_an_account_is_deleted_a_little_at_a_time(hosted):
    await hosted.open(EMPTY)
    ada, bob = await hosted.player("ada"), await hosted.player("bob")
    await act(ada, *[Wait()] * 600)
    db, account = hosted.db, hosted.tower.accounts.find("ada")
    finish(db, account, 100)
    deleting, changes = asyncio.create_task(hosted.tower.delete(account)), [db.total_changes]
    while not deleting.done():
        await asyncio.sleep(0)
        changes.append(db.total_changes)
    await deleting
    assert (
        max(after - before for before, after in pairwise(changes)) < 300 < changes[-1] - changes[0]
    )
    assert db.execute("SELECT key FROM run").fetchall() == [(bob.mirror.run,)]
    assert hosted.tower.accounts.find("ada") is None


async def test_abandoning_a_live_run_plays_nothing_again(hosted, monkeypatch):
    await hosted.open(EMPTY)
    ada = await hosted.player()
    await act(ada, *[Wait()] * 20)
    monkeypatch.setattr(Match, "play", lambda *_: 1 / 0)
    await ada.ask(Start(abandon=ada.mirror.run), Snapshot)
    (ended,) = Listings(hosted.db).profile(hosted.tower.accounts.find("ada")).history
    assert (ended.outcome, ended.turn) == ("abandoned", 20)


async def test_the_write_ahead_log_is_copied_and_begun_afresh(hosted):
    await hosted.open(EMPTY)
    players = [await hosted.player(name) for name in ("ada", "bob")]
    for _ in range(12):
        for one in players:
            await act(one, *[Wait()] * 100)
            await one.ask(Start(seed="1", abandon=one.mirror.run), Audience)
    await players[0].ask(Browse(), Lobby)
    await until(lambda: not hosted.tower._wal._task)
    with closing(sqlite3.connect(hosted.folder / "walkup.db")) as db:
        (_, pages, _) = db.execute("PRAGMA wal_checkpoint").fetchone()
    assert pages < 2400, "every action wrote at least one"


async def test_a_long_replay_opens_over_several_ticks(desk):
    ui, file = await desk(start=None), (FIXTURES / "replay-1.walkup").read_bytes()
    ui.app.receive(Tape("run", 0, len(file), file), 0)
    screens = [ui.screen]
    while ui.screen == "Opening":
        assert ui.app.wake_at == 0
        ui.app.tick(1)
        screens.append(ui.screen)
    assert (screens[0], screens[-1]) == ("Opening", "Replay")
