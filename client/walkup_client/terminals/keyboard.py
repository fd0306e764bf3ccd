"""Turns the bytes from a terminal into the names of keys."""

import codecs
import re

from blessed import Terminal
from blessed.keyboard import get_keyboard_codes, get_keyboard_sequences, resolve_sequence

ESCAPE_WAIT = 0.03
"""How long a lone Esc waits in case it is the start of a sequence."""
SEQUENCE_WAIT = 0.5

# A whole control sequence, known or not, is one token, so its tail is never taken for typing.
_TOKEN = re.compile(r"\x1b\[\[.|\x1b\[[0-?]*[ -#%-/]*[$@-~]|\x1bO\d*.|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[[0-?]{0,32}|O\d?)?\Z")
_NAMES = {
    "escape": "esc",
    "btab": "backtab",
    "begin": "center",
    "kp_decimal": ".",
    "kp_divide": "/",
    **{f"kp_{digit}": str(digit) for digit in range(10)},
    **{f"s{key}": f"shift+{key}" for key in ("up", "down", "left", "right", "home", "end")},
}


class Keyboard:
    def __init__(self, terminal: Terminal) -> None:
        self._sequences, self._codes = get_keyboard_sequences(terminal), get_keyboard_codes()
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._pending = ""

    @property
    def patience(self) -> float | None:
        """How long to wait for more bytes before `flush`. None when nothing is unfinished."""
        return {"": None, "\x1b": ESCAPE_WAIT}.get(self._pending, SEQUENCE_WAIT)

    def feed(self, data: bytes) -> list[str]:
        text = self._pending + self._decoder.decode(data)
        cut = unfinished.start() if (unfinished := _UNFINISHED.search(text)) else len(text)
        self._pending = text[cut:]
        return [name for token in _TOKEN.findall(text[:cut]) if (name := self._name(token))]

    def flush(self) -> list[str]:
        pending, self._pending = self._pending, ""
        return ["esc"] if pending == "\x1b" else []

    def _name(self, token: str) -> str:
        if len(token) == 1 and token.isprintable():
            return token
        if token[:2] == "\x1bO" and token[-1] in "ABCDHF":
            # Cursor keys in application mode, which not every terminal's description lists.
            token = "\x1b[" + token[2:]
        key = resolve_sequence(token, self._sequences, self._codes, final=True)
        if str(key) != token or not (key.name or "").startswith("KEY_"):
            return ""
        name = (key.name or "").removeprefix("KEY_").lower()
        return _NAMES.get(name, name.replace("_", "+"))
