"""Serving one visitor in this process. A local game speaks the protocol, but needs no socket."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from walkup_protocol.link import Link, memory_pair
from walkup_server.host.sessions.session import Session
from walkup_server.host.tower import Tower


@asynccontextmanager
async def in_process(tower: Tower) -> AsyncIterator[Link]:
    """Runs the tower until the block ends, and yields the visitor's end of a link to it."""
    near, far = memory_pair()
    maintenance = asyncio.create_task(tower.run_maintenance())
    session = asyncio.create_task(Session(tower, far).run())
    try:
        yield near
    finally:
        maintenance.cancel()
        tower.close()
        near.close()
        await session
