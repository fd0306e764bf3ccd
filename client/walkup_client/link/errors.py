"""The ways in which talking to a tower fails."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from walkup_protocol.messages import Error
from walkup_shared.errors import UserError
from walkup_shared.text import one_line

Rejoin: TypeAlias = Callable[[], Awaitable[None]]
"""Mends a lost link."""


class LinkError(UserError):
    """The tower cannot be reached, or has gone."""

    retry = True


class TowerError(LinkError):
    """An `error` message that was fatal, or that came where another answer was needed."""

    def __init__(self, error: Error) -> None:
        super().__init__(error)
        self.code, self.retry, self._detail = error.code, error.retry, error.detail

    def __str__(self) -> str:
        return one_line(self._detail or self.code)
