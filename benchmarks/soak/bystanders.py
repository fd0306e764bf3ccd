"""How long others wait while one address loads a tower. The load has a process of its own."""

import asyncio
import multiprocessing
import re
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import aiohttp

from benchmarks.processes import cpu_seconds, served, tower_command
from benchmarks.soak import loads
from benchmarks.soak.visitors import TOKEN
from walkup_protocol.codec import JSON
from walkup_protocol.messages import VERSION

LONGEST_WAIT = 0.1
# With a proxy listed, each loopback address has limits of its own.
_CONFIG = 'web.proxies = ["127.0.0.1"]\nssh = { enabled = true, port = 0 }\n'
_PACE = 0.05
_CLOSING_SECONDS = 1
"""For the tower to see one load's links close, so that the next has room."""


class Waits(NamedTuple):
    way: str
    answers: int
    """How many the load was sent."""
    longest: dict[str, float]
    """Seconds, by what the bystander was waiting for."""
    busiest: float
    """The most CPU time that the tower took during one wait. Other programs do not add to it."""

    def __str__(self) -> str:
        waits = ", ".join(f"{what} {wait * 1000:.0f} ms" for what, wait in self.longest.items())
        return f"{self.way} ({self.answers:,} answers): {waits}; CPU {self.busiest * 1000:.0f} ms"


def measure(folder: Path, seconds: float) -> list[Waits]:
    """Applies each load for about `seconds` to a tower with the default limits."""
    log = folder / "log"
    with (
        served(*tower_command(folder, _CONFIG), log=log) as tower,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
    ):
        while not (found := re.search(r"SSH on port (\d+)", log.read_text())):
            time.sleep(0.05)
        target = loads.Target(tower.port, int(found[1]), folder)
        return asyncio.run(_measure(target, tower.pid, pool, seconds))


async def _measure(
    target: loads.Target, tower: int, pool: ProcessPoolExecutor, seconds: float
) -> list[Waits]:
    results = []
    async with aiohttp.ClientSession(f"http://127.0.0.1:{target.port}") as session:
        bystander = _Bystander(session)
        await bystander.arrive()
        for way in loads.WAYS:
            asks = {"page": bystander.page, "key": bystander.key}
            # Nothing can be played while the saves are locked.
            if way != "locked saves":
                asks["command"] = bystander.command
            load = asyncio.wrap_future(pool.submit(loads.apply, way, target, seconds))
            found = await asyncio.gather(*(_longest(ask, tower, load) for ask in asks.values()))
            waits, used = zip(*found, strict=True)
            results.append(Waits(way, await load, dict(zip(asks, waits, strict=True)), max(used)))
            await asyncio.sleep(_CLOSING_SECONDS)
    return results


async def _longest(
    ask: Callable[[], Awaitable[None]], tower: int, load: asyncio.Future[int]
) -> tuple[float, float]:
    """The longest wait, and the most CPU time of the process `tower` within one."""
    longest = busiest = 0.0
    while not load.done():
        used, began = cpu_seconds(tower), time.perf_counter()
        await asyncio.wait_for(ask(), 60)
        longest = max(longest, time.perf_counter() - began)
        busiest = max(busiest, cpu_seconds(tower) - used)
        await asyncio.sleep(_PACE)
    return longest, busiest


class _Bystander:
    """Plays a run on one link, moves about a menu in a browser, and reads a page."""

    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session, self._ids, self._seen = session, count(1), 0

    async def arrive(self) -> None:
        self._link = await self._session.ws_connect("/ws", protocols=[JSON.subprotocol])
        hello = {"type": "hello", "version": VERSION, "name": "bystander", "token": TOKEN}
        await _ask(self._link, hello, "catalogue")
        await _ask(self._link, {"type": "start", "seed": "1"}, "snapshot")
        self._screen = await self._session.ws_connect("/screen")
        await _ask(self._screen, {"type": "open"}, "update")
        await self.page()

    async def page(self) -> None:
        async with self._session.get("/live", raise_for_status=True) as response:
            await response.read()

    async def key(self) -> None:
        await _ask(self._screen, {"type": "keys", "keys": ["down"]}, "heard")

    async def command(self) -> None:
        """Crouches or stands, which takes no turn, so that the run cannot end."""
        command = {
            "type": "command",
            "id": next(self._ids),
            "seen": self._seen,
            "action": {"type": "crouch"},
        }
        self._seen = (await _ask(self._link, command, "frame"))["seq"]


async def _ask(socket: aiohttp.ClientWebSocketResponse, message: object, answer: str) -> Any:
    await socket.send_json(message)
    return await _until(socket, answer)


async def _until(socket: aiohttp.ClientWebSocketResponse, answer: str) -> Any:
    """The next message of a type or, from the page's socket, with a flag."""
    while (said := await socket.receive_json())["type"] != answer and answer not in said:
        if said["type"] in ("error", "refused", "bye"):
            raise RuntimeError(f"the bystander was turned away: {said}")
    return said
