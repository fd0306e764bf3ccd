"""Asks blessed what a kind of terminal can do, without asking the terminal itself anything."""

import io
import os

from blessed import Terminal


def capabilities(kind: str | None = None) -> Terminal:
    """Given a stream of its own, blessed sends no queries, so a mute terminal costs no wait.

    It answers `NO_COLOR` by dropping cursor movement too, so that is hidden from it and applied by
    the caller.
    """
    hidden = os.environ.pop("NO_COLOR", None)
    try:
        return Terminal(kind, stream=io.StringIO(), force_styling=True)
    finally:
        if hidden is not None:
            os.environ["NO_COLOR"] = hidden
