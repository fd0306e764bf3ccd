"""A link over an aiohttp WebSocket, for either end."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from aiohttp import ClientError, ClientWebSocketResponse, WSMessage, WSMsgType

from walkup_protocol.codec import Codec

if TYPE_CHECKING:
    from aiohttp.web import WebSocketResponse

_CLOSE_SECONDS, _NEVER = 0.5, 2**31 - 1
_LONGEST_FRAMED = 0xFFFF
_DATA = (WSMsgType.BINARY, WSMsgType.TEXT)


async def next_message(socket: "WebSocketResponse | ClientWebSocketResponse") -> WSMessage:
    """The next WebSocket message, even after a ping that cannot be answered.

    aiohttp raises if it cannot answer a ping, though more may be waiting behind that ping.
    """
    while True:
        try:
            return await socket.receive()
        except ConnectionError:
            continue


def _framed(data: bytes, kind: WSMsgType) -> bytes:
    """A whole message as one unmasked frame, by RFC 6455, section 5.2."""
    length = bytes([len(data)]) if len(data) < 126 else b"\x7e" + len(data).to_bytes(2, "big")
    return bytes([0x80 | kind]) + length + data


class WebSocketLink:
    """A link over a WebSocket.

    Writes at once and never waits, so that a peer who stops reading holds up nobody.

    aiohttp's `send` and `close` would wait for ever on such a peer. This drops it instead: after
    `max_unsent` bytes if it has the `transport`, and otherwise as soon as aiohttp would wait.
    """

    def __init__(
        self,
        socket: "WebSocketResponse | ClientWebSocketResponse",
        codec: Codec,
        address: str,
        *,
        transport: asyncio.Transport | None = None,
        max_unsent: int = 1 << 20,
    ) -> None:
        self.codec, self.address = codec, address
        self._socket, self._transport, self._max_unsent = socket, transport, max_unsent
        self._kind = WSMsgType.TEXT if codec.text else WSMsgType.BINARY
        self._closing: asyncio.Task[None] | None = None
        if transport and not transport.is_closing():
            transport.set_write_buffer_limits(high=_NEVER)

    @property
    def unsent(self) -> int:
        transport = self._transport
        return transport.get_write_buffer_size() if transport and not transport.is_closing() else 0

    def send(self, data: bytes) -> None:
        """Writes a message without waiting.

        Uncompressed, aiohttp writes a frame before it first waits, and then only to drain.
        """
        if self._closing:
            return
        sending = self._socket.send_frame(data, self._kind)
        try:
            sending.send(None)
        except StopIteration:
            if self.unsent <= self._max_unsent:
                return
        except (ConnectionError, ClientError):
            return
        sending.close()
        self._abort()
        self.close()

    def send_all(self, messages: Sequence[bytes]) -> None:
        """aiohttp makes a system call for each message, which is most of what sending costs.

        So a server's end, which has the `transport` and masks nothing, frames them itself.
        """
        transport, is_short = self._transport, max(map(len, messages)) <= _LONGEST_FRAMED
        if not (transport and is_short) or transport.is_closing() or self._socket.closed:
            for data in messages:
                self.send(data)
        elif not self._closing:
            transport.write(b"".join([_framed(data, self._kind) for data in messages]))
            if self.unsent > self._max_unsent:
                self._abort()
                self.close()

    async def receive(self) -> bytes | None:
        message = await next_message(self._socket)
        if self._closing or message.type not in _DATA:
            return None
        data: bytes | str = message.data
        return data.encode() if isinstance(data, str) else data

    def close(self) -> None:
        self._closing = self._closing or asyncio.create_task(self._close())

    async def finish(self) -> None:
        """Close, and wait until that is done."""
        self.close()
        await asyncio.wait(filter(None, [self._closing]))

    async def _close(self) -> None:
        """Closes the socket, by force if need be.

        A peer that neither reads nor closes would otherwise keep its descriptor for good.
        """
        try:
            with suppress(ConnectionError, ClientError, TimeoutError):
                async with asyncio.timeout(_CLOSE_SECONDS):
                    await self._socket.close()
        finally:
            self._abort()

    def _abort(self) -> None:
        if self._transport:
            self._transport.abort()
