"""`walkup serve`: hosts a tower until it is told to stop."""

import asyncio
import logging
import signal
import socket
from pathlib import Path

from walkup import folders
from walkup_server.content.loader import built_in
from walkup_server.host.tower import Tower
from walkup_server.host.web import listening
from walkup_server.store.database import open_folder


def serve(host: str, port: int, data: Path | None) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    with open_folder(data or folders.hosted_saves()) as db:
        asyncio.run(_serve(Tower(db, built_in()), host, port))


async def _serve(tower: Tower, host: str, port: int) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with listening(tower, host, port) as bound:
        name = socket.gethostname() if host in ("0.0.0.0", "::", "") else host
        address = f"[{name}]:{bound}" if ":" in name else f"{name}:{bound}"
        print(f"The tower is open at http://{address}")
        print(f"  Play:   walkup join {address}")
        print(f"  Watch:  walkup watch {address}", flush=True)
        await stop.wait()
