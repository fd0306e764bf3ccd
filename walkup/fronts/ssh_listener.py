"""Accepts SSH connections, and gives their bytes to asyncssh a little at a time, in turn."""

import asyncio
from collections.abc import Callable
from typing import cast

import asyncssh

from walkup_server.host.support.request_origin import OriginPolicy
from walkup_server.host.tower import Tower

_PIECE_BYTES = 512
_PIECE_SECONDS = 0.0002
"""About what asyncssh goes on to spend on a piece, in tasks of its own."""


class PacedListener:
    """A `tunnel` for `asyncssh.listen`, which would otherwise handle all that has come at once."""

    def __init__(self, tower: Tower) -> None:
        self._tower = tower

    async def create_server(
        self, connect: Callable[[str, int], asyncssh.SSHServerConnection], host: str, port: int
    ) -> asyncio.Server:
        return await asyncio.get_running_loop().create_server(
            lambda: _PacedConnection(self._tower, connect(host, port)), host, port
        )


class _PacedConnection(asyncio.Protocol):
    """Passes on a connection's bytes. After each piece, it awaits the extra info `caught_up`."""

    def __init__(self, tower: Tower, connection: asyncssh.SSHServerConnection) -> None:
        self._tower, self._connection = tower, connection
        self._feeding: asyncio.Task[None] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        peer, *_ = transport.get_extra_info("peername") or [""]
        origin = OriginPolicy(self._tower.config).origin(peer, [], forwarded=False)
        self._share = self._tower.shares.for_link(origin)
        with self._share:
            self._connection.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._transport.pause_reading()
        self._feeding = asyncio.create_task(self._feed(data))

    def connection_lost(self, exc: Exception | None) -> None:
        if self._feeding:
            self._feeding.cancel()
        self._connection.connection_lost(exc)

    async def _feed(self, data: bytes) -> None:
        for at in range(0, len(data), _PIECE_BYTES):
            await self._share.turn(_PIECE_SECONDS)
            with self._share:
                self._connection.data_received(data[at : at + _PIECE_BYTES])
            if caught_up := self._connection.get_extra_info("caught_up"):
                await caught_up()
        self._transport.resume_reading()
