"""Raw input and output on a Unix terminal."""

import sys

assert sys.platform != "win32"

import asyncio
import os
import select
import signal
import termios
import tty
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_STDIN, _STDOUT = 0, 1
_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


class Device:
    def __init__(self) -> None:
        self._cooked = termios.tcgetattr(_STDIN)

    @contextmanager
    def raw(
        self,
        on_data: Callable[[bytes], None],
        on_resize: Callable[[], None],
        on_end: Callable[[], None],
    ) -> Iterator[None]:
        loop = asyncio.get_running_loop()

        def read() -> None:
            try:
                data = os.read(_STDIN, 4096)
            except BlockingIOError:
                return None
            except OSError:
                data = b""
            if data:
                return on_data(data)
            loop.remove_reader(_STDIN)
            return on_end()

        for number in _ENDING_SIGNALS:
            loop.add_signal_handler(number, on_end)
        loop.add_signal_handler(signal.SIGWINCH, on_resize)
        loop.add_reader(_STDIN, read)
        try:
            tty.setraw(_STDIN, termios.TCSANOW)
            yield
        finally:
            loop.remove_reader(_STDIN)
            self._restore()

    def suspend(self) -> None:
        self._restore()
        os.kill(0, signal.SIGTSTP)
        tty.setraw(_STDIN, termios.TCSANOW)

    def write(self, data: bytes) -> None:
        """Writes to the terminal.

        A terminal that has hung up takes no more output. Reading it then ends the game.
        """
        rest = memoryview(data)
        with suppress(OSError):
            while rest:
                try:
                    rest = rest[os.write(_STDOUT, rest) :]
                except BlockingIOError:
                    select.select([], [_STDOUT], [])

    def _restore(self) -> None:
        with suppress(termios.error):
            termios.tcsetattr(_STDIN, termios.TCSAFLUSH, self._cooked)
