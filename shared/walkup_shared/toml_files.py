"""Reads a TOML file as people save it."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase

_NO_BREAK_SPACE = "\xa0"


def read_text(path: Path) -> str:
    """A file's text: UTF-8 or UTF-16, with or without a byte-order mark, with any line ending."""
    data = path.read_bytes()
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeError as error:
        raise UserError(Phrase("file.not_unicode", path=path)) from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_table(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        if _character_at(error, text) == _NO_BREAK_SPACE:
            raise UserError(Phrase("file.no_break_space", path=path, error=error)) from error
        raise UserError(Phrase("file.not_toml", path=path, error=error)) from error


def _character_at(error: Exception, text: str) -> str:
    """The character that the parser stopped at. Before Python 3.14, only its message says where."""
    if place := re.search(r"at line (\d+), column (\d+)\)$", str(error)):
        line, column = int(place[1]) - 1, int(place[2]) - 1
        return text.split("\n")[line][column : column + 1]
    return ""
