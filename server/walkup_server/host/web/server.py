"""The aiohttp server: gives each WebSocket at `/ws` a session, and checks every request."""

import asyncio
import os
import secrets
import ssl
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web
from aiohttp.typedefs import Handler

from walkup_protocol.codec import CODECS, Codec
from walkup_protocol.codes import Code
from walkup_protocol.messages import Error
from walkup_protocol.websocket import WebSocketLink
from walkup_server.host.config.schema import Config
from walkup_server.host.sessions.session import Session
from walkup_server.host.support.fair_shares import Share
from walkup_server.host.support.request_origin import Origin, OriginPolicy
from walkup_server.host.tower import Tower
from walkup_shared.errors import UserError

_FORWARDING = ("X-Forwarded-For", "Forwarded", "X-Real-IP")
_BACKLOG = 1024
_MOST_WAITING = 512
"""Requests from one address."""
_REQUEST_SECONDS, _HANDSHAKE_SECONDS = 0.0002, 0.0005
"""About what aiohttp spends on one, outside its handler."""
_FAULTS = {
    WSCloseCode.MESSAGE_TOO_BIG: Error(str(Code.TOO_LARGE), "That message is too large.", True),
    WSCloseCode.INVALID_TEXT: Error(str(Code.MALFORMED), "That text is not UTF-8.", True),
    WSCloseCode.PROTOCOL_ERROR: Error(str(Code.MALFORMED), "That is no WebSocket frame.", True),
}


def has_bearer_token(request: web.Request, secret: str) -> bool:
    offered = request.headers.get("Authorization", "").encode(errors="replace")
    return bool(secret) and secrets.compare_digest(offered, f"Bearer {secret}".encode())


def vetted(request: web.Request, origin_policy: OriginPolicy) -> Origin:
    """Where a socket comes from. One that another site's page has opened is refused."""
    headers = request.headers
    if not origin_policy.allows_origin(headers.get("Origin"), headers.get("Host", "")):
        raise web.HTTPForbidden(text="This page is not in the tower's `web.origins`.")
    return _origin_of(request, origin_policy)


def _origin_of(request: web.Request, origin_policy: OriginPolicy) -> Origin:
    headers = request.headers
    return origin_policy.origin(
        request.remote or "",
        headers.getall("X-Forwarded-For", []),
        forwarded=any(name in headers for name in _FORWARDING),
    )


async def accept(
    request: web.Request,
    socket: web.WebSocketResponse,
    codec: Codec,
    origin: Origin,
    config: Config,
) -> WebSocketLink:
    if not (transport := request.transport):
        raise web.HTTPBadRequest(text="The connection has closed.")
    with suppress(ConnectionError):
        await socket.prepare(request)
    if not socket.prepared:
        raise web.HTTPBadRequest(text="The connection has closed.")
    return WebSocketLink(
        socket, codec, origin.address, transport=transport, max_unsent=config.limits.unsent_bytes
    )


class PacedSocket(web.WebSocketResponse):
    """A WebSocket whose pings and pongs take their turn. aiohttp would do all that have come."""

    def __init__(
        self, share: Share, config: Config, most_bytes: int, protocols: Iterable[str] = ()
    ) -> None:
        # Compression costs 100 KiB a connection, and frames are small.
        super().__init__(
            protocols=protocols,
            compress=False,
            autoping=False,
            max_msg_size=most_bytes,
            heartbeat=config.web.heartbeat_seconds or None,
        )
        self._share = share

    async def receive(self, timeout: float | None = None) -> WSMessage:  # noqa: ASYNC109
        while (message := await super().receive(timeout)).type in (WSMsgType.PING, WSMsgType.PONG):
            await self._share.run(self._answer(message))
        return message

    async def _answer(self, message: WSMessage) -> None:
        if message.type is WSMsgType.PING:
            await self.pong(message.data)


class _Socket(PacedSocket):
    async def close(self, *, code: int = 1000, message: bytes = b"", drain: bool = True) -> bool:
        """Send the reason first, when aiohttp closes by itself on a bad frame."""
        if code in _FAULTS and not self.closed:
            codec = CODECS[self.ws_protocol or ""]
            kind = WSMsgType.TEXT if codec.text else WSMsgType.BINARY
            with suppress(ConnectionError):
                await self.send_frame(codec.encode(_FAULTS[WSCloseCode(code)]), kind)
        return await super().close(code=code, message=message, drain=drain)


class _SocketEndpoint:
    def __init__(self, tower: Tower, secret: str) -> None:
        self._tower, self._secret = tower, secret
        self._origin_policy = OriginPolicy(tower.config)
        self._links: set[WebSocketLink] = set()

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._origin_policy.knows_host(request.headers.get("Host", "localhost")):
            raise web.HTTPMisdirectedRequest(text="This name is not in the tower's `web.hosts`.")
        return await handler(request)

    @web.middleware
    async def pace(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Answer a request in its address's turn. A WebSocket then goes on with its own share."""
        share = self._tower.shares.for_requests(_origin_of(request, self._origin_policy))
        if share.waiting >= _MOST_WAITING:
            raise web.HTTPTooManyRequests(headers={"Retry-After": "5"})
        if request.match_info.route.name in ("ws", "screen"):
            await share.turn(_HANDSHAKE_SECONDS)
            return await handler(request)
        return await share.run(handler(request), every_step=True, overhead=_REQUEST_SECONDS)

    async def admit(self, request: web.Request) -> web.StreamResponse:
        config, headers = self._tower.config, request.headers
        if self._secret and not has_bearer_token(request, self._secret):
            raise web.HTTPForbidden(text="This is somebody's private game.")
        origin = vetted(request, self._origin_policy)
        share = self._tower.shares.for_link(origin)
        # aiohttp refuses a message of exactly its maximum size.
        socket = _Socket(share, config, config.limits.message_bytes + 1, tuple(CODECS))
        offered = [name.strip() for name in headers.get("Sec-WebSocket-Protocol", "").split(",")]
        codec = next((CODECS[name] for name in offered if name in CODECS), None)
        if codec is None or not socket.can_prepare(request):
            raise web.HTTPBadRequest(text=f"Open a WebSocket with one of: {', '.join(CODECS)}.")
        link = await accept(request, socket, codec, origin, config)
        self._links.add(link)
        try:
            await Session(self._tower, link, origin, share).run()
        finally:
            self._links.discard(link)
            await link.finish()
        return socket

    async def close(self, _: web.Application) -> None:
        self._tower.close()
        await asyncio.gather(*(link.finish() for link in self._links))


@asynccontextmanager
async def listening(
    tower: Tower,
    host: str,
    port: int,
    *,
    secret: str = "",
    routes: Iterable[web.RouteDef] = (),
    tls: ssl.SSLContext | None = None,
) -> AsyncIterator[int]:
    """Serve until the block ends, on the port that is yielded. A secret keeps others off `/ws`."""
    endpoint = _SocketEndpoint(tower, secret)
    app = web.Application(middlewares=[endpoint.pace, endpoint.check])
    app.add_routes([web.get("/ws", endpoint.admit, name="ws"), *routes])
    app.on_shutdown.append(endpoint.close)
    tasks = [asyncio.create_task(one) for one in (tower.run_maintenance(), tower.follow_load())]
    try:
        async with serving(app, host, port, tls, tower.config.limits.hello_seconds) as bound:
            yield bound
    finally:
        for task in tasks:
            task.cancel()


@asynccontextmanager
async def serving(
    app: web.Application, host: str, port: int, tls: ssl.SSLContext | None, idle_seconds: float
) -> AsyncIterator[int]:
    """Serve an app until the block ends. A connection silent for `idle_seconds` is closed."""
    runner = web.AppRunner(
        app, access_log=None, shutdown_timeout=0.2, keepalive_timeout=idle_seconds
    )
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port, ssl_context=tls, backlog=_BACKLOG).start()
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            reason = os.strerror(number).lower() if number > 0 else "no host has that name"
            raise UserError(
                f"Cannot listen on {host}, port {port}: {reason}.\n"
                "Choose another with --host or --port."
            ) from error
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
