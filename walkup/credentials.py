"""The tokens that hold this user's names on hosted towers."""

import os
from pathlib import Path

import msgspec
from filelock import FileLock

from walkup.folders import home
from walkup_shared.errors import UserError
from walkup_shared.text import folded


class _Tower(msgspec.Struct):
    name: str = ""
    """The one last used."""
    tokens: dict[str, str] = {}
    """By folded name."""


class Credentials:
    """For one tower. A token is never offered to any other."""

    def __init__(self, url: str) -> None:
        self._url, self._path = url, home() / "towers.json"
        self._known = self._read().get(url, _Tower())

    @property
    def last_name(self) -> str:
        return self._known.name

    def token(self, name: str) -> str:
        return self._known.tokens.get(folded(name), "")

    def check_writable(self) -> None:
        """A name whose token cannot be kept would be lost as soon as it was claimed."""
        self._update(None)

    def remember(self, name: str, token: str, *, as_default: bool = True) -> None:
        self._known.tokens[folded(name)] = token or self.token(name)
        self._update((name, as_default))

    def _read(self) -> dict[str, _Tower]:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=dict[str, _Tower])
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError) as error:
            raise UserError(
                f"Cannot read {self._path}: {error}.\n"
                "It holds the keys to your names. Mend it, or move it away to start afresh."
            ) from error

    def _update(self, change: tuple[str, bool] | None) -> None:
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock")):
                towers = self._read()
                if change:
                    name, as_default = change
                    tower = towers.setdefault(self._url, _Tower())
                    tower.tokens[folded(name)] = self.token(name)
                    tower.name = name if as_default else tower.name
                write_private(self._path, msgspec.json.format(msgspec.json.encode(towers)))
        except OSError as error:
            raise UserError(
                f"Cannot write {self._path}: {error.strerror}.\n"
                "Make that folder writable, or set WALKUP_HOME to one that is."
            ) from error


def write_private(path: Path, content: bytes) -> None:
    """Replace a file whole, readable by its owner only."""
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
