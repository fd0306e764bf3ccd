"""Keeps the garbage collector's pauses short and rare."""

import gc


def load_quietly() -> None:
    """Importing makes many objects and no garbage."""
    gc.set_threshold(100_000)


def settle() -> None:
    """Called once all is loaded. What exists now lasts, and play makes few cycles."""
    gc.freeze()
    gc.set_threshold(25_000, 5, 5)
