"""Long work that can be put down and taken up again, so that a host can do it between commands."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]
"""It yields wherever it may be paused, and returns its result."""


def run_to_end(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result
