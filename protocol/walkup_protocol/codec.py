"""Messages to bytes and back, in either encoding."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import msgspec

from walkup_protocol.events import Event
from walkup_protocol.messages import VERSION, ClientMessage, Frame, ServerMessage

_KNOWN_MESSAGES = tuple(kind.__struct_config__.tag for kind in get_args(ServerMessage))
_KNOWN_EVENTS = tuple(kind.__struct_config__.tag for kind in get_args(Event))
# msgspec reports deep nesting and bad UTF-8 with errors that are not its own.
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeDecodeError)


_LARGEST_FRAME = 1 << 22


class MalformedError(ValueError):
    """The bytes are not a message."""


class Codec:
    """One encoding of the protocol, named by its WebSocket subprotocol."""

    def __init__(self, name: str, module: Any, *, text: bool) -> None:
        self.subprotocol = f"walkup.v{VERSION}.{name}"
        self.text = text
        self.encode: Callable[[ClientMessage | ServerMessage], bytes] = module.Encoder().encode
        self._client: Callable[[bytes], ClientMessage] = module.Decoder(ClientMessage).decode
        self._server: Callable[[bytes], ServerMessage] = module.Decoder(ServerMessage).decode
        self._untyped: Callable[[bytes], Any] = module.decode

    def from_client(self, data: bytes) -> ClientMessage:
        try:
            return self._client(data)
        except _UNREADABLE as error:
            raise MalformedError(str(error)) from error

    def from_server(self, data: bytes) -> ServerMessage | None:
        """Decode a message, skipping what a newer server added. None if it is all new."""
        try:
            try:
                return self._server(data)
            except msgspec.ValidationError:
                return _known_part(self._untyped(data))
        except _UNREADABLE as error:
            raise MalformedError(str(error)) from error


class Packed(Codec):
    """MessagePack, in which a frame is a zero byte and then deflated on a fixed dictionary.

    Each frame stands alone, so all its viewers get the same bytes and a link keeps no state.
    """

    def __init__(self, name: str, primer: str, window_bits: int) -> None:
        super().__init__(name, msgspec.msgpack, text=False)
        sample = msgspec.json.decode(Path(__file__).with_name(primer).read_bytes())
        self.primer = msgspec.msgpack.encode(sample)
        self._primed = zlib.compressobj(wbits=-window_bits, memLevel=4, zdict=self.primer)
        self._plain, self.encode = self.encode, self._encode

    def _encode(self, message: ClientMessage | ServerMessage) -> bytes:
        if not isinstance(message, Frame):
            return self._plain(message)
        deflater = self._primed.copy()
        return b"\0" + deflater.compress(self._plain(message)) + deflater.flush()

    def from_server(self, data: bytes) -> ServerMessage | None:
        if not data.startswith(b"\0"):
            return super().from_server(data)
        try:
            inflater = zlib.decompressobj(-zlib.MAX_WBITS, self.primer)
            return super().from_server(inflater.decompress(data[1:], _LARGEST_FRAME))
        except zlib.error as error:
            raise MalformedError(str(error)) from error


def _is_new(value: object, known: tuple[object, ...]) -> bool:
    tag = value.get("type") if isinstance(value, dict) else None
    return isinstance(tag, str) and tag not in known


def _known_part(raw: Any) -> ServerMessage | None:
    """The slow path: one unknown tag makes msgspec reject a whole message, so take those out."""
    if _is_new(raw, _KNOWN_MESSAGES):
        return None
    if isinstance(raw, dict) and isinstance(raw.get("events"), list):
        raw["events"] = [event for event in raw["events"] if not _is_new(event, _KNOWN_EVENTS)]
    message: ServerMessage = msgspec.convert(raw, ServerMessage)
    return message


MSGPACK = Codec("msgpack", msgspec.msgpack, text=False)
JSON = Codec("json", msgspec.json, text=True)
PACKED = Packed("packed", "primer.json", 11)
PACKED_2 = Packed("packed2", "primer-2.json", 13)
"""Its dictionary also has intents, marks and the clock."""
REQUIRED = (MSGPACK, JSON)
"""Those that every server speaks."""
CODECS = {codec.subprotocol: codec for codec in (*REQUIRED, PACKED, PACKED_2)}
