import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.drawn import drawn_pack, enemy
from tests.support.towers import act, ask
from walkup_client.bots.loud import Loud
from walkup_protocol.actions import Move, Wait
from walkup_protocol.messages import Browse, Error, Lobby, Resume, Resync, Snapshot, Start
from walkup_server.content.loader import built_in
from walkup_server.game.turns import Input


async def play(remote, actions):
    bot = Loud(remote.mirror, "")
    for _ in range(actions):
        await act(remote, bot.decide(remote.mirror))
    return await ask(remote, Resync(), Snapshot)


async def crash(hosted, *statements, pack=None):
    """Restart on the files as they are now, with no chance to write anything more."""
    hosted.folder = shutil.copytree(
        hosted.folder, hosted.folder.with_name(hosted.folder.name + "+")
    )
    with closing(sqlite3.connect(hosted.folder / "walkup.db")) as db, db:
        for statement in statements:
            db.execute(*statement) if isinstance(statement, tuple) else db.execute(statement)
    await hosted.open(pack)
    return await hosted.visit("ada")


@pytest.mark.parametrize("actions", [0, 1, 60, 330])
async def test_a_crash_loses_no_action_that_was_answered(hosted, actions):
    before = await play(await hosted.player(), actions)
    ada = await crash(hosted)
    (listed,) = (await ask(ada, Browse(), Lobby)).saved
    assert (listed.floor, listed.turn) == (before.place.floor, before.turn)
    assert await ask(ada, Resume(before.run), Snapshot) == before


async def test_a_damaged_snapshot_is_rebuilt_from_the_seed_and_the_journal(hosted):
    before = await play(await hosted.player(), 300)
    ada = await crash(hosted, "UPDATE snapshot SET state = substr(state, 1, 500)")
    assert await ask(ada, Resume(before.run), Snapshot) == before


async def test_a_journal_that_plays_back_differently_names_the_turn_and_is_kept(hosted):
    ada = await hosted.player()
    await act(ada, *[Wait()] * 5)
    forged = msgspec.msgpack.encode(Input(0, Move("n"), 3))
    again = await crash(hosted, ("UPDATE journal SET input = ? WHERE step = 3", [forged]))
    error = await ask(again, Resume(ada.mirror.run), Error)
    assert (error.code, "turn 3 " in error.detail) == ("damaged", True)
    await ask(again, Start(abandon=ada.mirror.run), Snapshot)
    assert hosted.db.execute("SELECT count(*) FROM journal").fetchone() == (5,)


async def test_a_journal_is_never_replayed_under_other_rules(hosted):
    ada = await hosted.player()
    await act(ada, *[Wait()] * 5)
    again = await crash(hosted, "UPDATE snapshot SET rules = 0", "UPDATE run SET rules = 0")
    assert (await ask(again, Resume(ada.mirror.run), Snapshot)).turn == 0
    assert "last 5 actions" in (await again.expect(Error)).detail
    assert (await act(again, Wait())).turn == 1


async def test_a_run_keeps_the_pack_that_it_began_with(hosted):
    before = await play(await hosted.player(), 40)
    edited = replace(built_in(), enemy={})
    ada = await crash(hosted, pack=edited)
    assert await ask(ada, Resume(before.run), Snapshot) == before
    assert "dog" in ada.catalogue.kinds


async def test_a_death_stays_a_death_and_is_counted_once(hosted):
    await hosted.open(drawn_pack("@g", g=enemy("bruiser")))
    ada = await hosted.player()
    while not ada.mirror.summary:
        await act(ada, Wait())
    again = await crash(hosted)
    assert (await ask(again, Resume(ada.mirror.run), Error)).code == "unknown_run"
    lobby = await ask(again, Browse(), Lobby)
    assert (lobby.saved, lobby.profile.runs, lobby.profile.wins) == ((), 1, 0)
    assert lobby.profile.history[0].killed_by == "bruiser"


async def test_the_profile_adds_up_over_runs(hosted):
    await hosted.open(drawn_pack("&@g", g=enemy("auditor", "e")))
    ada = await hosted.player()
    await act(ada, Move("w"))
    await ask(ada, Start(abandon=ada.mirror.run), Snapshot)
    await act(ada, Move("w"))
    while not ada.mirror.summary:
        await act(ada, Move("e"))
    profile = (await ada.expect(Lobby)).profile
    assert (profile.runs, profile.rescued, profile.best_floor) == (2, 2, 1)
    assert [run.outcome for run in profile.history] == ["died", "abandoned"]
