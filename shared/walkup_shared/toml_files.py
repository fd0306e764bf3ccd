"""Reads a TOML file as people save it."""

import json
import tomllib
from pathlib import Path
from typing import Any

from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase


def read_text(path: Path) -> str:
    """A file's text: UTF-8 or UTF-16, with or without a byte-order mark, with any line ending."""
    data = path.read_bytes()
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeError as error:
        raise UserError(Phrase("file.not_unicode", path=path)) from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_table(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise UserError(Phrase("file.not_toml", path=path, error=error)) from error
