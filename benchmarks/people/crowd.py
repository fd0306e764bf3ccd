"""Puts people and watchers on a tower, and measures what they cost and how long they wait."""

import asyncio
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import aiohttp

from benchmarks.people import late_floors
from benchmarks.people.person import Person, Way, greeted, let_in
from benchmarks.people.screens import in_background, open_page
from benchmarks.people.towers import Host, hosting
from benchmarks.processes import cpu_seconds, resident_mib
from walkup_protocol.codec import MSGPACK
from walkup_protocol.messages import VERSION, Hello, Watch
from walkup_server.store.database import open_folder

_SHARES: dict[Way, int] = {"party": 2, "browser": 4, "protocol": 3, "ssh": 1}
MIX = tuple(way for way, share in _SHARES.items() for _ in range(share))
NO_SHEDDING = "timing.lag_seconds = 0"
_AT_ONCE, _PING_SECONDS, _COUNT_SECONDS = 8, 0.02, 0.25


class Crowd(NamedTuple):
    """The ways are dealt out in turn. A party is two in a row, from an even number."""

    ways: Sequence[Way]
    size: int
    seconds: float = 20
    watchers: int = 0
    """Every other one is a browser's."""
    late_share: float = 0
    """Of those who play alone."""
    arrival_seconds: float = 0
    """With 0, all are in before any plays. Otherwise they come over this time, as newcomers."""

    def people(self, difficulty: str = "easy") -> list[Person]:
        ways = islice(cycle(self.ways), self.size)
        return [Person(number, way, difficulty) for number, way in enumerate(ways)]


class Measured(NamedTuple):
    playing: float
    """How many, on average. One whose run has ended, or who takes no step, does not count."""
    cores: float
    steps_a_second: float
    answers: list[float]
    stall_ms: float
    grown_mib: float

    @property
    def people_a_core(self) -> float:
        return self.playing / self.cores

    @property
    def steps_a_core(self) -> float:
        return self.steps_a_second / self.cores

    @property
    def p99_ms(self) -> float:
        return 1000 * quantiles(self.answers, n=100, method="inclusive")[-1]


def groups_of(people: Sequence[Person]) -> list[list[Person]]:
    """Those who share a run."""
    joins = [one for one in people if one.way == "party" and one.number % 2]
    return [
        [one, *(other for other in joins if other.number == one.number + 1)]
        for one in people
        if one not in joins
    ]


async def enter_together(stack: AsyncExitStack, host: Host, group: Sequence[Person]) -> None:
    for person in group:
        await person.enter(stack, host, None if person is group[0] else group[0])


async def measure(
    crowd: Crowd,
    config: str = NO_SHEDDING,
    python: Path | None = None,
    saves: Sequence[late_floors.Save] = (),
) -> Measured:
    people = crowd.people()
    with TemporaryDirectory() as name:
        if crowd.late_share:
            alone = [one for one in people if one.way != "party"]
            with open_folder(Path(name)) as db:
                await late_floors.store(
                    db, alone[: round(len(alone) * crowd.late_share)], list(saves)
                )
        async with hosting(Path(name), config, python) as host, AsyncExitStack() as stack:
            before = resident_mib(host.pid)
            await _gather(stack, host, crowd, people)
            found = await _observe(host, people, crowd.seconds, pings=crowd.ways == MIX)
            return found._replace(grown_mib=resident_mib(host.pid) - before)


async def _gather(stack: AsyncExitStack, host: Host, crowd: Crowd, people: list[Person]) -> None:
    groups, few = groups_of(people), asyncio.Semaphore(_AT_ONCE)
    watched = list(islice(cycle(groups), crowd.watchers))

    async def enter(group: list[Person]) -> None:
        await enter_together(stack, host, group)
        for number in (at for at, one in enumerate(watched) if one is group):
            await _watch(stack, host, group[0].view.run, by_browser=bool(number % 2))

    async def enter_in_turn(group: list[Person]) -> None:
        async with few:
            await enter(group)

    async def arrive(group: list[Person]) -> None:
        await enter_together(stack, host, group)
        await asyncio.gather(*(one.play() for one in group))

    if crowd.arrival_seconds:
        for group in groups:
            in_background(stack, arrive(group))
            await asyncio.sleep(crowd.arrival_seconds / len(groups))
        return
    await asyncio.gather(*map(enter_in_turn, groups))
    for person in people:
        in_background(stack, person.play())


async def _watch(stack: AsyncExitStack, host: Host, run: str, *, by_browser: bool) -> None:
    if by_browser:
        await open_page(stack, host, "", run, lambda: None)
        return
    await let_in(remote := await greeted(stack, host), Watch(run=run))

    async def read() -> None:
        while await remote.link.receive():
            pass

    in_background(stack, read())


async def _observe(host: Host, people: list[Person], seconds: float, *, pings: bool) -> Measured:
    for person in people:
        person.steps, person.answers = 0, []
    with ProcessPoolExecutor(1) as pool:
        # The pings cost the tower as much as a few people, so they are sent only when wanted.
        stall = asyncio.wrap_future(pool.submit(_longest_stall, host.url("ws"), seconds * pings))
        began, cpu, playing = time.monotonic(), cpu_seconds(host.pid), list[Person]()
        counts = 0
        while (elapsed := time.monotonic() - began) < seconds:
            await asyncio.sleep(_COUNT_SECONDS)
            playing += (one for one in people if one.is_playing)
            counts += 1
        cores, steps = (cpu_seconds(host.pid) - cpu) / elapsed, sum(one.steps for one in people)
        answers = [wait for one in people for wait in (*one.answers, *one.unanswered)]
        if any(one.is_cut_off for one in people):
            raise RuntimeError("the tower dropped somebody")
        mean = sum(one.steps > 0 for one in playing) / counts
        return Measured(mean, cores, steps / elapsed, answers, 1000 * await stall, 0)


def _longest_stall(url: str, seconds: float) -> float:
    """The slowest answer to a ping, from a process that does nothing else."""

    async def probe() -> float:
        longest, end = 0.0, time.monotonic() + seconds
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(url, protocols=[MSGPACK.subprotocol], autoping=False) as socket,
        ):
            await socket.send_bytes(MSGPACK.encode(Hello(VERSION)))
            while (start := time.monotonic()) < end:
                await socket.ping()
                while (kind := (await socket.receive()).type) is not aiohttp.WSMsgType.PONG:
                    assert kind is not aiohttp.WSMsgType.CLOSED, "the server dropped the probe"
                longest = max(longest, time.monotonic() - start)
                await asyncio.sleep(_PING_SECONDS)
        return longest

    return asyncio.run(probe())
