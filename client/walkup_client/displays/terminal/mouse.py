"""A terminal's reports of the mouse, as the names of keys."""

import re

from walkup_client.displays.cells.renderer import CLICK, HOVER
from walkup_client.ui.input.keys import DO

_OLD_REPORT = re.compile(rb"\x1b\[M([^\x1b]{3})")
_OLD_OFFSET = 32
_REPORT = re.compile(r"\x1b\[<(\d{1,3});([1-9]\d{0,3});([1-9]\d{0,3})M")
_BUTTONS = {
    0: CLICK + "{x},{y}",
    35: HOVER + "{x},{y}",
    2: DO + "back",
    64: "wheel_up",
    65: "wheel_down",
}


def with_reports_as_text(data: bytes) -> bytes:
    """Rewrites the older reports, whose numbers are raw bytes, in the form of mode 1006."""
    return _OLD_REPORT.sub(
        lambda old: b"\x1b[<%d;%d;%dM" % tuple(max(0, byte - _OLD_OFFSET) for byte in old[1]), data
    )


def mouse_key(sequence: str) -> str:
    """What a report stands for, or nothing."""
    if not (report := _REPORT.fullmatch(sequence)):
        return ""
    button, x, y = (int(number) for number in report.groups())
    return _BUTTONS.get(button, "").format(x=x - 1, y=y - 1)
