"""Asks blessed what a kind of terminal can do, without asking the terminal itself anything."""

import io
import os
from functools import lru_cache

from blessed import Terminal


@lru_cache(maxsize=16)
def capabilities(kind: str | None = None, colours: int | None = None) -> Terminal:
    """What a kind of terminal can do.

    Given a stream of its own, blessed sends no queries, so a mute terminal costs no wait.
    It answers `NO_COLOR` by dropping cursor movement too, so that is hidden from it and applied by
    the caller.
    """
    hidden = os.environ.pop("NO_COLOR", None)
    try:
        terminal = Terminal(kind, stream=io.StringIO(), force_styling=True)
    finally:
        if hidden is not None:
            os.environ["NO_COLOR"] = hidden
    if colours:
        terminal.number_of_colors = colours
    return terminal
