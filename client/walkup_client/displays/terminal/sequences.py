"""Which key each control sequence stands for.

TERM often names another terminal: PuTTY says xterm, and screen passes on whatever it is sent. So
every common terminal's sequences count everywhere, and the named one's settle any conflict.
"""

from functools import lru_cache
from string import ascii_lowercase

from blessed import Terminal

_CSI, _SS3 = "\x1b[", "\x1bO"
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_LETTERED = _ARROWS | {"H": "home", "F": "end", "E": "center"}
_LETTERED |= {"P": "f1", "Q": "f2", "R": "f3", "S": "f4"}
_NUMBERED = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pgup", 6: "pgdown"}
_NUMBERED |= {7: "home", 8: "end"}
_NUMBERED |= {
    code: f"f{at}" for at, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)
}
_SHIFTED_FUNCTIONS = (25, 26, 28, 29, 31, 32, 33, 34)
_XTERM_HELD = ("shift", "alt", "alt+shift", "ctrl", "ctrl+shift", "ctrl+alt", "ctrl+alt+shift")
_RXVT_HELD = {"~": "", "$": "shift+", "^": "ctrl+", "@": "ctrl+shift+"}
_KEYPAD = dict(zip("pqrstuvwxyjklmnoX", "0123456789*++-./=", strict=True)) | {"M": "enter"}
_CONTROLS = {
    **{chr(code): f"ctrl+{key}" for code, key in enumerate(ascii_lowercase + "[\\]^_", 1)},
    "\0": "ctrl+space",
    "\b": "backspace",
    "\t": "tab",
    "\n": "enter",
    "\r": "enter",
    "\x1b": "esc",
    "\x7f": "backspace",
}
_CAPABILITIES = {
    "kcuu1": "up",
    "kcud1": "down",
    "kcuf1": "right",
    "kcub1": "left",
    "khome": "home",
    "kend": "end",
    "kpp": "pgup",
    "knp": "pgdown",
    "kich1": "insert",
    "kdch1": "delete",
    "kcbt": "backtab",
    **{f"kf{number}": f"f{number}" for number in range(1, 13)},
}


@lru_cache(maxsize=64)
def key_sequences(terminal: Terminal) -> dict[str, str]:
    """The name of the key for each sequence that a terminal may send."""
    own = {str(getattr(terminal, name)): key for name, key in _CAPABILITIES.items()}
    # Shift-F1 is the first of these on the Linux console. On rxvt and PuTTY it is F11.
    first = 1 if terminal.kind.startswith("linux") else 3
    shifted = {
        f"{_CSI}{code}~": f"shift+f{at}" for at, code in enumerate(_SHIFTED_FUNCTIONS, first)
    }
    return _xterm() | _rxvt() | _linux() | shifted | own | _CONTROLS


def _xterm() -> dict[str, str]:
    keys = {_SS3 + letter: key for letter, key in (_LETTERED | _KEYPAD).items()}
    keys |= {_CSI + letter: key for letter, key in _LETTERED.items()}
    for code, held in enumerate(_XTERM_HELD, 2):
        keys |= {f"{_CSI}{number};{code}~": f"{held}+{key}" for number, key in _NUMBERED.items()}
        for start in (f"{_CSI}1;", f"{_SS3}1;", _SS3):
            keys |= {f"{start}{code}{end}": f"{held}+{key}" for end, key in _LETTERED.items()}
    return keys | {f"{_CSI}Z": "backtab"}


def _rxvt() -> dict[str, str]:
    keys = {
        f"{_CSI}{number}{end}": held + key
        for number, key in _NUMBERED.items()
        for end, held in _RXVT_HELD.items()
    }
    for letter, key in _ARROWS.items():
        keys |= {_CSI + letter.lower(): f"shift+{key}", _SS3 + letter.lower(): f"ctrl+{key}"}
    return keys


def _linux() -> dict[str, str]:
    keys = {f"{_CSI}[{letter}": f"f{at}" for at, letter in enumerate("ABCDE", 1)}
    return keys | {f"{_CSI}G": "center", f"{_SS3}G": "center"}
