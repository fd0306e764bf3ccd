"""The steps that turn a snapshot of one version into one of the next.

A step changes plain data in place. It imports nothing from the rules, whose types will move on
without it. Once released, a step is never changed.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

Stored: TypeAlias = dict[str, Any]
"""A struct as it was saved. One with `omit_defaults` lacks the fields that were at them."""

FIRST_VERSION = 1
"""That of a snapshot which states none."""


def only_additions(saved: Stored) -> None:
    """The step for new fields whose defaults suit an old run, and for new values of an enum."""


STEPS: tuple[Callable[[Stored], None], ...] = ()
