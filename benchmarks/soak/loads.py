"""The most that one address can ask of a tower within its limits, by each way in."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import aiohttp
import asyncssh

from benchmarks.soak.visitors import TOKEN
from walkup_protocol.codec import JSON
from walkup_protocol.limits import Limits
from walkup_protocol.messages import VERSION
from walkup_server.store.database import FILE_NAME

_ADDRESS = "127.0.0.9"
_LINKS, _NAMES = Limits().connections_per_address - 1, 4
_PAGES = ("/scores", "/daily", "/live", "/", "/api/scores", "/healthz", "/players/load0", "/runs/0")


class Target(NamedTuple):
    port: int
    ssh_port: int
    folder: Path


class Loads:
    """Each load runs until it is cancelled. `answers` counts what the tower has sent back."""

    def __init__(self, target: Target, session: aiohttp.ClientSession) -> None:
        self._target, self._session, self.answers = target, session, 0
        self._site = f"http://127.0.0.1:{target.port}"

    async def pages(self, number: int) -> None:
        while True:
            async with self._session.get(self._site + _PAGES[number % len(_PAGES)]) as response:
                await response.read()
                self.answers += 1

    async def screen_keys(self, number: int) -> None:
        """Opens and closes the help and keeps asking for its view anew."""
        socket = await self._screen("", "")
        while True:
            await socket.send_json({"type": "resync"})
            await socket.send_json({"type": "keys", "keys": ["?", "down", "tile:9,9", "esc"] * 100})
            await self._until(socket, "heard")

    async def screen_runs(self, number: int) -> None:
        """Watches one run in every tab, while the first plays it."""
        if number == 0:
            return await self.orders(0)
        while True:
            async with await self._screen("watch", "load0") as socket:
                with suppress(TimeoutError):
                    async with asyncio.timeout(1 + number / 10):
                        await self._until(socket, "bye")

    async def ssh_keys(self, number: int) -> None:
        async with asyncssh.connect(
            "127.0.0.1",
            self._target.ssh_port,
            username="play",
            password="",
            local_addr=(_ADDRESS, 0),
            known_hosts=None,
            client_keys=None,
            agent_path=None,
            config=None,
        ) as connection:
            shell: asyncssh.SSHClientProcess[bytes] = await connection.create_process(
                term_type="xterm-256color", term_size=(200, 70), encoding=None
            )
            while await shell.stdout.read(1 << 20):
                self.answers += 1
                shell.stdin.write(b"?\x1b[B?\x1b[A" * 400 + b"\x0c")

    async def pings(self, number: int) -> None:
        socket = await self._socket("", autoping=False)
        while True:
            for _ in range(2000):
                await socket.ping()
            for _ in range(2000):
                await socket.receive()
            self.answers += 1

    async def requests(self, number: int) -> None:
        socket = await self._socket(f"load{number % _NAMES}")
        for ask, answer in cycle([("describe", "catalogue"), ("list_scores", "scores")]):
            await socket.send_json({"type": ask})
            await self._until(socket, answer)

    async def orders(self, number: int) -> None:
        """Starts runs and explores them, so that the tower takes steps unasked."""
        socket, run = await self._socket(f"load{number % _NAMES}"), ""
        while True:
            await socket.send_json({"type": "start", "abandon": run})
            said = await self._until(socket, "snapshot")
            run, seen = said.get("run", ""), 0
            for command in range(1, 6):
                explore = {"id": command, "seen": seen, "action": {"type": "explore"}}
                await socket.send_json({"type": "command", **explore})
                with suppress(TimeoutError):
                    while True:
                        # `wait_for` can swallow the cancellation that ends a load.
                        async with asyncio.timeout(0.1):
                            said = await self._until(socket, "frame")
                        seen = said.get("seq", seen)

    async def locked_saves(self, number: int) -> None:
        """Plays while another program holds the lock for writing."""
        if number:
            return await self.orders(number)
        await asyncio.sleep(0.3)
        with closing(sqlite3.connect(self._target.folder / FILE_NAME)) as db:
            db.execute("BEGIN IMMEDIATE")
            await asyncio.Event().wait()
        return None

    async def _socket(self, name: str, *, autoping: bool = True) -> aiohttp.ClientWebSocketResponse:
        socket = await self._session.ws_connect(
            f"{self._site}/ws", protocols=[JSON.subprotocol], autoping=autoping
        )
        await socket.send_json({"type": "hello", "version": VERSION, "name": name, "token": TOKEN})
        await self._until(socket, "catalogue")
        return socket

    async def _screen(self, kind: str, subject: str) -> aiohttp.ClientWebSocketResponse:
        socket = await self._session.ws_connect(f"{self._site}/screen")
        await socket.send_json({"type": "open", "entry_link": (kind, subject, False, False)})
        return socket

    async def _until(self, socket: aiohttp.ClientWebSocketResponse, kind: str) -> Any:
        async for message in socket:
            self.answers += 1
            if (said := message.json())["type"] in (kind, "error") or said.get(kind) is True:
                return said
        raise ConnectionError


WAYS: dict[str, tuple[Callable[[Loads, int], Awaitable[None]], int]] = {
    "pages": (Loads.pages, 200),
    "keys on /screen": (Loads.screen_keys, _LINKS),
    "watching on /screen": (Loads.screen_runs, _LINKS),
    "keys over SSH": (Loads.ssh_keys, _LINKS),
    "pings": (Loads.pings, _LINKS),
    "requests": (Loads.requests, _LINKS),
    "new runs and orders": (Loads.orders, _LINKS),
    "locked saves": (Loads.locked_saves, _LINKS),
}
"""Each load, and how many of it run at once."""


def apply(way: str, target: Target, seconds: float) -> int:
    """Runs a load for so long after the tower first answers it, and counts the answers."""
    return asyncio.run(_apply(way, target, seconds))


async def _apply(way: str, target: Target, seconds: float) -> int:
    load, count = WAYS[way]
    connector = aiohttp.TCPConnector(limit=0, local_addr=(_ADDRESS, 0))
    async with aiohttp.ClientSession(connector=connector) as session:
        loads = Loads(target, session)
        tasks = [asyncio.ensure_future(load(loads, number)) for number in range(count)]
        async with asyncio.timeout(60):
            while not (loads.answers or all(task.done() for task in tasks)):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        await asyncio.sleep(seconds)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return loads.answers
