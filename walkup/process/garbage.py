"""Keeps the garbage collector's pauses short and rare."""

import gc


def defer_collection() -> None:
    """Puts off collecting, since importing makes many objects and no garbage."""
    gc.set_threshold(1_000_000)


def freeze_heap() -> None:
    """Spares the collector all that has been loaded. That lasts, and play makes few cycles."""
    gc.freeze()
    gc.set_threshold(25_000, 5, 5)
