"""Text for a player from code that does not know their language, such as the cause of a failure."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Self

from walkup_shared.language.templates import ENGLISH, Words, flattened

# Read now: a phrase may be wanted just when no file can be opened.
_FILES = {path.stem: path.read_text("utf-8") for path in Path(__file__).parent.glob("[!._]*.toml")}


@cache
def templates(language: str) -> dict[str, str]:
    return dict(flattened(tomllib.loads(_FILES[language])))


class Phrase(str):
    """It is its English text, and remembers how to say itself in other languages."""

    key: str
    args: dict[str, object]

    def __new__(cls, key: str, /, **args: object) -> Self:
        phrase = super().__new__(cls, _said(key, args, ENGLISH))
        phrase.key, phrase.args = key, args
        return phrase

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.key,), self.args

    def in_language(self, language: str) -> str:
        return _said(self.key, self.args, language if language in _FILES else ENGLISH)


def worded(what: object, language: str) -> str:
    """Plain text for a phrase, an exception that carries one, a list of such, or anything else."""
    if say := getattr(what, "in_language", None):
        return str(say(language))
    if isinstance(what, Exception) and len(what.args) == 1 and isinstance(what.args[0], Phrase):
        return worded(what.args[0], language)
    if isinstance(what, list):
        return " ".join(worded(one, language) for one in what)
    return str(what)


def _said(key: str, args: dict[str, object], language: str) -> str:
    say = Words(templates(ENGLISH) | templates(language))
    return say(key, **{name: worded(value, language) for name, value in args.items()})
