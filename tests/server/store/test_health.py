"""Saves that cannot be written: what a host is told, and what players notice."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.support.saves import EMPTY
from tests.support.towers import act, get, until
from walkup_client.link.errors import TowerError
from walkup_protocol.actions import Explore, Wait
from walkup_protocol.messages import ListScores, Scores


def lock(hosted):
    db = sqlite3.connect(hosted.folder / "walkup.db", isolation_level=None)
    db.execute("BEGIN IMMEDIATE")
    return closing(db)


async def test_health_is_whether_a_write_can_be_made(hosted):
    ada = await hosted.player()
    assert await get(hosted, "/healthz") == "ok\n"
    hosted.db.execute("PRAGMA query_only = ON")
    with pytest.raises(TowerError, match="cannot be saved"):
        await act(ada, Wait())
    assert await get(hosted, "/healthz") == 503
    hosted.db.execute("PRAGMA query_only = OFF")
    assert await get(hosted, "/healthz") == "ok\n"


async def test_room_for_only_a_small_write_is_not_health(hosted):
    await hosted.open(EMPTY)
    ada = await hosted.player()
    assert await get(hosted, "/healthz") == "ok\n"
    hosted.db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(TowerError, match="full"):
        await act(ada, *[Wait()] * 1000)
    assert await get(hosted, "/healthz") == 503


async def test_a_save_file_that_has_been_moved_is_not_health(hosted):
    (hosted.folder / "walkup.db").rename(hosted.folder / "elsewhere.db")
    assert await get(hosted, "/healthz") == 503


async def test_a_command_waits_out_a_lock_while_others_are_answered(hosted):
    ada = await hosted.player()
    with lock(hosted):
        acting = asyncio.create_task(act(ada, Wait()))
        await until(lambda: hosted.db.execute("PRAGMA busy_timeout").fetchone() == (0,))
        assert await get(hosted, "/healthz") == 503
        await (await hosted.visit()).ask(ListScores(), Scores)
        assert not acting.done()
    assert (await acting).turn == 1
    assert await get(hosted, "/healthz") == "ok\n"


async def test_a_standing_order_waits_out_a_lock(hosted):
    await hosted.open(EMPTY, timing={"order_step_seconds": 0.05})
    ada = await hosted.player()
    await act(ada, Explore())
    with lock(hosted):
        await until(lambda: hosted.db.execute("PRAGMA busy_timeout").fetchone() == (0,))
        steps = hosted.tower.counts["actions"]
    await until(lambda: hosted.tower.counts["actions"] > steps)
    assert not hosted.tower.counts["run_failures"]
