"""Messages to bytes and back, in either encoding."""

from collections.abc import Callable
from typing import Any, get_args

import msgspec

from walkup_protocol.events import Event
from walkup_protocol.messages import VERSION, ClientMessage, ServerMessage

_KNOWN_MESSAGES = tuple(kind.__struct_config__.tag for kind in get_args(ServerMessage))
_KNOWN_EVENTS = tuple(kind.__struct_config__.tag for kind in get_args(Event))
# msgspec reports deep nesting and bad UTF-8 with errors that are not its own.
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeDecodeError)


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
CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}
