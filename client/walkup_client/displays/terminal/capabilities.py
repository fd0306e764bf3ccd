"""Asks blessed what a kind of terminal can do, without asking the terminal itself anything."""

import io
import os
import re
from collections.abc import Mapping
from functools import lru_cache

from blessed import Terminal

TRUECOLOUR = 1 << 24
_USUAL = "xterm-256color"
_NAME = re.compile(r"[A-Za-z][\w.+-]{0,63}", re.ASCII)
_FAMILY = re.compile(r"(screen|tmux|rxvt-unicode|rxvt|putty|linux|vt100|vt220)\b")
_DEPTHS = {"direct": TRUECOLOUR, "256color": 256, "16color": 16, "color": 8, "mono": 0, "m": 0}
# blessed would take these for the terminal's, which may be a visitor's. It also answers NO_COLOR
# by dropping cursor movement.
_HIDDEN = ("TERM", "COLORTERM", "NO_COLOR")


@lru_cache(maxsize=64)
def capabilities(kind: str, colours: int | None = None) -> Terminal:
    """What a kind of terminal can do. An unknown one is taken for its family, or else for xterm.

    Given a stream of its own, blessed sends no queries, so a mute terminal costs no wait.
    """
    if colours and colours == (usual := capabilities(kind)).number_of_colors:
        return usual
    family = _FAMILY.match(kind)
    hidden = {name: os.environ.pop(name) for name in _HIDDEN if name in os.environ}
    try:
        terminal = Terminal(
            kind if _NAME.fullmatch(kind) else None,
            stream=io.StringIO(),
            force_styling=True,
            kind_fallback=family[1] if family else _USUAL,
        )
    finally:
        os.environ.update(hidden)
    if colours:
        terminal.number_of_colors = colours
    return terminal


def colours_of(kind: str, environment: Mapping[str, str]) -> int:
    """How many colours a terminal has, by its TERM and the rest of its user's environment."""
    if environment.get("NO_COLOR"):
        return 0
    if environment.get("COLORTERM") in ("truecolor", "24bit"):
        # GNU screen 4 inherits the variable from the terminal outside, and has only 256.
        return 256 if kind.startswith("screen") else TRUECOLOUR
    named = (_DEPTHS[part] for part in kind.split("-")[1:] if part in _DEPTHS)
    return capabilities(kind).number_of_colors if (depth := next(named, None)) is None else depth
