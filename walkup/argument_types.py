"""The types of the values that arguments and options take."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from walkup_shared.errors import UsageError

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_RANGE = re.compile(r"(-?\d{1,18})\.\.(-?\d{1,18})", re.ASCII)
_LONGEST_RANGE = 1_000_000
_LONGEST_TEXT = 1024


def _text(value: str) -> str:
    """Checks that an argument is text.

    Bytes that are not UTF-8 reach Python as surrogates, which no message can carry.
    """
    if len(value) > _LONGEST_TEXT:
        raise ValueError(f"it is longer than {_LONGEST_TEXT} characters.")
    return value.encode("utf-8", "backslashreplace").decode()


def _seconds(value: str) -> float:
    with suppress(ValueError):
        if 0 <= (seconds := float(value)) <= 3600:
            return seconds
    raise ValueError(f"{value!r} is not a number of seconds from 0 to 3600.")


TEXT = click.types.FuncParamType(_text)
SECONDS = click.types.FuncParamType(_seconds)
FILE = click.Path(dir_okay=False, path_type=Path)


def offering(*words: str) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Shell completion, for a value that a pack may add to."""
    return lambda context, parameter, typed: [word for word in words if word.startswith(typed)]


def files(context: click.Context, parameter: click.Parameter, typed: str) -> list["CompletionItem"]:
    return FILE.shell_complete(context, parameter, typed)


data_option = click.option(
    "--data", type=click.Path(path_type=Path), metavar="DIR", help="The tower's folder for saves."
)
config_option = click.option(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="The tower's TOML settings."
)


def _range(text: str) -> range | None:
    if not (found := _RANGE.fullmatch(text.strip())):
        return None
    numbers = range(int(found[1]), int(found[2]) + 1)
    if not 0 < len(numbers) <= _LONGEST_RANGE:
        raise UsageError(
            f"The range {text} must run upward, over at most {_LONGEST_RANGE:,} values."
        )
    return numbers


def seed_range(text: str) -> Sequence[str]:
    numbers = _range(text)
    return [str(number) for number in numbers] if numbers else [text]


def floor_range(text: str) -> range:
    if numbers := _range(text) or _range(f"{text}..{text}"):
        return numbers
    raise UsageError(f"{text!r} is not a floor. Give a number, or a range such as 1..8.")
