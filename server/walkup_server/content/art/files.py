"""Reads the `art` folders of a pack and of those that it extends."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict

from walkup_server.content.art.schema import Art, Drawing
from walkup_shared.errors import UserError
from walkup_shared.toml_files import read_table
from walkup_shared.validation import Fault, Table, normalised_key, validate


class Entry(NamedTuple):
    drawing: Drawing
    file: Path


def read_entries(folder: Path, faults: list[str]) -> dict[tuple[str, str], Entry]:
    """One pack's own art, by table and id. What has a fault is left out, and told in `faults`."""
    entries: dict[tuple[str, str], Entry] = {}
    for path in _files_in(folder):
        found: list[Fault] = []
        for table, drawings in asdict(_read(path, folder, found, faults)).items():
            for name, drawing in drawings.items():
                if (first := entries.setdefault((table, name), Entry(drawing, path))).file != path:
                    cause = f"is also set in {first.file.name}"
                    found.append(Fault((table, name), cause, "Keep one."))
        faults += [f"{path}: {one}" for one in found]
    return entries


def _files_in(folder: Path) -> Iterator[Path]:
    for inner in sorted(folder.iterdir()):
        if inner.name.lower() == "art" and inner.is_dir():
            found = sorted(one for one in inner.iterdir() if one.name[0] not in "._")
            yield from (one for one in found if one.suffix.lower() == ".toml")


def _read(path: Path, folder: Path, found: list[Fault], faults: list[str]) -> Art:
    try:
        if not (path.is_file() and path.resolve().is_relative_to(folder)):
            raise UserError(f"{path} is not a file inside the pack.\nPut the file itself there.")
        return _fitted(read_table(path), found)
    except OSError as error:
        faults.append(f"Cannot read {path}: {error.strerror}.")
    except UserError as error:
        faults.append(str(error).replace("\n", " "))
    return Art()


def _fitted(table: Table, found: list[Fault]) -> Art:
    """Naming every fault is slow, so a file is first tried as it stands."""
    with suppress(msgspec.ValidationError):
        art = msgspec.convert(table, Art)
        if all(name == normalised_key(name) for names in table.values() for name in names):
            return art
    return validate(Art, table, found) or Art()
