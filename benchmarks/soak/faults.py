"""The tower's process, and all that is done to it."""

import asyncio
import os
import random
import re
import resource
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import aiohttp

from benchmarks.processes import descriptors, resident_mib, served, tower_command
from benchmarks.soak.relay import Relay
from benchmarks.soak.visitors import TOKEN
from walkup_protocol import messages
from walkup_protocol.codec import MSGPACK
from walkup_protocol.messages import VERSION, Hello

_CONFIG = """
timing = { order_step_seconds = 0.01, linger_seconds = 0.5 }
web = { public_metrics = true, heartbeat_seconds = 4 }
limits = { commands_per_second = 200, hello_seconds = 3 }
"""
_FLOOD, _TIMEOUT = 2000, 60


class Resources(NamedTuple):
    tasks: int
    descriptors: int
    objects: int
    """Runs, sessions, links and interfaces."""
    blocks: int
    """All that the interpreter has allocated."""
    mib: float


class TowerProcess:
    def __init__(self, folder: Path) -> None:
        self._folder, self.log, self.port = folder, folder / "log", 0
        self._running = ExitStack()

    def start(self) -> None:
        _, *flags = tower_command(self._folder, _CONFIG, self.port)
        tower = served("benchmarks.soak.object_count", *flags, log=self.log)
        self.pid, self.port = self._running.enter_context(tower)

    def kill(self) -> None:
        self._running.close()

    async def at_rest(self) -> Resources:
        """What the tower holds once nobody is left, and two readings agree."""
        last = None
        async with asyncio.timeout(_TIMEOUT), aiohttp.ClientSession() as session:
            while True:
                async with session.get(f"http://127.0.0.1:{self.port}/metrics") as response:
                    text = await response.text()
                busy = re.search(r"^walkup_(visitors\S*|live_runs) [1-9]", text, re.MULTILINE)
                tasks = int(re.findall(r"^walkup_tasks (\d+)", text, re.MULTILINE)[0])
                if (now := None if busy else (tasks, descriptors(self.pid))) and now == last:
                    return Resources(*now, *await self._count_objects(), resident_mib(self.pid))
                last = now
                await asyncio.sleep(0.6)

    async def _count_objects(self) -> tuple[int, int]:
        read = len(self.log.read_text())
        os.kill(self.pid, signal.SIGUSR1)
        while True:
            await asyncio.sleep(0.05)
            if found := re.search(r"objects: (\d+) (\d+)\n", self.log.read_text()[read:]):
                return int(found[1]), int(found[2])


class Faults:
    """The things that go wrong with a tower. Each lasts about `seconds`."""

    def __init__(
        self, host: TowerProcess, relay: Relay, chance: random.Random, seconds: float
    ) -> None:
        self._host, self._relay, self._chance, self._seconds = host, relay, chance, seconds
        self._url = f"ws://127.0.0.1:{host.port}/ws"
        self.survivable: list[Callable[[], Awaitable[None]]] = [
            self.cut_links,
            self.stall_links,
            self.flood,
            self.send_nonsense,
            self.fill_the_disk,
        ]

    async def kill(self) -> None:
        self._host.kill()
        await asyncio.to_thread(self._host.start)

    async def cut_links(self) -> None:
        self._relay.cut(self._chance)

    async def stall_links(self) -> None:
        """Stops some links for a while. The longest stalls outlast the heartbeat."""
        await self._relay.stall(self._chance, self._seconds * self._chance.uniform(0.5, 3))

    async def fill_the_disk(self) -> None:
        """Makes every write fail, by limiting the tower's files to no size at all."""
        if sys.platform != "linux":
            raise RuntimeError("the soak needs Linux")
        limits = resource.prlimit(self._host.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self._host.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
        await asyncio.sleep(self._seconds)
        resource.prlimit(self._host.pid, resource.RLIMIT_FSIZE, limits)

    async def flood(self) -> None:
        """Sends many requests, and reads none of the answers."""
        asks = (messages.Browse(), messages.ListScores(), messages.Describe(), messages.Watch())
        await self._send([MSGPACK.encode(self._chance.choice(asks)) for _ in range(_FLOOD)])

    async def send_nonsense(self) -> None:
        whole = MSGPACK.encode(messages.Start(seed="1"))
        noise = [self._chance.randbytes(self._chance.randrange(200)) for _ in range(50)]
        await self._send([*noise, whole[:-3], b"\x91" * 5000, bytes(100_000)])
        _, writer = await asyncio.open_connection("127.0.0.1", self._host.port)
        writer.write(self._chance.randbytes(3000))
        writer.close()

    async def _send(self, burst: list[bytes]) -> None:
        async with aiohttp.ClientSession() as session:
            socket = await session.ws_connect(self._url, protocols=[MSGPACK.subprotocol])
            with suppress(ConnectionError, TimeoutError):
                async with asyncio.timeout(self._seconds):
                    for data in [MSGPACK.encode(Hello(VERSION, "pest", TOKEN)), *burst]:
                        await socket.send_bytes(data)
                    await asyncio.sleep(self._seconds)
