"""Reads a pack from its folder of TOML files."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from walkup_server.content.references import faults
from walkup_server.content.schema import Pack
from walkup_shared.errors import UserError, one_of
from walkup_shared.words import read_words

DEFAULT_PACK = "tower"
_BUILT_IN = Path(__file__).parent / "packs"


@cache
def built_in(name: str = DEFAULT_PACK) -> Pack:
    names = sorted(folder.name for folder in _BUILT_IN.iterdir())
    return load(_BUILT_IN / one_of(names, name, "pack"))


def size_of(name: str = DEFAULT_PACK) -> int:
    return sum(path.stat().st_size for path in (_BUILT_IN / name).rglob("*.toml"))


def load(folder: Path) -> Pack:
    """The files of a pack add up to one table, so an entry may be in any of them."""
    tables: dict[str, Any] = {}
    path = folder
    try:
        for path in sorted(folder.glob("*.toml")):
            for key, table in tomllib.loads(path.read_text("utf-8-sig")).items():
                tables.setdefault(key, {}).update(table)
        words: dict[str, dict[str, str]] = {}
        for path in sorted(folder.glob("words/*.toml")):
            language = path.name.partition(".")[0]
            words.setdefault(language, {}).update(read_words(path.read_text("utf-8-sig")))
        path = folder
        _expand_modes(tables.get("mode", {}))
        pack = msgspec.convert(tables | {"id": folder.name, "words": words}, Pack)
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise UserError(f"Cannot read {path}: {error}") from error
    if found := list(faults(pack)):
        raise UserError("\n".join([f"The pack in {folder} has faults:", *found]))
    return pack


def _expand_modes(modes: dict[str, dict[str, Any]]) -> None:
    """A mode that is `like` another takes from that whatever it does not say itself."""
    for name, mode in modes.items():
        if (model := mode.pop("like", None)) is not None:
            if model not in modes:
                raise ValueError(f"mode.{name} is like {model!r}, which is not defined")
            modes[name] = modes[model] | mode
