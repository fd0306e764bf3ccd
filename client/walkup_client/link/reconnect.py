"""Stays connected to one tower: after a dropped link, it dials again and returns to the run."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager

from msgspec.structs import replace

from walkup_client.link.errors import LinkError
from walkup_client.link.remote import Remote
from walkup_client.link.returning import return_to_run
from walkup_protocol.codec import MSGPACK, PACKED, PACKED_2
from walkup_protocol.dial import UnreachableError, connect
from walkup_protocol.link import Link
from walkup_protocol.messages import Browse, Hello, Lobby, Resume, Watch
from walkup_protocol.mirror import Mirror

HEARTBEAT_SECONDS = 6
_FIRST_WAIT, _LONGEST_WAIT = 0.1, 3


class Reconnector:
    remote: Remote

    def __init__(self, url: str, hello: Hello, *, follow: bool) -> None:
        self._url, self._hello, self._follow = url, hello, follow
        self._open = AsyncExitStack()

    async def open(self) -> None:
        link = await self._open.enter_async_context(self._dial())
        self.remote = await Remote.greet(link, self._hello)
        token = self.remote.welcome.token or self._hello.token
        self._hello = replace(self._hello, token=token, password="")
        await self.remote.ask(Browse(self._follow), Lobby)

    async def close(self) -> None:
        await self._open.aclose()

    async def rejoin(self, patience: float = float("inf")) -> None:
        """Dials again, and puts the remote back in its run, or in the lobby if that cannot be."""
        run = self.remote.mirror if self.remote.in_run else None
        wait, deadline = _FIRST_WAIT, time.monotonic() + patience
        while True:
            await self.close()
            # The jitter keeps a restarted tower from being hit by everyone at once.
            await asyncio.sleep(wait * random.uniform(0.5, 1))
            try:
                return await self._redial(run)
            except (LinkError, UnreachableError) as error:
                if (
                    isinstance(error, LinkError) and not error.retry
                ) or time.monotonic() > deadline:
                    raise
            wait = min(_LONGEST_WAIT, 2 * wait)

    def _dial(self) -> AbstractAsyncContextManager[Link]:
        return connect(self._url, codecs=(PACKED_2, PACKED, MSGPACK), heartbeat=HEARTBEAT_SECONDS)

    async def _redial(self, run: Mirror | None) -> None:
        remote = self.remote
        dialling = self._dial()
        remote.adopt(await self._open.enter_async_context(dialling))
        await remote.introduce(replace(self._hello, language=remote.language))
        await remote.ask(Browse(self._follow), Lobby)
        if run and run.watching:
            await return_to_run(
                remote, Watch(run=run.run, seat=run.crew.seat if run.crew else None)
            )
        elif run:
            await return_to_run(remote, Resume(run.run))


@asynccontextmanager
async def reconnecting(
    url: str, hello: Hello, *, follow: bool = False
) -> AsyncIterator[Reconnector]:
    """A connection to a tower that can be dialled again after a drop.

    Leaving says so, which frees the run's watchers at once.
    """
    reconnector = Reconnector(url, hello, follow=follow)
    try:
        await reconnector.open()
        yield reconnector
        reconnector.remote.send(Browse())
    finally:
        await reconnector.close()
