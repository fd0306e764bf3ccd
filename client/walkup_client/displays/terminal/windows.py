"""Raw input and output on a Windows console, in its virtual terminal mode."""

import sys

assert sys.platform == "win32"

import asyncio
import ctypes
import msvcrt
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_VIRTUAL_INPUT = 0x0200
_VIRTUAL_OUTPUT = 0x0001 | 0x0004
_POLL_SECONDS = 0.01


class Device:
    """The console. asyncio cannot wait for a console, so it is polled."""

    @contextmanager
    def raw(
        self,
        on_data: Callable[[bytes], None],
        on_resize: Callable[[], None],
        on_end: Callable[[], None],
    ) -> Iterator[None]:
        with _mode(0, _VIRTUAL_INPUT), _mode(1, _VIRTUAL_OUTPUT):
            polling = asyncio.create_task(_poll(on_data, on_resize))
            polling.add_done_callback(lambda _: on_end())
            try:
                yield
            finally:
                polling.cancel()

    def suspend(self) -> None:
        """Does nothing, since Windows has no job control."""

    def write(self, data: bytes) -> None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


async def _poll(on_data: Callable[[bytes], None], on_resize: Callable[[], None]) -> None:
    size = os.get_terminal_size(1)
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        typed = ""
        while msvcrt.kbhit():
            typed += msvcrt.getwch()
        if typed:
            on_data(typed.encode("utf-16", "surrogatepass").decode("utf-16", "ignore").encode())
        if size != (size := os.get_terminal_size(1)):
            on_resize()


@contextmanager
def _mode(descriptor: int, mode: int) -> Iterator[None]:
    kernel, before = ctypes.windll.kernel32, ctypes.c_ulong()
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
    kernel.GetConsoleMode(handle, ctypes.byref(before))
    kernel.SetConsoleMode(handle, mode)
    try:
        yield
    finally:
        kernel.SetConsoleMode(handle, before.value)
