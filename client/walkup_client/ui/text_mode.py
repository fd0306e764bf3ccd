"""Text mode, for screen readers: whatever is new on the screen, as plain lines."""

import re

from walkup_client.ui.cells.canvas import Canvas
from walkup_client.ui.screen import Screen
from walkup_client.ui.state.log import Log

_PAGE = (78, 40)
"""Narrow enough that every screen is one column."""
_DECORATION = re.compile("[\u2500-\u25ff]")


class TextMode:
    def __init__(self) -> None:
        self._screen: Screen | None = None
        self._said: set[str] = set()
        self._log: Log | None = None
        self._heard = 0

    def news(self, screen: Screen, log: Log | None) -> list[str]:
        screen.draw(canvas := Canvas(*_PAGE, plain=True))
        said = self._said if screen is self._screen else set()
        lines = [line for row in canvas.text().split("\n") if (line := _spoken(row))]
        self._screen = screen
        # A row that is no longer selected is no news.
        self._said = {*lines, *(line.removeprefix("> ") for line in lines)}
        return self._messages(log) + [line for line in lines if line not in said]

    def _messages(self, log: Log | None) -> list[str]:
        if log is None:
            return []
        if log is not self._log:
            self._log, self._heard = log, max(0, log.written - 5)
        heard, self._heard = self._heard, log.written
        return log.since(heard)


def _spoken(row: str) -> str:
    text = " ".join(_DECORATION.sub("", row).split())
    return "> " * row.lstrip(" │").startswith("►") + text if any(map(str.isalnum, text)) else ""
