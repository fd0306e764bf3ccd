"""The exceptions that are meant for the person at the keyboard."""

from collections.abc import Collection


class UserError(Exception):
    """A failure whose text names the cause and the cure. It is shown without a traceback."""


class UsageError(UserError):
    """A failure that other arguments would have avoided."""


def one_of(offered: Collection[str], name: str, what: str) -> str:
    """The offered name that was meant, in whatever case it was typed."""
    for candidate in offered:
        if candidate.casefold() == name.strip().casefold():
            return candidate
    raise UsageError(f"There is no {what} {name!r}. Choose from: {', '.join(offered)}.")
