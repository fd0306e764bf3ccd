"""The towers that this user has joined, and the tokens that hold their names there."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from filelock import FileLock

from walkup.files.paths import home, write_private
from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase
from walkup_shared.safe_text import folded


class _Tower(msgspec.Struct):
    name: str = ""
    """The one last played under."""
    visited: float = 0
    tokens: dict[str, str] = {}
    """By folded name."""


def known_towers() -> list[str]:
    """Their URLs, the last joined first."""
    towers = _read()
    return sorted((url for url in towers if towers[url].name), key=lambda url: -towers[url].visited)


class Credentials:
    """This user's names and tokens on one tower. A token is never offered to any other."""

    def __init__(self, url: str) -> None:
        self._url = url

    @property
    def last_name(self) -> str:
        return _read().get(self._url, _Tower()).name

    def token(self, name: str) -> str:
        """The token for a name, made if there is none.

        A new one is on disk before the tower hears of it, so no crash can lose the name.
        """
        if known := _read().get(self._url, _Tower()).tokens.get(folded(name)):
            return known
        with self._editing() as tower:
            return tower.tokens.setdefault(folded(name), secrets.token_urlsafe(24))

    def remember(self, name: str, token: str, *, as_default: bool) -> None:
        with self._editing() as tower:
            if token:
                tower.tokens[folded(name)] = token
            if as_default:
                tower.name, tower.visited = name, time.time()

    @contextmanager
    def _editing(self) -> Iterator[_Tower]:
        path = home() / "towers.json"
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(path.with_suffix(".lock")):
                towers = _read()
                yield towers.setdefault(self._url, _Tower())
                write_private(path, msgspec.json.format(msgspec.json.encode(towers)))
        except OSError as error:
            raise UserError(Phrase("names.unwritable", path=path, reason=error.strerror)) from error


def _read() -> dict[str, _Tower]:
    path = home() / "towers.json"
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=dict[str, _Tower])
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError) as error:
        raise UserError(Phrase("names.unreadable", path=path, error=error)) from error
