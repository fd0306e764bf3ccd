"""A two-way channel for encoded messages. Sessions and clients know no other transport."""

import asyncio
from collections.abc import Sequence
from typing import Protocol

from walkup_protocol.codec import MSGPACK, Codec


class Link(Protocol):
    codec: Codec
    address: str
    """Where the other end is."""

    @property
    def unsent(self) -> int:
        """Above zero while the other end has not taken all that was sent."""

    def send(self, data: bytes) -> None:
        """Queue a message. Never waits, and does nothing on a closed link."""

    def send_all(self, messages: Sequence[bytes]) -> None:
        """As `send` for each, but in one write where that costs less."""

    async def receive(self) -> bytes | None:
        """The next message, or None once the link has closed."""

    def close(self) -> None:
        """Close after the messages already queued."""


class MemoryLink:
    """One end of a link within a process."""

    def __init__(
        self,
        inbox: asyncio.Queue[bytes | None],
        outbox: asyncio.Queue[bytes | None],
        codec: Codec,
    ) -> None:
        self.codec = codec
        self.address = "memory"
        self._inbox, self._outbox = inbox, outbox
        self._closed = False

    @property
    def unsent(self) -> int:
        return self._outbox.qsize()

    def send(self, data: bytes) -> None:
        if not self._closed:
            self._outbox.put_nowait(data)

    def send_all(self, messages: Sequence[bytes]) -> None:
        for data in messages:
            self.send(data)

    async def receive(self) -> bytes | None:
        data = None if self._closed else await self._inbox.get()
        self._closed |= data is None
        return data

    def close(self) -> None:
        self._closed = True
        self._outbox.put_nowait(None)
        self._inbox.put_nowait(None)


def memory_pair(codec: Codec = MSGPACK) -> tuple[MemoryLink, MemoryLink]:
    one: asyncio.Queue[bytes | None] = asyncio.Queue()
    other: asyncio.Queue[bytes | None] = asyncio.Queue()
    return MemoryLink(one, other, codec), MemoryLink(other, one, codec)
