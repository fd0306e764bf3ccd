"""Joins the state machine to a display, a link and the clock."""

import asyncio
from collections.abc import Callable
from functools import partial

from walkup_client.link.errors import LinkError, Rejoin
from walkup_client.ui.app import App
from walkup_client.ui.cells.canvas import Canvas
from walkup_client.ui.cells.palette import DisplayStyle

_ECHO_AFTER = 0.05


class Display:
    """Anything that shows a canvas and yields keys."""

    def __init__(self, abilities: DisplayStyle, size: tuple[int, int]) -> None:
        self.abilities, self.size = abilities, size
        self.listen(lambda keys: None, lambda: None)

    def adopt(self, style: DisplayStyle) -> None:
        """Called before anything is shown, and whenever the player's settings change it."""
        raise NotImplementedError

    def show(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def say(self, lines: list[str], *, typing: bool) -> None:
        """In text mode, this is called in place of `show`."""
        raise NotImplementedError

    def listen(self, on_keys: Callable[[list[str]], None], on_resize: Callable[[], None]) -> None:
        self._on_keys, self._on_resize = on_keys, on_resize

    def press(self, keys: list[str]) -> None:
        """Keys that arrived together are reported together."""
        self._on_keys(keys)

    def resize(self, size: tuple[int, int]) -> None:
        self.size = size
        self._on_resize()


class _Loop:
    """Sleeps unless there is a key, a message or a beat of animation."""

    def __init__(self, app: App, display: Display) -> None:
        self._app, self._display = app, display
        self._loop = asyncio.get_running_loop()
        self.done: asyncio.Future[None] = self._loop.create_future()
        self._timer: asyncio.Handle | None = None
        self._style: DisplayStyle | None = None

    def keys(self, keys: list[str]) -> None:
        """A key that became a command is drawn with its answer, unless that is slow in coming."""
        now = self._loop.time()
        for key in keys:
            self._guarded(partial(self._app.press, key, now))
        self.draw_in(_ECHO_AFTER if self._app.context.remote.waiting else 0)

    def resize(self) -> None:
        self._app.size = self._display.size
        self.draw_in(0)

    async def read(self, rejoin: Rejoin | None) -> None:
        try:
            while True:
                await self._read_one(rejoin)
                self._paint()
        except Exception as error:
            self._finish(error)

    async def _read_one(self, rejoin: Rejoin | None) -> None:
        try:
            self._app.receive(await self._app.context.remote.receive(), self._loop.time())
        except LinkError as error:
            if not (rejoin and error.retry):
                raise
            self._app.lose_link()
            self._paint()
            await rejoin()
            self._app.regain_link()

    def draw_in(self, seconds: float) -> None:
        self.stop_timer()
        self._timer = self._loop.call_later(seconds, self._guarded, self._paint)

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _paint(self) -> None:
        app, now = self._app, self._loop.time()
        self.stop_timer()
        app.tick(now)
        if app.finished or self.done.done():
            return self._finish(None)
        if self._style != app.context.style:
            self._style = app.context.style
            self._display.adopt(self._style)
        if app.context.style.spoken:
            self._display.say(app.speak(), typing=app.screens[-1].typing)
        else:
            self._display.show(app.draw())
        if app.wake_at is not None:
            self.draw_in(app.wake_at - now)
        return None

    def _guarded(self, work: Callable[[], None]) -> None:
        """asyncio would only log an error in a callback, and leave the screen frozen."""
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
    """Without a way to `rejoin`, a lost link is the end."""
    loop = _Loop(app, display)
    display.listen(loop.keys, loop.resize)
    loop.resize()
    reader = asyncio.create_task(loop.read(rejoin))
    try:
        await loop.done
    finally:
        display.listen(lambda keys: None, lambda: None)
        reader.cancel()
        loop.stop_timer()
