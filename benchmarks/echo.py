"""The least that an aiohttp server can do: answer each message, and copy that to its watchers."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from aiohttp import web

_ANSWER = bytes(200)
_watchers: dict[str, list[web.WebSocketResponse]] = defaultdict(list)


async def _talk(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    audience = _watchers[request.query.get("run", "")]
    if "watch" in request.query:
        audience.append(socket)
    async for _ in socket:
        with suppress(ConnectionError):
            await socket.send_bytes(_ANSWER)
            for watcher in audience:
                await watcher.send_bytes(_ANSWER)
    return socket


async def _serve() -> None:
    app = web.Application()
    app.add_routes([web.get("/ws", _talk)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
    print(f"Open at 127.0.0.1:{runner.addresses[0][1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(_serve())
