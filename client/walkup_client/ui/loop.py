"""Joins the state machine to a display, a link and the clock."""

import asyncio
from collections.abc import Callable
from functools import partial

from walkup_client.link.errors import LinkError, Rejoin
from walkup_client.ui.app import App
from walkup_client.ui.descriptions.stack import Stack
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_protocol.messages import Frame, ServerMessage

_ECHO_AFTER = 0.05
_BATCH_SECONDS = 0.005
"""Frames that were sent together come within this time, and are drawn once."""


class Display:
    """Anything that shows descriptions and yields keys."""

    def __init__(self, abilities: DisplayStyle) -> None:
        self.abilities = abilities
        self.listen(lambda keys: None, lambda: None)

    def show(self, stack: Stack) -> None:
        raise NotImplementedError

    def listen(self, on_keys: Callable[[list[str]], None], on_stale: Callable[[], None]) -> None:
        """Sets who is told of keys, batch by batch, and of a need to `show` again."""
        self.on_keys, self.on_stale = on_keys, on_stale


class _Loop:
    """Drives the app. It sleeps unless there is a key, a message or a beat of animation."""

    def __init__(self, app: App, display: Display) -> None:
        self._app, self._display = app, display
        self._loop = asyncio.get_running_loop()
        self.done: asyncio.Future[None] = self._loop.create_future()
        self._timer: asyncio.TimerHandle | None = None

    def keys(self, keys: list[str]) -> None:
        """Plays keys, and redraws.

        A key that became a command is drawn with its answer, unless that is slow in coming.
        """
        now = self._loop.time()
        for key in keys:
            self._guarded(partial(self._app.press, key, now))
        self.draw_in(_ECHO_AFTER if self._app.context.remote.waiting else 0)

    async def read(self, rejoin: Rejoin | None) -> None:
        try:
            while True:
                if self._can_wait(await self._read_one(rejoin)):
                    self._draw_within(_BATCH_SECONDS)
                else:
                    self._paint()
        except Exception as error:
            self._finish(error)

    def _can_wait(self, message: ServerMessage | None) -> bool:
        """Whether it is a frame that others may follow at once."""
        run = self._app.run
        return bool(isinstance(message, Frame) and run and (run.view.order or run.view.watching))

    async def _read_one(self, rejoin: Rejoin | None) -> ServerMessage | None:
        try:
            message = await self._app.context.remote.receive()
            self._app.receive(message, self._loop.time())
        except LinkError as error:
            if not (rejoin and error.retry):
                raise
            self._app.lose_link()
            self._paint()
            await rejoin()
            self._app.regain_link()
            return None
        return message

    def _draw_within(self, seconds: float) -> None:
        if not (self._timer and self._timer.when() <= self._loop.time() + seconds):
            self.draw_in(seconds)

    def draw_in(self, seconds: float) -> None:
        self.stop_timer()
        self._timer = self._loop.call_later(seconds, self._guarded, self._paint)

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _paint(self) -> None:
        app, now = self._app, self._loop.time()
        self.stop_timer()
        app.tick(now)
        if app.finished or self.done.done():
            return self._finish(None)
        self._display.show(app.describe())
        if app.wake_at is not None:
            self.draw_in(app.wake_at - now)
        return None

    def _guarded(self, work: Callable[[], None]) -> None:
        """Runs a callback, and ends on its error.

        asyncio would only log it, and leave the screen frozen.
        """
        try:
            work()
        except Exception as error:
            self._finish(error)

    def _finish(self, error: Exception | None) -> None:
        if self.done.done():
            return
        if error:
            self.done.set_exception(error)
        else:
            self.done.set_result(None)


async def run(app: App, display: Display, rejoin: Rejoin | None = None) -> None:
    """Runs the app until it ends. Without a way to `rejoin`, a lost link is the end."""
    loop = _Loop(app, display)
    display.listen(loop.keys, partial(loop.draw_in, 0))
    loop.draw_in(0)
    reader = asyncio.create_task(loop.read(rejoin))
    try:
        await loop.done
    finally:
        display.listen(lambda keys: None, lambda: None)
        reader.cancel()
        loop.stop_timer()
