import asyncio
import time
from contextlib import suppress

import pytest

from tests.support.towers import act, get, until
from walkup_client.link.errors import TowerError
from walkup_protocol.actions import Explore, Wait
from walkup_protocol.codes import Denied
from walkup_protocol.messages import Frame, Resume, Resync, Snapshot, Start, Watch
from walkup_server.host.lobby.waiting_line import WaitingLine
from walkup_server.host.support.fair_shares import FairShares
from walkup_server.host.support.load import Load
from walkup_server.host.support.request_origin import Origin


def sampled(load, lag, times):
    for _ in range(times):
        load.take_sample(lag)
    return load


def test_lasting_lag_slows_orders_and_watchers_first_then_fills_the_tower_and_then_passes():
    load = sampled(Load(0.04), 0.2, 8)
    assert (load.slowdown > 1, load.watcher_delay > 0, load.is_full) == (True, True, False)
    assert sampled(load, 0.2, 100).is_full
    assert sampled(load, 0.03, 200).slowdown == 5
    assert (sampled(load, 0, 200).slowdown, load.watcher_delay, load.is_full) == (1, 0, False)


def test_one_long_stall_fills_no_tower_and_a_limit_of_0_only_measures():
    assert sampled(sampled(Load(0.04), 60, 1), 0, 10).slowdown < 1.05
    load = sampled(Load(0), 0.5, 100)
    assert (load.slowdown, load.lag) == (1, pytest.approx(0.5))


@pytest.mark.parametrize(("used", "counted"), [(0.01, 3), (5, 0)])
async def test_waits_count_as_lag_unless_the_address_is_heavy(used, counted):
    now = [0.0]
    shares = FairShares(lambda: now[0])
    share = shares.for_link(Origin("192.0.2.1", "192.0.2.1"))
    share.charge(used)
    share.do(lambda: None)
    now[0] += 3
    assert shares.take_longest_wait() == counted


def test_the_line_keeps_its_order_lets_in_as_room_opens_and_forgets_who_stops_asking():
    full, now = [True], [0.0]
    line = WaitingLine(lambda: full[0], lambda: now[0])

    def place(who):
        try:
            return line.require_turn(who) or "in"
        except Denied as denied:
            return int("".join(filter(str.isdigit, denied.detail)))

    assert [place(who) for who in (*"abcdefg", "b")] == [1, 2, 3, 4, 5, 6, 7, 2]
    full[0], now[0] = False, 0.5
    assert [place(who) for who in "gbca"] == [7, "in", 2, "in"]
    full[0], now[0] = True, 10
    assert place("g") == 5
    now[0] = 20
    assert (place("g"), place("h")) == (1, 2)


def test_a_long_line_goes_in_at_four_a_second_though_those_in_front_have_left():
    now, entered = [0.0], {}
    line = WaitingLine(lambda: now[0] < 3, lambda: now[0])
    for tick in range(1000):
        now[0], who = tick * 0.03, tick % 100
        if who not in entered and (who >= 5 or tick < 100):
            with suppress(Denied):
                line.require_turn(who)
                entered[who] = now[0]
    assert len(entered) >= 90
    assert sum(at < 3 + 15 for at in entered.values()) in range(3 * 15, 4 * 15 + 1)


async def test_a_tower_notices_its_own_lag(hosted):
    await hosted.open(timing={"lag_seconds": 0.001})
    async with asyncio.timeout(20):
        while hosted.tower.load.slowdown == 1:
            time.sleep(0.11)  # noqa: ASYNC251
            await asyncio.sleep(0)
    metrics = await get(hosted, "/metrics", Authorization="Bearer gauge")
    assert float(metrics.split("\nwalkup_loop_lag_seconds ")[1].split()[0]) > 0.001


async def test_a_full_tower_has_newcomers_wait_but_not_those_with_a_run(hosted):
    ada, bob = await hosted.player("ada"), await hosted.player("bob")
    hosted.tower.load.take_sample = lambda lag: None
    hosted.tower.load.slowdown = 2
    for place, (name, request) in enumerate([("cy", Start()), ("", Watch("ada"))], 1):
        with pytest.raises(TowerError, match=f"full just now. You are number {place} in"):
            await (await hosted.visit(name)).ask(request, Snapshot)
    await (await hosted.visit("bob")).ask(Resume(bob.mirror.run), Snapshot)
    await ada.ask(Start(), Snapshot)
    assert "walkup_waiting 2.0" in await get(hosted, "/metrics", Authorization="Bearer gauge")
    hosted.tower.load.slowdown = 1
    assert (await (await hosted.visit("cy")).ask_for_run(Start())).player == "cy"


async def test_a_slowed_watcher_gets_every_frame_late_and_before_any_snapshot(hosted):
    ada = await hosted.player()
    watcher = await hosted.watcher()
    hosted.tower.load.take_sample = lambda lag: None
    hosted.tower.load.slowdown = 1000
    await act(ada, Wait(), Wait())
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(watcher.expect(Frame), 0.2)
    watcher.send(Resync())
    got = [await watcher.expect((Frame, Snapshot)) for _ in range(3)]
    assert [(type(one), one.seq) for one in got] == [(Frame, 1), (Frame, 2), (Snapshot, 2)]


async def test_steps_that_are_played_together_give_the_frames_of_steps_played_alone(hosted):
    played = []
    for name, batch in (("ada", 0), ("bob", 0.1)):
        await hosted.open(timing={"order_step_seconds": 0.01, "order_batch_seconds": batch})
        player, commits = await hosted.player(name, seed="4"), []
        hosted.db.set_trace_callback(lambda sql, to=commits: to.append("INTO journal" in sql))
        frames = [await act(player, Explore())]
        while player.mirror.order:
            frames.append(await player.expect(Frame))
        await until(lambda: not hosted.db.in_transaction)
        played.append((frames, sum(commits)))
    (alone, many), (together, few) = played
    assert together == alone
    assert (many, few) == (len(alone), -(-len(alone) // 10))
    assert few < many
