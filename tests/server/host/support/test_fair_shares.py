"""Taking turns on the event loop, by a clock that only work moves."""

import asyncio
from functools import partial

import pytest

from tests.support.towers import until
from walkup_server.host.support.fair_shares import FairShares
from walkup_server.host.support.request_origin import Origin

HEAVY, LIGHT = Origin("192.0.2.1", "192.0.2.1"), Origin("192.0.2.2", "192.0.2.2")


class Bench:
    def __init__(self):
        self.now, self.done = 0.0, []
        self.shares = FairShares(lambda: self.now)

    def work(self, who, seconds=0.01):
        self.now += seconds
        self.done.append(who)

    async def request(self, who):
        await asyncio.sleep(0)
        self.work(who)


@pytest.mark.parametrize("links", [1, 5, 200])
async def test_another_address_goes_next_however_many_links_wait(links):
    bench = Bench()
    heavy = [bench.shares.for_link(HEAVY) for _ in range(links)]
    for number in range(200):
        heavy[number % links].do(partial(bench.work, "heavy"))
    bench.shares.for_link(LIGHT).do(partial(bench.work, "light"))
    await until(lambda: len(bench.done) == 201)
    assert bench.done.index("light") == 1


async def test_within_an_address_the_lighter_link_goes_first():
    bench = Bench()
    heavy, light = bench.shares.for_link(HEAVY), bench.shares.for_link(HEAVY)
    for share, who in [(heavy, "heavy")] * 9 + [(light, "light")]:
        share.do(partial(bench.work, who))
    await until(lambda: len(bench.done) == 10)
    assert bench.done.index("light") == 1


async def test_time_is_shared_by_work_and_not_by_count():
    bench = Bench()
    costly, cheap = bench.shares.for_link(HEAVY), bench.shares.for_link(LIGHT)
    for _ in range(100):
        costly.do(partial(bench.work, "costly", 0.05))
        cheap.do(partial(bench.work, "cheap", 0.005))
    await until(lambda: len(bench.done) == 200)
    assert 4 <= bench.done[:55].count("costly") <= 6


async def test_the_loop_goes_round_between_requests_that_came_together():
    bench = Bench()
    share = bench.shares.for_requests(HEAVY)
    requests = asyncio.gather(
        *(share.run(bench.request("page"), every_step=True) for _ in range(30))
    )
    counts = [0]
    while not requests.done():
        await asyncio.sleep(0)
        counts.append(len(bench.done))
    assert counts[-1] == 30
    assert max(after - before for before, after in zip(counts, counts[1:], strict=False)) == 1  # noqa: RUF007


async def test_work_that_fails_or_is_cancelled_holds_up_nobody():
    bench, failures = Bench(), []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: failures.append(context))
    share = bench.shares.for_link(HEAVY)
    share.do(partial(bench.work, "first"))
    share.do(lambda: 1 / 0)
    cancelled = asyncio.create_task(share.run(bench.request("cancelled")))
    await asyncio.sleep(0)
    cancelled.cancel()
    await share.run(bench.request("last"))
    assert (bench.done, len(failures)) == (["first", "last"], 1)


async def test_a_coroutine_whose_turn_it_is_goes_before_others_callbacks():
    bench = Bench()
    heavy = [bench.shares.for_link(HEAVY) for _ in range(20)]
    for share in heavy:
        share.do(partial(bench.work, "heavy"))
    await bench.shares.for_link(LIGHT).turn()
    assert bench.done == ["heavy"]
    await until(lambda: len(bench.done) == 20)


@pytest.mark.parametrize("is_one_address", [True, False])
async def test_who_worked_more_a_moment_ago_does_not_starve_behind_a_crowd(is_one_address):
    bench = Bench()
    addresses = ["192.0.2.1" if is_one_address else f"192.0.2.{at}" for at in range(31)]
    explorer, *crowd = (bench.shares.for_link(Origin(one, one)) for one in addresses)
    for _ in range(30):
        bench.now += 0.1
        explorer.charge(0.012)
    for share in crowd * 10:
        share.do(partial(bench.work, "crowd", 0.012))
    explorer.do(partial(bench.work, "explorer"))
    await until(lambda: len(bench.done) == 301)
    assert bench.done.index("explorer") <= len(crowd)


async def test_one_long_wait_is_not_hidden_by_many_short_ones():
    bench = Bench()
    early, *late = (bench.shares.for_link(Origin("127.0.0.1")) for _ in range(20))
    early.charge(0.01)
    early.do(lambda: None)
    bench.now += 1
    for share in late:
        share.do(lambda: None)
    await early.turn()
    assert [bench.shares.take_longest_wait() for _ in range(2)] == [1, 0]


async def test_the_small_pieces_of_one_answer_do_not_each_wait_for_the_crowd():
    bench = Bench()
    visitor, *crowd = (bench.shares.for_link(Origin("127.0.0.1")) for _ in range(31))
    bench.now += 1
    for share in crowd * 10:
        share.do(partial(bench.work, "crowd", 0.012))
    for _ in range(8):
        await visitor.turn()
        with visitor:
            bench.work("piece", 0.001)
    assert len(bench.done[bench.done.index("piece") :]) < len(crowd)
    await until(lambda: len(bench.done) == 308)
