"""The terminal that the program was started in."""

import asyncio
import os
import select
import signal
import sys
import termios
import tty
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from walkup_client.terminals.capabilities import capabilities
from walkup_client.terminals.keyboard import Keyboard
from walkup_client.terminals.painter import Painter
from walkup_client.ui.app import INTERRUPT
from walkup_client.ui.canvas import Canvas
from walkup_client.ui.layout import SMALLEST
from walkup_client.ui.palette import Looks

_STDIN, _STDOUT = 0, 1
_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
# Without wrapping, writing the last cell cannot scroll the screen.
_NO_WRAP, _WRAP = "\x1b[?7l", "\x1b[?7h"


class Console:
    def __init__(self) -> None:
        self._terminal = terminal = capabilities()
        colours = 0 if os.environ.get("NO_COLOR") else terminal.number_of_colors
        self.looks = Looks(colours, _speaks_utf8())
        self._keyboard, self._painter = Keyboard(terminal), Painter(terminal, self.looks)
        self._cooked = termios.tcgetattr(_STDIN)
        self._loop = asyncio.get_running_loop()
        self._on_keys: Callable[[list[str]], None] = lambda keys: None
        self._on_resize: Callable[[], None] = lambda: None
        self._flush: asyncio.TimerHandle | None = None

    @property
    def size(self) -> tuple[int, int]:
        with suppress(OSError):
            columns, lines = os.get_terminal_size(_STDOUT)
            if columns and lines:
                return columns, lines
        return SMALLEST

    def show(self, canvas: Canvas) -> None:
        self._write(self._painter.paint(canvas))

    def listen(self, on_keys: Callable[[list[str]], None], on_resize: Callable[[], None]) -> None:
        self._on_keys, self._on_resize = on_keys, on_resize

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """However the block ends, the terminal is left as it was found."""
        loop = self._loop
        for number in _ENDING_SIGNALS:
            loop.add_signal_handler(number, self._press, [INTERRUPT])
        loop.add_signal_handler(signal.SIGWINCH, self._redraw)
        loop.add_reader(_STDIN, self._read)
        try:
            self._enter()
            yield
        finally:
            loop.remove_reader(_STDIN)
            self.listen(lambda keys: None, lambda: None)
            self._leave()

    def _enter(self) -> None:
        tty.setraw(_STDIN, termios.TCSANOW)
        self._write(self._terminal.enter_fullscreen + self._terminal.hide_cursor + _NO_WRAP)

    def _leave(self) -> None:
        terminal = self._terminal
        screen = terminal.exit_fullscreen or terminal.clear
        self._write(terminal.normal + _WRAP + screen + terminal.normal_cursor)
        with suppress(termios.error):
            termios.tcsetattr(_STDIN, termios.TCSAFLUSH, self._cooked)

    def _redraw(self) -> None:
        self._painter.forget()
        self._on_resize()

    def _read(self) -> None:
        try:
            data = os.read(_STDIN, 4096)
        except BlockingIOError:
            return None
        except OSError:
            data = b""
        if not data:
            self._loop.remove_reader(_STDIN)
            return self._press([INTERRUPT])
        if self._flush:
            self._flush.cancel()
        self._press(self._keyboard.feed(data))
        if (wait := self._keyboard.patience) is not None:
            self._flush = self._loop.call_later(wait, lambda: self._press(self._keyboard.flush()))
        return None

    def _press(self, keys: list[str]) -> None:
        if "ctrl+z" in keys:
            self._leave()
            os.kill(0, signal.SIGTSTP)
            self._enter()
        if "ctrl+z" in keys or "ctrl+l" in keys:
            self._redraw()
        elif keys:
            self._on_keys(keys)

    def _write(self, text: str) -> None:
        """A terminal that has hung up takes no more output. Reading it then ends the game."""
        data = memoryview(text.encode("utf-8", "replace"))
        with suppress(OSError):
            while data:
                try:
                    data = data[os.write(_STDOUT, data) :]
                except BlockingIOError:
                    select.select([], [_STDOUT], [])


def _speaks_utf8() -> bool:
    """Python turns the C locale into UTF-8 by itself, and says so by its UTF-8 mode."""
    if sys.flags.utf8_mode:
        named = os.environ.get("LC_ALL") or os.environ.get("LANG") or "UTF-8"
        return "utf" in named.lower()
    return "utf" in (sys.stdout.encoding or "").lower()
