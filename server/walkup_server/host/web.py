"""The aiohttp server: accepts WebSockets at `/ws` and gives each a session."""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from walkup_protocol.codec import CODECS
from walkup_protocol.websocket import WebSocketLink
from walkup_server.host.session import Session
from walkup_server.host.tower import Tower
from walkup_shared.errors import UserError

LARGEST_MESSAGE = 16 * 1024


class _Door:
    def __init__(self, tower: Tower, secret: str) -> None:
        self._tower, self._secret = tower, secret
        self._links: set[WebSocketLink] = set()

    async def admit(self, request: web.Request) -> web.StreamResponse:
        offered = request.headers.get("Authorization", "").encode(errors="replace")
        if self._secret and not secrets.compare_digest(offered, f"Bearer {self._secret}".encode()):
            raise web.HTTPForbidden(text="This is somebody's private game.")
        # Compression costs 100 KiB a connection, and frames are small.
        socket = web.WebSocketResponse(
            protocols=tuple(CODECS), compress=False, max_msg_size=LARGEST_MESSAGE
        )
        codec = CODECS.get(socket.can_prepare(request).protocol or "")
        if codec is None or (transport := request.transport) is None:
            raise web.HTTPBadRequest(text=f"Open a WebSocket with one of: {', '.join(CODECS)}.")
        await socket.prepare(request)
        link = WebSocketLink(socket, codec, request.remote or "", abort=transport.abort)
        self._links.add(link)
        try:
            await Session(self._tower, link).run()
        finally:
            self._links.discard(link)
            await link.finish()
        return socket

    async def shut(self, _: web.Application) -> None:
        self._tower.close()
        await asyncio.gather(*(link.finish() for link in self._links))


@asynccontextmanager
async def listening(tower: Tower, host: str, port: int, secret: str = "") -> AsyncIterator[int]:
    """Serve until the block ends, on the port that is yielded. A secret keeps out all others."""
    door, app = _Door(tower, secret), web.Application()
    app.router.add_get("/ws", door.admit)
    app.on_shutdown.append(door.shut)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            raise UserError(
                f"Cannot listen on {host}, port {port}: {reason}.\n"
                "Choose another with --host or --port."
            ) from error
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
