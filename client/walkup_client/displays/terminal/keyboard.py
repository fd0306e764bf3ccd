"""Turns the bytes from a terminal into the names of keys."""

import codecs
import re

from blessed import Terminal

from walkup_client.displays.terminal.mouse import mouse_key, with_reports_as_text
from walkup_client.displays.terminal.sequences import key_sequences
from walkup_client.ui.input.keys import PASTE

ESCAPE_WAIT = 0.03
"""How long a lone Esc waits in case it is the start of a sequence."""
SEQUENCE_WAIT = 0.5

# A whole control sequence, known or not, is one token, so its tail is never taken for typing.
_TOKEN = r"\x1b\[\[.|\x1b\[[0-?]*[ -#%-/]*[$@-~]|\x1bO[\d;]*.|."
_UNFINISHED = re.compile(rb"\x1b(\[M[^\x1b]{0,2}|\[\[|\[[0-?]{0,32}|O[\d;]{0,4})?\Z")
_PASTE, _MOST_TYPED = {"\x1b[200~": True, "\x1b[201~": False}, 24
_LINUX_BACKTAB = "\x1b\t"


class Keyboard:
    def __init__(self, terminal: Terminal) -> None:
        self._keys = key_sequences(terminal)
        own = f"{_LINUX_BACKTAB}|" if _LINUX_BACKTAB in self._keys else ""
        self._token = re.compile(own + _TOKEN, re.DOTALL)
        self._pasting = False
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._pending = b""

    @property
    def patience(self) -> float | None:
        """How long to wait for more bytes before `flush`. None when nothing is unfinished."""
        if self._pasting:
            return SEQUENCE_WAIT
        return {b"": None, b"\x1b": ESCAPE_WAIT}.get(self._pending, SEQUENCE_WAIT)

    def feed(self, data: bytes) -> list[str]:
        data = with_reports_as_text(self._pending + data)
        cut = unfinished.start() if (unfinished := _UNFINISHED.search(data)) else len(data)
        self._pending = data[cut:]
        tokens, keys = self._token.findall(self._decoder.decode(data[:cut])), []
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
        pending, pasting, self._pending, self._pasting = self._pending, self._pasting, b"", False
        return ["esc"] if pending == b"\x1b" and not pasting else []

    def _name(self, token: str) -> str:
        if len(token) == 1 and token.isprintable():
            return token
        return self._keys.get(token) or mouse_key(token)
