"""Language files: nested TOML tables of templates, looked up by dotted key."""

import locale
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

ENGLISH = "en"
BLANK = re.compile(r"(\b\w+ )?\{(\w+)(?:(\.\w+)|:([^{}]*))?\}")
"""The word before it, the argument, and then a form or the choices by gender."""
GENDERS = ("m", "f", "mp", "fp")
_PLURALS = (".one", ".other")


def flattened(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, str(value)


def stem(key: str) -> str:
    """A key without its plural form."""
    return key.rpartition(".")[0] if key.endswith(_PLURALS) else key


def overlaid(base: Mapping[str, str], over: Mapping[str, str]) -> dict[str, str]:
    """One set of templates laid over another, each with all its plural forms.

    One language may need a plural where the other has a single template.
    """
    words = {**base, **over}
    for key in over:
        if key.endswith(".other") and stem(key) not in over:
            words.pop(stem(key), None)
    return words


def language_of(name: str) -> str:
    """A locale's language: `es` for `es_MX.UTF-8`, `es-419` or Windows's `Spanish_Mexico.1252`."""
    code = re.split(r"[^a-z]", name.strip().lower())[0]
    if len(code) > 3:
        code = locale.normalize(code).partition("_")[0]
    return code if 2 <= len(code) <= 3 else ENGLISH


class _Blank(NamedTuple):
    before: str
    name: str
    form: str
    choices: str | None
    after: str
    """The text up to the next blank."""


@lru_cache(maxsize=1024)
def _parsed(template: str) -> tuple[str, tuple[_Blank, ...]]:
    """The text before the first blank, and the blanks."""
    opening, *parts = BLANK.split(template)
    blanks = []
    while parts:
        before, name, form, choices, after, *parts = parts
        blanks.append(_Blank(before or "", name, form or "", choices, after))
    return opening, tuple(blanks)


class Words:
    """Fills templates.

    `{n}` is an argument, `{who.the}` is the word `<who>.the`, and `{who:o|a}` chooses by the word
    `<who>.gender`. A key with `one` and `other` beneath it is chosen by the argument `count`. A
    missing word shows as its key, so that a gap is visible and harmless.
    """

    def __init__(self, templates: Mapping[str, str]) -> None:
        self._templates = templates

    def __contains__(self, key: str) -> bool:
        return key in self._templates or f"{key}.other" in self._templates

    def __call__(self, key: str, /, **args: int | str) -> str:
        template = self._templates.get(key)
        if template is None:
            one = self._templates.get(f"{key}.one") if args.get("count") == 1 else None
            template = one or self._templates.get(f"{key}.other", key)
        if "{" not in template:
            return template
        filled, blanks = _parsed(template)
        for blank in blanks:
            value = str(args.get(blank.name, "?"))
            is_plain = not blank.form and blank.choices is None
            filled += (blank.before + value if is_plain else self._fill(blank, value)) + blank.after
        return filled

    def _fill(self, blank: _Blank, value: str) -> str:
        if blank.choices is not None:
            choices, gender = blank.choices.split("|"), self._templates.get(f"{value}.gender", "m")
            place = GENDERS.index(gender) % len(choices) if gender in GENDERS else 0
            return blank.before + choices[place]
        # What another pack's run names, such as its killer, has no word here.
        word = self._templates.get(value + blank.form, value.rpartition(".")[2].replace("_", " "))
        article, _, rest = word.partition(" ")
        merged = self._templates.get(f"contraction.{blank.before.strip()}_{article}")
        return f"{merged} {rest}" if merged else blank.before + word


def sentence(text: str) -> str:
    """The text with its first letter in upper case."""
    at = len(text) - len(text.lstrip("¡¿"))
    return text[:at] + text[at : at + 1].upper() + text[at + 1 :]
