"""Opens a WebSocket to a tower."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp

from walkup_protocol.codec import MSGPACK, Codec
from walkup_protocol.websocket import WebSocketLink
from walkup_shared.errors import UserError
from walkup_shared.text import one_line

CONNECT_SECONDS = 8
_USUAL_CURE = "Check the address, and that `walkup serve` is running there."


class UnreachableError(UserError):
    pass


@asynccontextmanager
async def connect(
    url: str, *, codec: Codec = MSGPACK, secret: str = "", heartbeat: float | None = None
) -> AsyncIterator[WebSocketLink]:
    headers = {"Authorization": f"Bearer {secret}"} if secret else {}
    async with aiohttp.ClientSession(middlewares=[_no_redirects]) as session:
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                socket = await session.ws_connect(
                    url, protocols=[codec.subprotocol], headers=headers, heartbeat=heartbeat
                )
        except (aiohttp.ClientError, OSError) as error:
            raise _unreachable(url, _reason(error), _cure(url, error)) from error
        link = WebSocketLink(socket, codec, url)
        try:
            if socket.protocol != codec.subprotocol:
                raise _unreachable(url, "what answers there is not a Walkup tower")
            yield link
        finally:
            await link.finish()


async def _no_redirects(
    request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """A token goes only to the address that it was issued for."""
    response = await handler(request)
    if 300 <= response.status < 400:
        response.close()
        elsewhere = one_line(response.headers.get("Location", "another address"))
        raise _unreachable(str(request.url), f"it redirects to {elsewhere}")
    return response


def _reason(error: Exception) -> str:
    match error:
        case TimeoutError():
            return f"no answer in {CONNECT_SECONDS} seconds"
        case aiohttp.ClientConnectorDNSError():
            return "no host has that name"
        case aiohttp.ClientSSLError():
            return f"TLS failed ({getattr(error.__cause__, 'verify_message', 'it may have none')})"
        case aiohttp.WSServerHandshakeError(status=421):
            return "it does not answer to that name (its host can list it in `web.hosts`)"
        case aiohttp.WSServerHandshakeError():
            return f"it answers with HTTP status {error.status}"
        case OSError(errno=int(number)):
            return os.strerror(number).lower()
    return "what answers there is not a Walkup tower"


def _cure(url: str, error: Exception) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return "If you trust a private authority for it, name its certificate in SSL_CERT_FILE."
    if isinstance(error, aiohttp.ClientSSLError):
        return "Try the address without https://."
    if url.startswith("ws:") and not isinstance(error, aiohttp.ClientConnectorError | TimeoutError):
        return "Check the address. If the tower uses TLS, begin it with https://."
    return _USUAL_CURE


def _unreachable(url: str, reason: str, cure: str = _USUAL_CURE) -> UnreachableError:
    return UnreachableError(f"Cannot reach a tower at {url}: {reason}.\n{cure}")
