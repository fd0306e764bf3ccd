"""The exceptions that are meant for the person at the keyboard."""

from collections.abc import Collection

from walkup_shared.language.phrases import Phrase


class UserError(Exception):
    """A failure whose text names the cause and the cure. It is shown without a traceback."""


class UsageError(UserError):
    """A failure that other arguments would have avoided."""


def one_of(offered: Collection[str], name: str, what: str) -> str:
    """The offered name that was meant, in whatever case it was typed."""
    for candidate in offered:
        if candidate.casefold() == name.strip().casefold():
            return candidate
    raise UsageError(
        Phrase(
            "choice.unknown",
            what=Phrase(f"choice.{what}"),
            name=repr(name),
            names=", ".join(offered),
        )
    )
