"""The names of the keys that can be bound, as displays give them and as people write them."""

import unicodedata
from string import ascii_lowercase

RESERVED = ("ctrl+c", "ctrl+z", "ctrl+l")
SENT_AS = {
    "ctrl+h": "backspace",
    "ctrl+i": "tab",
    "ctrl+j": "enter",
    "ctrl+m": "enter",
    "ctrl+[": "esc",
}
"""What a terminal cannot tell from another key."""

_HELD = ("ctrl", "alt", "shift")
_WITH_ANY_HELD = {
    *("up", "down", "left", "right", "home", "end", "pgup", "pgdown", "center", "insert", "delete"),
    *(f"f{number}" for number in range(1, 13)),
}
_OTHERS = {
    *("enter", "esc", "tab", "backtab", "backspace"),
    *(f"ctrl+{key}" for key in (*ascii_lowercase, *"\\]^_", "space")),
} - {*RESERVED, *SENT_AS}
# `ctrl++` is how the first release stored Ctrl-_.
_SPELLINGS = {"space": " ", "shift+tab": "backtab", "ctrl++": "ctrl+_"}


def key_named(written: str) -> str | None:
    """The name that displays give to a key. None if it is reserved, or never arrives."""
    if len(written) > 1:
        written = unicodedata.normalize("NFC", written)
    if len(written) == 1:
        return written if written.isprintable() else None
    name = written.strip().lower()
    if name in _SPELLINGS:
        return _SPELLINGS[name]
    *held, key = (part.strip() for part in name.split("+"))
    if not set(held) <= set(_HELD):
        return None
    if held == ["shift"] and len(key) == len(key.upper()) == 1 and key.islower():
        return key.upper()
    if not held and len(key) == 1:
        return key_named(written.strip())
    name = "+".join([*(one for one in _HELD if one in held), key])
    return name if key in _WITH_ANY_HELD or name in _OTHERS else None
