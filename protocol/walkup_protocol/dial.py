"""Opens a WebSocket to a tower."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp

from walkup_protocol.codec import MSGPACK, Codec
from walkup_protocol.websocket import WebSocketLink
from walkup_shared.errors import UserError

CONNECT_SECONDS = 8


@asynccontextmanager
async def connect(
    url: str, *, codec: Codec = MSGPACK, secret: str = ""
) -> AsyncIterator[WebSocketLink]:
    headers = {"Authorization": f"Bearer {secret}"} if secret else {}
    async with aiohttp.ClientSession() as session:
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                socket = await session.ws_connect(
                    url, protocols=[codec.subprotocol], headers=headers
                )
        except (aiohttp.ClientError, OSError) as error:
            raise _unreachable(url, _reason(error)) from error
        link = WebSocketLink(socket, codec, url)
        try:
            if socket.protocol != codec.subprotocol:
                raise _unreachable(url, "what answers there is not a Walkup tower")
            yield link
        finally:
            await link.finish()


def _reason(error: Exception) -> str:
    match error:
        case TimeoutError():
            return f"no answer in {CONNECT_SECONDS} seconds"
        case aiohttp.ClientConnectorDNSError():
            return "no host has that name"
        case aiohttp.ClientSSLError():
            return f"TLS failed ({error.__cause__})"
        case aiohttp.WSServerHandshakeError():
            return f"it answers with HTTP status {error.status}"
        case OSError(errno=int(number)):
            return os.strerror(number).lower()
    return "what answers there is not a Walkup tower"


def _unreachable(url: str, reason: str) -> UserError:
    return UserError(
        f"Cannot reach a tower at {url}: {reason}.\n"
        "Check the address, and that `walkup serve` is running there."
    )
