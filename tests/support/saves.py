"""Ways to fill a tower's saves."""

from msgspec.structs import replace

from tests.support.drawn import drawn_pack, enemy
from tests.support.towers import act
from walkup_client.bots.styles.loud import Loud
from walkup_protocol.actions import Wait
from walkup_protocol.messages import (
    Lobby,
    Resync,
    Snapshot,
)
from walkup_protocol.view import Summary
from walkup_server.store.runs import RunSetup
from walkup_server.store.store import Store


async def play(remote, actions):
    bot = Loud(remote.mirror, "")
    for _ in range(actions):
        await act(remote, bot.decide(remote.mirror))
    return await remote.ask(Resync(), Snapshot)


EMPTY = drawn_pack("@" + "." * 50)
"""A corridor in which nothing ever happens, and that takes many steps to explore."""
DEADLY = drawn_pack("&@g", g=enemy("bruiser"))
DEADLY_DAILY = replace(
    DEADLY, mode=DEADLY.mode | {"daily": replace(DEADLY.mode["express"], daily=True)}
)


async def die(player):
    while not player.mirror.summary:
        await act(player, Wait())
    return await player.expect(Lobby)


def end_run(db, account, outcome, turns=5, board="people"):
    """Store a run that has ended, with a recording of 100 bytes."""
    db.execute("INSERT OR IGNORE INTO pack VALUES ('', '')")
    run = Store(db).runs.create(RunSetup("", "", "express", "easy", board, "anyone"), account)
    Store(db).runs.end(run, outcome, "", [Summary(outcome, 1, turns, *[0] * 7)])
    db.execute("INSERT INTO recording VALUES (?, 100, x'', x'00')", [run.id])
    return run


def finish(db, account, count):
    for number in range(count):
        run = end_run(db, account, "died" if number % 10 else "won")
    return run
