"""Opens a WebSocket to a tower."""

import asyncio
import os
import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import truststore

from walkup_protocol.codec import MSGPACK, Codec
from walkup_protocol.websocket import WebSocketLink
from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase
from walkup_shared.safe_text import one_line

CONNECT_SECONDS = 8
_WRONG_DATE_OR_NAME = (9, 10, 62, 64)
"""OpenSSL's codes for a certificate that no authority could make good."""
_PROXY_ERRORS = (aiohttp.ClientProxyConnectionError, aiohttp.ClientHttpProxyError)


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
    secure = url.startswith(("wss:", "https:"))
    async with aiohttp.ClientSession(middlewares=[_no_redirects]) as session:
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                socket = await session.ws_connect(
                    url,
                    protocols=offered,
                    headers=headers,
                    heartbeat=heartbeat,
                    ssl=_trusted() if secure else True,
                    proxy=_proxy_for(url) if secure else None,
                )
        except _PROXY_ERRORS as error:
            raise _proxy_failed(url, _reason(error)) from error
        except (aiohttp.ClientError, OSError) as error:
            raise _unreachable(url, _reason(error), _cure(url, error)) from error
        link = WebSocketLink(socket, offered.get(socket.protocol or "", MSGPACK), url)
        try:
            if socket.protocol not in offered:
                raise _unreachable(url, Phrase("dial.foreign"))
            yield link
        finally:
            await link.finish()


def _trusted() -> ssl.SSLContext:
    """Trusts the system's authorities, and those in SSL_CERT_FILE.

    Python's default has none on some Macs, and from 3.13 refuses a plain private authority.
    """
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.set_default_verify_paths()
    return context


def _proxy_for(url: str) -> str | None:
    """The proxy for HTTPS, if any. aiohttp's `trust_env` would look only for WSS_PROXY."""
    proxy = getproxies().get("https")
    if not proxy or proxy_bypass(urlsplit(url).netloc):
        return None
    if "://" not in proxy:
        return f"http://{proxy}"
    if not proxy.lower().startswith(("http://", "https://")):
        raise _proxy_failed(url, Phrase("dial.bad_proxy"))
    return proxy


def _proxy_failed(url: str, reason: str) -> UnreachableError:
    return _unreachable(url, Phrase("dial.proxy", reason=reason), Phrase("dial.check_proxy"))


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
        case aiohttp.WSServerHandshakeError() | aiohttp.ClientHttpProxyError():
            return Phrase("dial.status", status=error.status)
        case aiohttp.ClientConnectorError(os_error=ConnectionRefusedError()):
            # By its class, since on Windows its errno is EINVAL.
            return Phrase("dial.refused")
        case OSError(errno=int(number)):
            return os.strerror(number).lower()
    return Phrase("dial.foreign")


def _cure(url: str, error: Exception) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        if getattr(error.certificate_error, "verify_code", 0) in _WRONG_DATE_OR_NAME:
            return Phrase("dial.certificate")
        if path := os.environ.get("SSL_CERT_FILE"):
            return Phrase("dial.other_authority", path=path)
        return Phrase("dial.authority")
    if isinstance(error, aiohttp.ClientSSLError):
        return Phrase("dial.try_plain")
    if url.startswith("ws:") and not isinstance(error, aiohttp.ClientConnectorError | TimeoutError):
        return Phrase("dial.try_tls")
    return ""


def _unreachable(url: str, reason: str, cure: str = "") -> UnreachableError:
    cure = cure or Phrase("dial.check")
    return UnreachableError(Phrase("dial.unreachable", url=url, reason=reason, cure=cure))
