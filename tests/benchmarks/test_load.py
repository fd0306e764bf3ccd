"""The load benchmark sees what a tower fails to send."""

import os

import pytest
from aiohttp import web

from benchmarks import load
from benchmarks.processes import Served
from benchmarks.recorded_play import BenchRun, RecordedAction, Segment
from walkup_server.host.web.server import serving

SEGMENT = Segment(
    BenchRun("1", "loud"), 1, 0, b"", [RecordedAction(b"go", False, False, False, ())] * 60
)


@pytest.mark.parametrize(("mute", "watchers", "errors"), [("", 0, 0), ("1", 0, 1), ("", 1, 2)])
async def test_an_unanswered_player_or_watcher_is_an_error(monkeypatch, mute, watchers, errors):
    async def answer(request):
        await (socket := web.WebSocketResponse()).prepare(request)
        async for _ in socket:
            if request.query.get("run", mute) != mute:
                await socket.send_bytes(bytes(9))
        return socket

    monkeypatch.setattr(load, "_TIMEOUT", 1)
    (app := web.Application()).add_routes([web.get("/ws", answer)])
    async with serving(app, "127.0.0.1", 0, None, 10) as port:
        asked = load.Load([SEGMENT, SEGMENT], 10, 0.01, watchers)
        measured = await load._Clients(Served(os.getpid(), port), asked, []).play()
    assert measured.errors == errors
