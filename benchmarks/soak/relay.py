"""A relay on loopback, whose links can be cut and stalled."""

import asyncio
import random
from contextlib import suppress


class Relay:
    def __init__(self, port: int) -> None:
        self._port = port
        self._links: list[tuple[asyncio.WriteTransport, asyncio.Event]] = []

    async def open(self) -> asyncio.Server:
        return await asyncio.start_server(self._join, "127.0.0.1", 0)

    def cut(self, chance: random.Random) -> None:
        for transport, _ in self._some(chance):
            transport.abort()

    async def stall(self, chance: random.Random, seconds: float) -> None:
        gates = [gate for _, gate in self._some(chance)]
        for gate in gates:
            gate.clear()
        await asyncio.sleep(seconds)
        for gate in gates:
            gate.set()

    def _some(self, chance: random.Random) -> list[tuple[asyncio.WriteTransport, asyncio.Event]]:
        return chance.sample(self._links, (len(self._links) + 2) // 3)

    async def _join(self, near: asyncio.StreamReader, back: asyncio.StreamWriter) -> None:
        try:
            far, onward = await asyncio.open_connection("127.0.0.1", self._port)
        except OSError:
            return back.transport.abort()
        (gate := asyncio.Event()).set()
        self._links.append(link := (back.transport, gate))
        try:
            with suppress(asyncio.CancelledError):
                await asyncio.gather(_pump(near, onward, gate), _pump(far, back, gate))
        finally:
            self._links.remove(link)
        return None


async def _pump(
    source: asyncio.StreamReader, sink: asyncio.StreamWriter, gate: asyncio.Event
) -> None:
    try:
        with suppress(OSError):
            while data := await source.read(1 << 16):
                await gate.wait()
                sink.write(data)
                await sink.drain()
    finally:
        sink.close()
