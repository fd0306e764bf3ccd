"""A terminal at the other end of a stream of bytes: this program's own, or an SSH visitor's."""

import asyncio
from collections.abc import Callable

from walkup_client.displays.ascii import plain
from walkup_client.displays.cells.canvas import Canvas
from walkup_client.displays.cells.hud.layout import SMALLEST
from walkup_client.displays.grid import GridDisplay
from walkup_client.displays.terminal.capabilities import capabilities
from walkup_client.displays.terminal.keyboard import Keyboard
from walkup_client.displays.terminal.painter import Painter
from walkup_client.ui.descriptions.stack import Stack
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_shared.safe_text import printable

# Without wrapping, writing the last cell cannot scroll the screen.
_NO_WRAP, _WRAP = "\x1b[?7l", "\x1b[?7h"
# blessed asks a terminal before it sets these modes, and gets no answer under tmux.
_PASTE, _MOUSE = "\x1b[?2004{}", "\x1b[?1000{0}\x1b[?1003{0}\x1b[?1006{0}"


class Ansi(GridDisplay):
    """Shows cells by escape sequences. `kind` is the terminal's TERM, known or not."""

    def __init__(self, kind: str, abilities: DisplayStyle, write: Callable[[bytes], None]) -> None:
        super().__init__(abilities, SMALLEST)
        self._kind, self._write = kind, write
        self._terminal = capabilities(kind)
        self._keyboard = Keyboard(self._terminal)
        self._flush: asyncio.TimerHandle | None = None

    def adopt(self, style: DisplayStyle) -> None:
        self.leave()
        terminal, self.style = self._terminal, style
        self._painter = Painter(capabilities(self._kind, style.colours), style)
        screen = "" if style.spoken else terminal.enter_fullscreen + terminal.hide_cursor + _NO_WRAP
        self._send(screen + _PASTE.format("h") + (_MOUSE.format("h") if style.mouse else ""))

    def leave(self) -> DisplayStyle | None:
        """Put the terminal back as it was. Returns what to `adopt` to carry on."""
        terminal, style, self.style = self._terminal, self.style, None
        if style:
            self._send(_PASTE.format("l") + (_MOUSE.format("l") if style.mouse else ""))
        if style and not style.spoken:
            screen = terminal.exit_fullscreen or terminal.clear
            self._send(terminal.normal + _WRAP + screen + terminal.normal_cursor)
        return style

    def paint(self, canvas: Canvas, stack: Stack) -> None:
        self._send(self._painter.paint(canvas))

    def say(self, lines: list[str], stack: Stack) -> None:
        text = "".join(f"{printable(line)}\r\n" for line in lines)
        self._send(text if self.style and self.style.unicode else "".join(map(plain, text)))

    def resize(self, size: tuple[int, int]) -> None:
        if self.style:
            self._painter.forget()
        super().resize(size)

    def feed(self, data: bytes) -> None:
        if self._flush:
            self._flush.cancel()
        self.press(self._keyboard.feed(data))
        if (wait := self._keyboard.patience) is not None:
            self._flush = asyncio.get_running_loop().call_later(
                wait, lambda: self.press(self._keyboard.flush())
            )

    def press(self, keys: list[str]) -> None:
        if "ctrl+l" in keys:
            self.resize(self.size)
        elif keys:
            super().press(keys)

    def _send(self, text: str) -> None:
        if text:
            self._write(text.encode("utf-8", "replace"))
