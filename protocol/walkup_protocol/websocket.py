"""A link over an aiohttp WebSocket, for either end."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from aiohttp import ClientError, ClientWebSocketResponse, WSMsgType

from walkup_protocol.codec import Codec

if TYPE_CHECKING:
    from aiohttp.web import WebSocketResponse

_CLOSE_SECONDS = 0.5


class WebSocketLink:
    """Sends from a task of its own, so that a peer who stops reading holds up nobody.

    aiohttp's `send` and `close` wait for ever on such a peer; only `abort`, which drops the
    transport, frees them.
    """

    def __init__(
        self,
        socket: "WebSocketResponse | ClientWebSocketResponse",
        codec: Codec,
        address: str,
        *,
        abort: Callable[[], None] = lambda: None,
        max_unsent: int = 1 << 20,
    ) -> None:
        self.codec = codec
        self.address = address
        self._socket = socket
        self._abort = abort
        self._max_unsent = max_unsent
        self.unsent = 0
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._closed = False
        self._writer = asyncio.create_task(self._write())

    def send(self, data: bytes) -> None:
        if self._closed:
            return
        self.unsent += len(data)
        if self.unsent > self._max_unsent:
            self._closed = True
            self._drop()
        else:
            self._outbox.put_nowait(data)

    async def receive(self) -> bytes | None:
        message = await self._socket.receive()
        if self._closed or message.type not in (WSMsgType.BINARY, WSMsgType.TEXT):
            return None
        data: bytes | str = message.data
        return data.encode() if isinstance(data, str) else data

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._outbox.put_nowait(None)
            deadline = asyncio.get_running_loop().call_later(_CLOSE_SECONDS, self._drop)
            self._writer.add_done_callback(lambda _: deadline.cancel())

    async def finish(self) -> None:
        """Close, and wait until that is done."""
        self.close()
        await asyncio.wait([self._writer])

    def _drop(self) -> None:
        self._writer.cancel()
        # What was queued is freed now, not whenever the collector finds this link.
        while not self._outbox.empty():
            self._outbox.get_nowait()
        self._abort()

    async def _write(self) -> None:
        kind = WSMsgType.TEXT if self.codec.text else WSMsgType.BINARY
        # A cancellation kept by the task would hold this link in a reference cycle.
        with suppress(ConnectionError, ClientError, asyncio.CancelledError):
            while (data := await self._outbox.get()) is not None:
                await self._socket.send_frame(data, kind)
                self.unsent -= len(data)
            await self._socket.close()
