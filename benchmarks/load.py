"""Recorded play, sent on a schedule by many clients to a tower or to a bare echo."""

import asyncio
import gc
import resource
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import aiohttp
import msgspec

from benchmarks import recorded_play
from benchmarks.processes import Served, cpu_seconds, resident_mib, served, tower_command
from benchmarks.recorded_play import Segment
from walkup_protocol.codec import MSGPACK, PACKED_2
from walkup_protocol.messages import VERSION, Hello, Resume, Watch
from walkup_server.store.database import open_folder

_WARM_ACTIONS, _PING_SECONDS, _AT_ONCE, _TIMEOUT = 20, 0.02, 50, 30


class Load(NamedTuple):
    segments: Sequence[Segment]
    """One for each player."""
    actions: int
    period: float = 1
    """Seconds from one of a player's actions to the next."""
    watchers: int = 0
    """Of each player."""


@dataclass
class Measured:
    """What one load cost, counted once the first few actions have warmed the server."""

    actions: int = 0
    bytes: int = 0
    watched: int = 0
    errors: int = 0
    """Also each lost link, each frame that never came, and each watcher who is short of frames."""
    answers: list[float] = field(default_factory=list)
    """Seconds from when a command was due, not from when it was sent."""
    cpu: float = 0
    stall: float = 0
    grown_mib: float = 0

    @property
    def ms_an_action(self) -> float:
        return 1000 * self.cpu / self.actions

    @property
    def p99_ms(self) -> float:
        return 1000 * quantiles(self.answers, n=100)[-1]


class _Head(msgspec.Struct):
    type: str


_head = msgspec.msgpack.Decoder(_Head).decode
_Socket = aiohttp.ClientWebSocketResponse


def actions_needed(actions: int) -> int:
    return actions + _WARM_ACTIONS


def on_tower(load: Load) -> Measured:
    """Puts a load on a real tower.

    Standing orders are paced like commands, so every player makes one action a period.
    """
    with TemporaryDirectory() as name:
        with open_folder(folder := Path(name)) as db:
            keys = recorded_play.store(db, load.segments)
        config = f"timing.order_step_seconds = {load.period}"
        with served(*tower_command(folder, config)) as server:
            return asyncio.run(_Clients(server, load, keys).play())


def on_echo(load: Load) -> Measured:
    with served("benchmarks.echo") as server:
        return asyncio.run(_Clients(server, load, []).play())


class _Clients:
    """The players and watchers of one load. Without the ids of runs, they talk to the echo."""

    def __init__(self, server: Served, load: Load, keys: list[str]) -> None:
        self._server, self._load, self._keys = server, load, keys
        self._url = f"ws://127.0.0.1:{server.port}/ws"
        self._measured, self._counting = Measured(), False
        self._owed: set[int] = set()
        self._heard: Counter[_Socket] = Counter()
        self._stopping = False
        self._connecting = asyncio.Semaphore(_AT_ONCE)
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 1 << 16), most))

    async def play(self) -> Measured:
        load, measured, pid = self._load, self._measured, self._server.pid
        numbers, before = range(len(load.segments)), resident_mib(pid)
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            with ProcessPoolExecutor(1) as prober:
                prober.submit(int).result()
                players = await asyncio.gather(*(self._enter(session, n, False) for n in numbers))
                seats = [n for n in numbers for _ in range(load.watchers)]
                watchers = await asyncio.gather(*(self._enter(session, n, True) for n in seats))
                # This process's own pauses would be taken for the server's.
                gc.disable()
                start = time.monotonic() + 0.5
                tasks = [asyncio.create_task(self._watch(one)) for one in watchers]
                for number, socket in enumerate(players):
                    due = start + load.period * number / len(players)
                    tasks.append(asyncio.create_task(self._act(socket, number, due)))
                await asyncio.sleep(start + _WARM_ACTIONS * load.period - time.monotonic())
                seconds = load.actions * load.period
                stall = prober.submit(_longest_stall, self._url, seconds)
                self._counting, cpu = True, cpu_seconds(pid)
                await asyncio.sleep(seconds)
                self._counting, measured.cpu = False, cpu_seconds(pid) - cpu
                self._stopping = True
                measured.grown_mib = resident_mib(pid) - before
                pairs = [(players[n], one) for n, one in zip(seats, watchers, strict=True)]
                measured.errors += await self._still_owed(pairs) + sum(
                    task.done() for task in tasks
                )
                measured.stall = await asyncio.wrap_future(stall)
            for task in tasks:
                task.cancel()
            gc.enable()
        return measured

    async def _enter(self, session: aiohttp.ClientSession, number: int, watching: bool) -> _Socket:
        async with self._connecting:
            url = f"{self._url}?run={number}{'&watch' if watching else ''}"
            socket = await session.ws_connect(url, protocols=[PACKED_2.subprotocol])
            if self._keys:
                key, name = self._keys[number], "" if watching else f"player{number}"
                await socket.send_bytes(
                    MSGPACK.encode(Hello(VERSION, name, recorded_play.TOKEN, bot=True))
                )
                await socket.send_bytes(MSGPACK.encode(Watch(run=key) if watching else Resume(key)))
                while (kind := _head(await socket.receive_bytes()).type) != "snapshot":
                    if kind == "error":
                        raise RuntimeError(f"run {key} did not open")
            return socket

    async def _still_owed(self, pairs: list[tuple[_Socket, _Socket]]) -> int:
        """How many players are unanswered, and watchers behind their player, after a long wait."""
        end = time.monotonic() + _TIMEOUT
        while True:
            behind = sum(self._heard[watcher] < self._heard[player] for player, watcher in pairs)
            if not (owed := len(self._owed) + behind) or time.monotonic() > end:
                return owed
            await asyncio.sleep(0.1)

    async def _act(self, socket: _Socket, number: int, due: float) -> None:
        """Sends one player's actions on schedule.

        It ends only if the link does. A late answer does not move the schedule.
        """
        period, measured = self._load.period, self._measured
        for action in self._load.segments[number].actions:
            if asked := bool(action.command or not self._keys):
                await asyncio.sleep(due - time.monotonic())
                if self._stopping:
                    break
                await socket.send_bytes(action.command or bytes(40))
            self._owed.add(number)
            size = await self._frame(socket)
            self._owed.remove(number)
            if self._counting:
                measured.actions += 1
                measured.bytes += len(action.command) + size
            if asked and (self._counting or self._stopping):
                measured.answers.append(time.monotonic() - due)
            # The tower's own timer paces an order, so the next command is due from its last step.
            due = (due if asked else time.monotonic()) + period
        await asyncio.Event().wait()

    async def _watch(self, socket: _Socket) -> None:
        while True:
            await self._frame(socket)
            if self._counting:
                self._measured.watched += 1

    async def _frame(self, socket: _Socket) -> int:
        while True:
            data = await socket.receive_bytes()
            kind = _head(data).type if data[0] else "frame"
            if kind == "frame":
                self._heard[socket] += 1
                return len(data)
            if kind in ("error", "refused"):
                self._measured.errors += 1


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
