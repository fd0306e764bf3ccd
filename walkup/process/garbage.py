"""Keeps the garbage collector's pauses short and rare."""

import gc


def defer_collection() -> None:
    """Importing makes many objects and no garbage."""
    gc.set_threshold(100_000)


def freeze_heap() -> None:
    """Called once all is loaded. What exists now lasts, and play makes few cycles."""
    gc.freeze()
    gc.set_threshold(25_000, 5, 5)
