"""The terminal that the program was started in."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from walkup_client.displays.cells.hud.layout import SMALLEST
from walkup_client.displays.terminal.ansi import Ansi
from walkup_client.displays.terminal.capabilities import colours_of
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.key_queue import INTERRUPT

if sys.platform == "win32":
    from walkup_client.displays.terminal.windows import Device
else:
    from walkup_client.displays.terminal.posix import Device


class Console(Ansi):
    def __init__(self) -> None:
        self._device = Device()
        kind = os.environ.get("TERM", "")
        abilities = DisplayStyle(colours_of(kind, os.environ), _speaks_utf8())
        super().__init__(kind, abilities, self._device.write)
        self.size = _size()

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """Holds the terminal for the game, and leaves it as it was however the block ends."""
        with self._device.raw(
            on_data=self.feed,
            on_resize=lambda: self.resize(_size()),
            on_end=lambda: self.press([INTERRUPT]),
        ):
            try:
                yield
            finally:
                self.listen(lambda keys: None, lambda: None)
                self.leave()

    def press(self, keys: list[str]) -> None:
        if "ctrl+z" not in keys:
            super().press(keys)
        elif style := self.leave():
            self._device.suspend()
            self.adopt(style)
            self.resize(_size())


def _size() -> tuple[int, int]:
    with suppress(OSError):
        columns, lines = os.get_terminal_size(1)
        if columns and lines:
            return columns, lines
    return SMALLEST


def _speaks_utf8() -> bool:
    """Whether the locale is UTF-8.

    Python turns the C locale into UTF-8 by itself, and says so by its UTF-8 mode.
    """
    if sys.flags.utf8_mode:
        named = os.environ.get("LC_ALL") or os.environ.get("LANG") or "UTF-8"
        return "utf" in named.lower()
    return "utf" in (sys.stdout.encoding or "").lower()
