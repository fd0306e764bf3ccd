"""Turns a stranger's TERM into a kind of terminal that the game can be drawn on."""

import re

_FALLBACK = "xterm-256color"
KINDS = frozenset(
    (
        *(_FALLBACK, "xterm-16color", "xterm", "linux-16color", "linux", "st-256color", "st"),
        *("rxvt-unicode-256color", "rxvt-unicode", "rxvt-256color", "rxvt", "putty-256color"),
        *("putty", "screen-256color", "screen", "tmux-256color", "tmux", "teraterm-256color"),
        *("teraterm", "alacritty", "foot", "wezterm", "mintty", "mlterm", "cons25"),
        *("vt100", "vt102", "vt220", "vt320"),
    )
)


def known_kind(term: str) -> str:
    """The nearest known kind: `screen` for `screen.linux`, and xterm for one that is unknown.

    blessed would import a module named after any text, and then fall back on the host's own TERM.
    """
    name = term[:64].lower()
    while name and name not in KINDS:
        name = re.sub(r"[-.+]?[^-.+]*\Z", "", name, count=1)
    return name or _FALLBACK
