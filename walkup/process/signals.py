"""Being told to stop, on any system."""

import asyncio
import signal
import sys
from collections.abc import Callable


def until_stopped(on_hang_up: Callable[[], None] | None = None) -> asyncio.Event:
    """An event that Ctrl-C or a request to end sets. So does a hang-up, unless it has a use."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    if sys.platform == "win32":
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    else:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop.set)
        loop.add_signal_handler(signal.SIGHUP, on_hang_up or stop.set)
    return stop
