"""One visitor's link to a tower: reading it at a fair rate, and turning failures into errors."""

import asyncio
import logging
import sqlite3
import time
from abc import ABC, abstractmethod

from walkup_protocol import messages
from walkup_protocol.codec import MalformedError
from walkup_protocol.codes import FATAL, Code, Denied
from walkup_protocol.link import Link
from walkup_protocol.messages import ClientMessage, ServerMessage
from walkup_protocol.states import State
from walkup_server.host.support.fair_shares import Share
from walkup_server.host.support.request_origin import Origin
from walkup_server.host.tower import Tower
from walkup_server.store.accounts import Account
from walkup_shared.language.phrases import Phrase
from walkup_shared.safe_text import one_line

log = logging.getLogger(__name__)

_PAUSE_SECONDS, _SLOW_SECONDS = 0.005, 0.1
# What a message counts for against the rate of commands, where it is more work than one.
_COSTS: dict[type, int] = {
    messages.Start: 5,
    messages.Resume: 5,
    messages.Join: 5,
    messages.Answer: 5,
    messages.Abandon: 5,
    messages.Browse: 3,
    messages.Describe: 10,
}
_READ_ONLY = (
    messages.ListScores,
    messages.Describe,
    messages.Browse,
    messages.Watch,
    messages.Resync,
    messages.Fetch,
    messages.Say,
)


class Connection(ABC):
    def __init__(self, tower: Tower, link: Link, origin: Origin, share: Share | None) -> None:
        self.share = share or tower.shares.for_link(origin)
        self.link, self.origin, self.language = link, origin, ""
        self.account: Account | None = None
        self.token = ""
        self.state = State.GREETING
        self._tower, self._limits = tower, tower.config.limits
        self._rate, self._answered_at = tower.rate_of(origin.network or None), 0.0
        self._told: Denied | None = None
        self._task: asyncio.Task[None] | None = None
        self._ahead: asyncio.Task[bytes | None] | None = None

    @abstractmethod
    async def _handle(self, message: ClientMessage) -> None: ...

    @abstractmethod
    def _leave(self, *, dropped: bool = False) -> None:
        """Leave the run and the lobby."""

    @abstractmethod
    def release(self, why: Denied | None) -> None: ...

    async def run(self) -> None:
        self._task = asyncio.create_task(self._read_messages())
        try:
            await asyncio.wait([self._task])
        finally:
            for task in filter(None, (self._task, self._ahead)):
                task.cancel()
            self._leave(dropped=True)
            self._tower.depart(self)
            self.link.close()
        if not self._task.cancelled():
            self._task.result()

    def dismiss(self, why: Denied) -> None:
        """Put the visitor out. Nothing more that they have sent is acted on."""
        self._leave(dropped=why.code is not Code.KICKED)
        self._deny(why)

    async def _read_messages(self) -> None:
        try:
            self._tower.arrive(self)
            deadline = asyncio.get_running_loop().time() + self._limits.hello_seconds
            while (data := await self._receive(deadline)) is not None:
                await self._answer(data)
        except TimeoutError:
            self._deny(Denied(Code.TOO_SLOW, Phrase("denied.too_slow")))
        except Denied as denied:
            self._deny(denied)

    async def _receive(self, hello_by: float) -> bytes | None:
        ahead, self._ahead = self._ahead, None
        if self.state is not State.GREETING:
            return await (ahead or self.link.receive())
        async with asyncio.timeout_at(hello_by):
            # A timeout strikes only at a pause, and reading what is already buffered is none.
            await asyncio.sleep(0)
            return await (ahead or self.link.receive())

    async def _handle_listening(self, message: ClientMessage) -> None:
        """Handle a message while still reading, so pings are answered and a hang-up is seen."""
        if isinstance(message, messages.Command):
            # A command seldom waits, and is too common to pay for a timer.
            return await self._handle(message)
        timer = asyncio.get_running_loop().call_later(_SLOW_SECONDS, self._read_ahead)
        try:
            return await self._handle(message)
        finally:
            timer.cancel()

    def _read_ahead(self) -> None:
        async def listen() -> bytes | None:
            if (data := await self.link.receive()) is None and self._task:
                self._task.cancel()
            return data

        self._ahead = asyncio.create_task(listen())

    async def _answer(self, data: bytes) -> None:
        """Act on one message, and then wait if the visitor is too fast, so none is lost."""
        message: ClientMessage | None = None
        had_waited = time.monotonic() - self._answered_at > _PAUSE_SECONDS
        try:
            message = self.link.codec.from_client(data)
            if _may_write(message):
                await self._tower.wait_for_saves()
            await self.share.run(self._handle_listening(message))
            self._tower.flush_if_due()
        except MalformedError as error:
            self._deny(
                Denied(Code.MALFORMED, Phrase("denied.malformed", error=one_line(str(error)[:200])))
            )
        except Denied as denied:
            self._deny(denied)
        except sqlite3.Error as error:
            log.error("storage failed: %s", error)
            self._deny(Denied(Code.STORAGE, Phrase("denied.storage", error=error)))
        except Exception:
            log.exception("a `%s` message could not be handled", type(message).__name__)
            self._deny(Denied(Code.FAILED, Phrase("denied.failed")))
        # Others get a turn between messages that came together.
        if (wait := self._rate.take(_COSTS.get(type(message), 1))) or not had_waited:
            await asyncio.sleep(wait)
        self._answered_at = time.monotonic()

    def _deny(self, why: Denied) -> None:
        """Send an error once: a run that fails tells all its viewers, and also raises it."""
        if why is not self._told:
            self._told = why
            self._tower.count(f"error:{why.code}")
            self._send(why.message(self.language))
        if why.code in FATAL:
            self.link.close()
            if self._task:
                self._task.cancel()

    def _send(self, message: ServerMessage) -> None:
        self.link.send(self.link.codec.encode(message))


def _may_write(message: ClientMessage) -> bool:
    if isinstance(message, messages.Hello):
        return bool(message.name)
    return not isinstance(message, _READ_ONLY)
