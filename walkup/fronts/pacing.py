"""Makes a guest's interface take turns with other visitors, and pay for the time that it takes."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from weakref import WeakMethod, ref

from walkup_client.ui.app import App
from walkup_client.ui.descriptions.stack import Stack
from walkup_client.ui.loop import Display
from walkup_client.ui.state.context import Context
from walkup_protocol.link import Link
from walkup_protocol.messages import ServerMessage
from walkup_server.host.support.fair_shares import Share
from walkup_server.host.support.load import Load

_KEYS_SECONDS = 0.002
_MESSAGE_SECONDS, _BYTE_SECONDS = 1e-4, 1e-7
"""About what it takes to decode a message, and to take it into the view."""


class PacedDisplay(Display):
    """Plays a display's keys one at a time, and draws only the latest screen, each in its turn."""

    def __init__(self, display: Display, share: Share) -> None:
        self._display, self._share = display, share
        self._keys: deque[str] = deque()
        self._played = asyncio.Event()
        self._latest: Stack | None = None
        self._unshown: Stack | None = None
        self._failure: Exception | None = None
        super().__init__(display.abilities)

    def listen(self, on_keys: Callable[[list[str]], None], on_stale: Callable[[], None]) -> None:
        """Sets who is told. What still waits was meant for the last listener, and is dropped."""
        super().listen(on_keys, on_stale)
        # A cycle would leave a large screen's cells for the garbage collector, which is slow.
        weak = WeakMethod(self._take)
        self._display.listen(lambda keys: take(keys) if (take := weak()) else None, on_stale)
        self._keys.clear()
        self._played.set()
        self._unshown = None

    def show(self, stack: Stack) -> None:
        if self._failure:
            raise self._failure
        if stack is self._latest:
            return
        waiting, self._unshown, self._latest = self._unshown, stack, stack
        if waiting is None:
            self._share.do(self._draw)

    async def keys_played(self) -> None:
        """Waits until no key is left, so that a front reads no faster than its keys are played."""
        await self._played.wait()

    def _draw(self) -> None:
        stack, self._unshown = self._unshown, None
        try:
            if stack:
                self._display.show(stack)
        except Exception as error:
            # Only a failure in `show` ends the interface.
            self._failure = error
            self.on_stale()

    def _take(self, keys: list[str]) -> None:
        self._keys.extend(keys)
        if self._keys and self._played.is_set():
            self._played.clear()
            self._share.do(self._play)

    def _play(self) -> None:
        """Plays keys for a moment, and leaves the rest for another turn."""
        loop = asyncio.get_running_loop()
        end = loop.time() + _KEYS_SECONDS
        while self._keys:
            self.on_keys([self._keys.popleft()])
            if self._keys and loop.time() >= end:
                loop.call_soon(self._share.do, self._play)
                return
        self._played.set()


class PacedApp(App):
    """An interface whose animations and replays advance in its turn.

    A tower that is easing off skips a terminal's animations, since it draws every beat of them.
    """

    def __init__(self, context: Context, share: Share, display: Display, load: Load) -> None:
        self._share, self._display, self._load = share, ref(display), load
        self._tick_waits = self._tick_is_due = False
        self._described: Stack | None = None
        with share:
            super().__init__(context)

    @property
    def wake_at(self) -> float | None:
        return None if self._tick_waits else super().wake_at

    def tick(self, now: float) -> None:
        if self._share.may_work or (self._tick_is_due and self._share.has_time):
            self._tick_is_due = False
            with self._share:
                super().tick(now)
        elif not self._tick_waits:
            self.context.now, self._tick_waits = now, True
            self._share.do(self._wake)

    def receive(self, message: ServerMessage, now: float) -> None:
        with self._share:
            super().receive(message, now)
        if self._load.slowdown > 1 and self.run:
            self.run.animation.clear()

    def describe(self) -> Stack:
        """The open screens. While a tick waits its turn, they are as last described."""
        if self._described is None or not self._tick_waits:
            with self._share:
                self._described = super().describe()
        return self._described

    def _wake(self) -> None:
        self._tick_waits, self._tick_is_due = False, True
        if display := self._display():
            display.on_stale()


class PacedLink:
    """A guest's end of its link, which hands over each message in its turn."""

    def __init__(self, link: Link, share: Share) -> None:
        self._link, self._share = link, share
        self.codec, self.address = link.codec, link.address
        self._held: bytes | None = None

    @property
    def unsent(self) -> int:
        return self._link.unsent

    def send(self, data: bytes) -> None:
        self._link.send(data)

    def send_all(self, messages: Sequence[bytes]) -> None:
        self._link.send_all(messages)

    async def receive(self) -> bytes | None:
        # It is held here so that a reader who is cancelled while waiting does not lose it.
        if self._held is None:
            self._held = await self._link.receive()
        await self._share.turn(_MESSAGE_SECONDS + _BYTE_SECONDS * len(self._held or b""))
        data, self._held = self._held, None
        return data

    def close(self) -> None:
        self._link.close()
