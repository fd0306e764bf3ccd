"""Slow work is done between commands, and changes no result. Work is counted, never timed."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.drawn import moves, tower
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
from walkup_server.store.accounts import Accounts
from walkup_server.store.daily_seed import today
from walkup_server.store.database import in_memory
from walkup_server.store.listings import Listings
from walkup_server.store.recordings import Recordings
from walkup_server.store.runs import Runs, RunSetup
from walkup_server.view.match import Match

FIXTURES = Path(__file__).parents[2] / "fixtures"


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
    twin, actions = tower(3), []
    for action in moves(twin, Loud(twin.view, ""), 3000):
        twin.do(action)
        actions += [action] * bool(action)
        if twin.view.place.floor == 3 and not twin.view.order:
            break
    monkeypatch.setattr(stairs, "build_floor", lambda *_: pytest.fail("made in a command"))
    await hosted.open(timing={"order_step_seconds": 0.001})
    ada = await hosted.player(seed="3")
    for action in actions:
        await until(lambda: not hosted.tower._slices._tasks)
        await act(ada, action)
        while ada.mirror.order:
            await ada.receive()
    (live,) = hosted.tower.registry.live.values()
    assert (ada.mirror.place.floor, live.match.run.digest()) == (3, twin.match.run.digest())


async def test_after_a_crash_the_journal_is_played_again_between_other_work(hosted, monkeypatch):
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


def steps_to_list(scores):
    """How many hundred instructions SQLite needs, for a long history of which little is today's."""
    with closing(in_memory()) as db:
        account, steps = Accounts(db).claim("ada", "token"), []
        db.execute("INSERT INTO pack VALUES ('', '')")
        for number in range(1, scores + 1):
            mode = "daily" if number % 2 else "express"
            past = str(date(2001, 1, 1) + timedelta(number // 30))
            day = "" if mode == "express" else today() if number < 30 else past
            db.execute(
                "INSERT INTO run (id, key, pack, rules, seed, mode, difficulty, board, admit, "
                "started, outcome, day) VALUES (?1, ?1, '', 1, '', ?2, 'easy', 'people', "
                "'anyone', 0, 'died', ?3)",
                [number, mode, day],
            )
            db.execute(
                "INSERT INTO seat (run, number, account) VALUES (?, 0, ?)", [number, account.id]
            )
            db.execute(
                "INSERT INTO score VALUES (?1, 'people', ?2, 'easy', 0, ?1, 1, 1, ?1, 'tower')",
                [number, mode],
            )
        db.set_progress_handler(lambda: steps.append(1), 100)
        tables, endings = Listings(db).tables(), Listings(db).endings()
        assert [table.runs[0].rescued for table in tables] == [29, scores]
        assert endings[0].rescued == scores
        return len(steps)


def test_score_tables_cost_no_more_as_history_grows():
    assert steps_to_list(4000) < 1.2 * steps_to_list(100)


def finish(db, account, count):
    db.execute("INSERT OR IGNORE INTO pack VALUES ('', '')")
    for number in range(count):
        run = Runs(db).create(RunSetup("", "", "express", "easy", "people", "anyone"), account)
        Runs(db).end(run, "died" if number % 10 else "won", "", [])
        db.execute("INSERT INTO recording VALUES (?, 100, x'', x'00')", [run.id])
    return run


def steps_for_profile(runs):
    with closing(in_memory()) as db:
        account, steps = Accounts(db).claim("ada", "token"), []
        Runs(db).end(last := finish(db, account, runs), "won", "", [])
        db.set_progress_handler(lambda: steps.append(1), 100)
        profile, shown = Listings(db).profile(account), Listings(db).shown(account)
        assert (profile.runs, profile.wins) == (runs, runs // 10), "one was ended twice"
        assert profile.history[0].id == shown[0].id == last.key
        assert not (Listings(db).saved(account) or Runs(db).attempts(account, today()))
        return len(steps)


def test_a_profile_costs_no_more_as_history_grows():
    assert steps_for_profile(2000) < 1.2 * steps_for_profile(50)


async def test_an_account_is_deleted_a_little_at_a_time(hosted):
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


def test_recordings_are_trimmed_one_at_a_time():
    with closing(in_memory()) as db:
        finish(db, Accounts(db).claim("ada", "token"), 10)
        query = "SELECT min(run) FROM recording"
        assert [db.execute(query).fetchone()[0] for _ in Recordings(db).trim_in_steps(750)] == [
            2,
            3,
            4,
        ]


async def test_abandoning_a_live_run_plays_nothing_again(hosted, monkeypatch):
    ada = await hosted.player()
    await act(ada, *[Wait()] * 20)
    monkeypatch.setattr(Match, "play", lambda *_: 1 / 0)
    await ada.ask(Start(abandon=ada.mirror.run), Snapshot)
    (ended,) = Listings(hosted.db).profile(hosted.tower.accounts.find("ada")).history
    assert (ended.outcome, ended.turn) == ("abandoned", 20)


async def test_the_write_ahead_log_is_copied_and_begun_afresh(hosted):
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
