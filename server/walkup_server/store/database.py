"""Opens a data folder: its lock, its SQLite file, and the file's format."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from walkup_server.store.schema import APPLICATION_ID, MIGRATIONS
from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase

FILE_NAME = "walkup.db"
_LEAST_SQLITE = (3, 35)
"""The first with RETURNING."""
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class FolderInUseError(UserError):
    pass


@contextmanager
def open_folder(folder: Path) -> Iterator[sqlite3.Connection]:
    """Own the folder until the block ends. The system frees the lock if the process dies."""
    _require_sqlite()
    lock, path = FileLock(folder / "lock", blocking=False), folder / FILE_NAME
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
        path.touch(mode=0o600)
    except Timeout:
        raise FolderInUseError(Phrase("saves.in_use", folder=folder)) from None
    except OSError as error:
        lock.release()
        raise _unwritable(folder, error.strerror) from error
    try:
        with closing(_connect(path)) as db:
            yield db
    except sqlite3.DatabaseError as error:
        raise _explained(path, error) from error
    finally:
        lock.release()


@contextmanager
def peek(folder: Path) -> Iterator[sqlite3.Connection]:
    """Open the saves for reading, whether or not another process owns the folder."""
    path = folder / FILE_NAME
    with ExitStack() as stack:
        try:
            db = stack.enter_context(open_folder(folder) if path.exists() else closing(in_memory()))
        except FolderInUseError:
            db = stack.enter_context(closing(_read_only(path)))
        try:
            yield db
        except sqlite3.DatabaseError as error:
            raise _explained(path, error) from error


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def in_memory() -> sqlite3.Connection:
    _require_sqlite()
    db = sqlite3.connect(":memory:", isolation_level=None)
    migrate(db, None)
    return db


def _require_sqlite() -> None:
    if sqlite3.sqlite_version_info < _LEAST_SQLITE:
        least = ".".join(map(str, _LEAST_SQLITE))
        raise UserError(Phrase("denied.old_sqlite", least=least, found=sqlite3.sqlite_version))


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """All or nothing. An inner transaction is part of the outer one."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _connect(path: Path) -> sqlite3.Connection:
    try:
        db = sqlite3.connect(path, isolation_level=None)
        try:
            # On macOS, a plain fsync leaves the data in the drive's cache.
            db.execute("PRAGMA fullfsync = ON")
            migrate(db, path)
            # A commit then survives a killed process. A power cut may lose the last few, and
            # corrupts nothing.
            db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            # A query then needs no file descriptor, even when there are none left.
            db.executescript("PRAGMA temp_store = MEMORY; SELECT count(*) FROM sqlite_master")
        except BaseException:
            db.close()
            raise
    except sqlite3.Error as error:
        raise _explained(path, error) from error
    return db


def _explained(path: Path, error: sqlite3.Error) -> UserError:
    is_damage = getattr(error, "sqlite_errorname", "").startswith(_DAMAGE)
    return damaged(path, str(error)) if is_damage else _unwritable(path.parent, str(error))


def check_intact(db: sqlite3.Connection, folder: Path) -> None:
    """Raise if the file is damaged. It reads every page, so it is for after a failure."""
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise damaged(folder / FILE_NAME, Phrase("saves.pages"))


def migrate(db: sqlite3.Connection, path: Path | None, steps: Sequence[str] = MIGRATIONS) -> None:
    """Bring a file to today's format, in one transaction, having put a copy aside."""
    (found,) = db.execute("PRAGMA user_version").fetchone()
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application != APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise damaged(path, Phrase("saves.foreign"))
    if found > len(steps):
        raise UserError(Phrase("saves.newer", path=path, found=found, most=len(steps)))
    if path and 0 < found < len(steps):
        back_up(path, path.with_name(f"{path.stem}.format-{found}{path.suffix}"))
    if found < len(steps):
        with db:
            db.executescript(
                f"BEGIN; {';'.join(steps[found:])}; PRAGMA user_version = {len(steps)};"
                f"PRAGMA application_id = {APPLICATION_ID}"
            )
    db.execute("PRAGMA foreign_keys = ON")


def back_up(path: Path, to: Path, *, tell_players: bool = False) -> None:
    """Write one consistent copy, which appears whole or not at all. It holds up no writer.

    With `tell_players`, the copy's open runs are marked, so that a restore is announced.
    """
    draft = to.with_name(f"{to.name}.partial")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        with closing(_read_only(path)) as db:
            db.execute("VACUUM INTO ?", [str(draft)])
        if tell_players:
            with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
                copy.execute("PRAGMA fullfsync = ON")
                copy.execute("UPDATE seat SET restored = 1 WHERE finished ISNULL")
        # Older versions of SQLite do not sync what VACUUM INTO writes.
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(to)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            draft.unlink()
        reason = getattr(error, "strerror", None) or error
        raise UserError(Phrase("saves.backup", to=to, reason=reason)) from error


def damaged(path: Path | None, reason: str) -> UserError:
    return UserError(Phrase("saves.damaged", path=path, reason=reason))


def _unwritable(folder: Path, reason: str | None) -> UserError:
    return UserError(Phrase("saves.unwritable", folder=folder, reason=reason))
