"""A link over a real WebSocket, at either end."""

import asyncio

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from tests.support.towers import until
from walkup_protocol.codec import MSGPACK
from walkup_protocol.websocket import WebSocketLink


@pytest.mark.parametrize("leaver", ["client", "server"])
async def test_a_ping_from_a_peer_who_has_gone_hides_nothing_that_they_said(leaver):
    accepted, finished = asyncio.Queue(), asyncio.Event()

    async def admit(request):
        await (socket := web.WebSocketResponse()).prepare(request)
        accepted.put_nowait((socket, request.transport))
        await finished.wait()
        return socket

    app = web.Application()
    app.router.add_get("/", admit)
    async with Server(app) as server, aiohttp.ClientSession() as session:
        client = await session.ws_connect(server.make_url("/"))
        ends = [(client, client._conn.transport), await accepted.get()]
        (gone, cut), (stayed, cut_off) = ends if leaver == "client" else ends[::-1]
        try:
            await gone.ping()
            await gone.send_bytes(b"last words")
            cut.close()
            await until(cut_off.is_closing)
            link = WebSocketLink(stayed, MSGPACK, "")
            assert [await link.receive(), await link.receive()] == [b"last words", None]
        finally:
            finished.set()
