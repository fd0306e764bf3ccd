"""Opens a WebSocket to a tower."""

import asyncio
import errno
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import aiohttp

from walkup_protocol.codec import MSGPACK, Codec
from walkup_protocol.websocket import WebSocketLink
from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase
from walkup_shared.safe_text import one_line

CONNECT_SECONDS = 8


class UnreachableError(UserError):
    pass


@asynccontextmanager
async def connect(
    url: str,
    *,
    codecs: Sequence[Codec] = (MSGPACK,),
    secret: str = "",
    heartbeat: float | None = None,
) -> AsyncIterator[WebSocketLink]:
    """Opens a link to a tower, which takes the first of the `codecs` that it speaks."""
    offered = {codec.subprotocol: codec for codec in codecs}
    headers = {"Authorization": f"Bearer {secret}"} if secret else {}
    async with aiohttp.ClientSession(middlewares=[_no_redirects]) as session:
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                socket = await session.ws_connect(
                    url, protocols=offered, headers=headers, heartbeat=heartbeat
                )
        except (aiohttp.ClientError, OSError) as error:
            raise _unreachable(url, _reason(error), _cure(url, error)) from error
        link = WebSocketLink(socket, offered.get(socket.protocol or "", MSGPACK), url)
        try:
            if socket.protocol not in offered:
                raise _unreachable(url, Phrase("dial.foreign"))
            yield link
        finally:
            await link.finish()


async def _no_redirects(
    request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """Refuses a redirect, so that a token goes only to the address that it was issued for."""
    response = await handler(request)
    if 300 <= response.status < 400:
        response.close()
        elsewhere = one_line(response.headers.get("Location", "another address"))
        raise _unreachable(str(request.url), Phrase("dial.redirect", elsewhere=elsewhere))
    return response


def _reason(error: Exception) -> str:
    match error:
        case TimeoutError():
            return Phrase("dial.silent", seconds=CONNECT_SECONDS)
        case aiohttp.ClientConnectorDNSError():
            return Phrase("dial.no_host")
        case aiohttp.ClientSSLError():
            why = getattr(error.__cause__, "verify_message", Phrase("dial.no_tls"))
            return Phrase("dial.tls", why=why)
        case aiohttp.WSServerHandshakeError(status=421):
            return Phrase("dial.other_name")
        case aiohttp.WSServerHandshakeError():
            return Phrase("dial.status", status=error.status)
        case OSError(errno=errno.ECONNREFUSED):
            return Phrase("dial.refused")
        case OSError(errno=int(number)):
            return os.strerror(number).lower()
    return Phrase("dial.foreign")


def _cure(url: str, error: Exception) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return Phrase("dial.authority")
    if isinstance(error, aiohttp.ClientSSLError):
        return Phrase("dial.try_plain")
    if url.startswith("ws:") and not isinstance(error, aiohttp.ClientConnectorError | TimeoutError):
        return Phrase("dial.try_tls")
    return ""


def _unreachable(url: str, reason: str, cure: str = "") -> UnreachableError:
    cure = cure or Phrase("dial.check")
    return UnreachableError(Phrase("dial.unreachable", url=url, reason=reason, cure=cure))
