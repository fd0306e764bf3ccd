"""Turns the bytes from a terminal into the names of keys."""

import codecs
import re
from collections import OrderedDict
from functools import lru_cache

from blessed import Terminal
from blessed.keyboard import get_keyboard_codes, get_keyboard_sequences, resolve_sequence

from walkup_client.displays.cells.renderer import CLICK, HOVER
from walkup_client.ui.input.keys import DO, PASTE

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
    "kp_multiply": "*",
    "kp_add": "+",
    "kp_subtract": "-",
    **{f"kp_{digit}": str(digit) for digit in range(10)},
    **{f"s{key}": f"shift+{key}" for key in ("up", "down", "left", "right", "home", "end")},
}


_PASTE, _MOST_TYPED = {"\x1b[200~": True, "\x1b[201~": False}, 24
_MOUSE = re.compile(r"\x1b\[<(\d{1,3});(\d{1,4});(\d{1,4})M")
_BUTTONS = {
    0: CLICK + "{x},{y}",
    35: HOVER + "{x},{y}",
    2: DO + "back",
    64: "wheel_up",
    65: "wheel_down",
}


@lru_cache(maxsize=8)
def _tables(terminal: Terminal) -> tuple[OrderedDict[str, int], dict[int, str]]:
    return get_keyboard_sequences(terminal), get_keyboard_codes()


class Keyboard:
    def __init__(self, terminal: Terminal) -> None:
        self._sequences, self._codes = _tables(terminal)
        self._pasting = False
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._pending = ""

    @property
    def patience(self) -> float | None:
        """How long to wait for more bytes before `flush`. None when nothing is unfinished."""
        if self._pasting:
            return SEQUENCE_WAIT
        return {"": None, "\x1b": ESCAPE_WAIT}.get(self._pending, SEQUENCE_WAIT)

    def feed(self, data: bytes) -> list[str]:
        text = self._pending + self._decoder.decode(data)
        cut = unfinished.start() if (unfinished := _UNFINISHED.search(text)) else len(text)
        self._pending = text[cut:]
        tokens, keys = _TOKEN.findall(text[:cut]), []
        # Not every terminal marks a paste. Nobody types this much, and this variously, at once.
        letters = [token for token in tokens if len(token) == 1]
        flood = len(letters) > _MOST_TYPED and len(set(letters)) > _MOST_TYPED // 2
        flood &= not (self._pasting or _PASTE.keys() & set(tokens))
        for token in tokens:
            if token in _PASTE:
                self._pasting = _PASTE[token]
            elif token != "\x03" and (self._pasting or flood):
                if len(token) == 1 and token.isprintable():
                    keys.append(PASTE + token)
            elif name := self._name(token):
                self._pasting = False
                keys.append(name)
        return keys

    def flush(self) -> list[str]:
        """Gives up waiting: a lone Esc is a key, and a paste whose end never came is over."""
        pending, pasting, self._pending, self._pasting = self._pending, self._pasting, "", False
        return ["esc"] if pending == "\x1b" and not pasting else []

    def _name(self, token: str) -> str:
        if len(token) == 1 and token.isprintable():
            return token
        if mouse := _MOUSE.fullmatch(token):
            button, x, y = (int(number) for number in mouse.groups())
            return _BUTTONS.get(button, "").format(x=x - 1, y=y - 1)
        if token[:2] == "\x1bO" and token[-1] in "ABCDHF":
            # Cursor keys in application mode, which not every terminal's description lists.
            token = "\x1b[" + token[2:]
        key = resolve_sequence(token, self._sequences, self._codes, final=True)
        if str(key) != token or not (key.name or "").startswith("KEY_"):
            return ""
        name = (key.name or "").removeprefix("KEY_").lower()
        return _NAMES.get(name, name.replace("_", "+"))
