"""The ways in which talking to a tower fails."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from walkup_client.words import load_words
from walkup_protocol.messages import Error
from walkup_shared.errors import UserError
from walkup_shared.language.templates import Words
from walkup_shared.safe_text import one_line

Rejoin: TypeAlias = Callable[[], Awaitable[None]]
"""Mends a lost link."""


class LinkError(UserError):
    """The tower cannot be reached, or has gone."""

    retry = True


class TowerError(LinkError):
    """An `error` message that was fatal, or that came where another answer was needed."""

    def __init__(self, error: Error) -> None:
        super().__init__(error)
        self.code, self.retry, self.error = error.code, error.retry, error

    def __str__(self) -> str:
        return one_line(self.error.detail or self.code)

    def in_language(self, language: str) -> str:
        """The error's text in a language.

        A word that only adds to the detail is left out, since the caller adds its own cure.
        """
        words = load_words(language)
        if "{detail}" in words.get(f"error.{self.code}", "{detail}"):
            return str(self)
        return explained(Words(words), self.error)


def explained(say: Words, error: Error) -> str:
    """An error in the player's words.

    A detail may be in English, so other languages have a word for most codes.
    """
    key = f"error.{error.code}"
    text = say(key, detail=error.detail, reason=error.reason) if key in say else error.detail
    return one_line(text)
