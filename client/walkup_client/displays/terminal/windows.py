"""Raw input and output on a Windows console, in its virtual terminal mode."""

import sys

assert sys.platform == "win32"

import asyncio
import codecs
import ctypes
import msvcrt
import os
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_VIRTUAL_INPUT = 0x0200
_PROCESSED_OUTPUT, _WRAPPING, _VIRTUAL_OUTPUT = 0x0001, 0x0002, 0x0004
_KEY_EVENT = 0x0001
_INPUT_RECORD = struct.Struct("<H2xiH4x2s4x")
"""The kind of event, and for a key: whether it is down, its repeats, and its UTF-16 code unit."""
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
        with _mode(0, _VIRTUAL_INPUT), _mode(1, _PROCESSED_OUTPUT | _WRAPPING | _VIRTUAL_OUTPUT):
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
    size, decoder = os.get_terminal_size(1), codecs.getincrementaldecoder("utf-16-le")("ignore")
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        if typed := decoder.decode(_typed()):
            on_data(typed.encode())
        if size != (size := os.get_terminal_size(1)):
            on_resize()


def _typed() -> bytes:
    """What has been typed, in UTF-16, without waiting.

    `msvcrt.getwch` would clear the console's mode for each read, and with it the virtual keys.
    """
    kernel, count = ctypes.windll.kernel32, ctypes.c_ulong()
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(0))
    if not kernel.GetNumberOfConsoleInputEvents(handle, ctypes.byref(count)):
        raise ctypes.WinError()
    if not count.value:
        return b""
    records = ctypes.create_string_buffer(count.value * _INPUT_RECORD.size)
    if not kernel.ReadConsoleInputW(handle, records, count.value, ctypes.byref(count)):
        raise ctypes.WinError()
    events = _INPUT_RECORD.iter_unpack(records.raw[: count.value * _INPUT_RECORD.size])
    return b"".join(
        unit * repeats
        for event, down, repeats, unit in events
        if event == _KEY_EVENT and down and any(unit)
    )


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
