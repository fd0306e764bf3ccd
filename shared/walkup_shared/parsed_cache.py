"""Keeps what is parsed from the game's own files, as Python keeps bytecode."""

import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")
_CACHE = "__pycache__"


def parsed_once(folder: Path, name: str, parse: Callable[[], object], kind: type[T]) -> T:
    """What `parse` gives, as a `kind`. It is parsed again when any file under `folder` changes.

    Where the folder cannot be written to, it is parsed every time.
    """
    path, stamp = (
        folder / _CACHE / f"{name}.msgpack",
        msgspec.msgpack.encode(sorted(_files(folder))),
    )
    with suppress(OSError, msgspec.DecodeError):
        kept = memoryview(path.read_bytes())
        if kept[:4] == _checksum(stamp, kept[4:]):
            return msgspec.msgpack.decode(kept[4:], type=kind)
    data = msgspec.msgpack.encode(parse())
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(_checksum(stamp, data) + data)
    return msgspec.msgpack.decode(data, type=kind)


def _checksum(stamp: bytes, data: bytes | memoryview) -> bytes:
    """It covers the data too, so a file that is half written is never used."""
    return zlib.crc32(data, zlib.crc32(stamp)).to_bytes(4)


def _files(folder: Path | str) -> Iterator[tuple[bytes, int, int]]:
    for entry in os.scandir(folder):
        if entry.is_file():
            yield os.fsencode(entry.name), entry.stat().st_mtime_ns, entry.stat().st_size
        elif entry.name != _CACHE and entry.is_dir():
            yield from _files(entry.path)
