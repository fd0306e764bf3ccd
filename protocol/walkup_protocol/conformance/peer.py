"""One connection to the server under test, speaking in plain dictionaries."""

import asyncio
from collections.abc import Callable
from typing import Any

import msgspec
from aiohttp import ClientWebSocketResponse, WSMsgType

from walkup_protocol.codec import Codec
from walkup_protocol.conformance.verdicts import BreachError, check, same
from walkup_protocol.conformance.view import Message, View
from walkup_protocol.websocket import next_message

_ANSWERS = (
    "welcome",
    "catalogue",
    "lobby",
    "scores",
    "tape",
    "snapshot",
    "frame",
    "refused",
    "error",
)


class Peer:
    """A link to the server under test, with all that it has heard.

    Whatever a server may send unasked is set aside, and so is any type that v1 lacks.
    """

    def __init__(self, socket: ClientWebSocketResponse, codec: Codec, patience: float) -> None:
        self.socket, self.codec, self.patience = socket, codec, patience
        self.heard: list[Message] = []
        self.raw: list[tuple[WSMsgType, bytes]] = []
        self.welcome: Message = {}
        self.catalogue: Message = {}
        self.snapshot: Message = {}
        self.view, self.seq, self.last_id = View(), 0, 0
        self._format: Any = msgspec.json if codec.text else msgspec.msgpack
        self._asides: list[Message] = []

    @property
    def run(self) -> str:
        return str(self.snapshot["run"])

    def encode(self, value: object) -> bytes:
        return bytes(self._format.encode(value))

    async def send_bytes(self, data: bytes) -> None:
        await self.socket.send_frame(data, WSMsgType.TEXT if self.codec.text else WSMsgType.BINARY)

    async def send(self, kind: str, **fields: object) -> None:
        await self.send_bytes(self.encode({"type": kind, **fields}))

    async def next(self) -> Message:
        """The next message that is not an aside."""
        while (message := await self._read("an answer"))["type"] not in _ANSWERS:
            self._asides.append(message)
        return message

    async def expect(self, kind: str) -> Message:
        message = await self.next()
        if message["type"] == "catalogue" and kind == "snapshot":
            message = await self.next()
        check(message["type"] == kind, f"got {message!r:.200} where `{kind}` was due")
        return message

    async def ask(self, kind: str, answer: str, **fields: object) -> Message:
        await self.send(kind, **fields)
        return await self.expect(answer)

    async def is_denied(self, code: str, kind: str, /, **fields: object) -> Message:
        error = await self.ask(kind, "error", **fields)
        same(error["code"], code, f"the error for `{kind}`")
        return error

    async def aside(self, kind: str, wanted: Callable[[Message], object] = bool) -> Message:
        while True:
            for message in self._asides:
                if message["type"] == kind and wanted(message):
                    self._asides.remove(message)
                    return message
            message = await self._read(f"a fitting `{kind}`")
            check(message["type"] not in _ANSWERS, f"got {message!r:.200} where `{kind}` was due")
            self._asides.append(message)

    async def drain(self) -> list[Message]:
        """All that the server had yet to say. Answers come in order, so one more marks the end."""
        await self.send("list_scores")
        earlier = []
        while (message := await self.next())["type"] != "scores":
            earlier.append(message)
        return earlier

    async def order(self, kind: str, *, seen: int | None = None, **fields: object) -> int:
        """Send a command without waiting, and return its id."""
        self.last_id += 1
        seen = self.seq if seen is None else seen
        await self.send("command", id=self.last_id, seen=seen, action={"type": kind, **fields})
        return self.last_id

    async def act(self, kind: str, *, seen: int | None = None, **fields: object) -> Message:
        await self.order(kind, seen=seen, **fields)
        return await self.next()

    async def closes(self) -> None:
        try:
            async with asyncio.timeout(self.patience):
                while (await next_message(self.socket)).type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    pass
        except TimeoutError:
            raise BreachError("the link stayed open") from None

    async def _read(self, due: str) -> Message:
        try:
            received = await asyncio.wait_for(next_message(self.socket), self.patience)
        except TimeoutError:
            raise BreachError(f"nothing came in {self.patience:g} s where {due} was due") from None
        is_message = received.type in (WSMsgType.TEXT, WSMsgType.BINARY)
        check(is_message, f"the link closed where {due} was due")
        data = received.data.encode() if isinstance(received.data, str) else received.data
        message: Message = self._format.decode(data)
        self.raw.append((received.type, data))
        self.heard.append(message)
        self._keep_up(message)
        return message

    def _keep_up(self, message: Message) -> None:
        match message["type"]:
            case "welcome":
                self.welcome = message
            case "catalogue":
                self.catalogue = message
            case "snapshot":
                self.snapshot, self.view, self.seq = message, View().after(message), message["seq"]
                self.last_id = max(self.last_id, message.get("last_command", 0))
            case "frame":
                self.view, self.seq = self.view.after(message), message["seq"]
