"""Language files: nested TOML tables of templates, looked up by dotted key."""

import re
import tomllib
from collections.abc import Iterator, Mapping

_BLANK = re.compile(r"\{(\w+)(\.\w+)?\}")


def read_words(source: str) -> dict[str, str]:
    return dict(_flattened("", tomllib.loads(source)))


def _flattened(prefix: str, table: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(f"{prefix}{key}.", value)
        else:
            yield prefix + key, str(value)


class Words:
    """Fills templates. `{n}` is an argument; `{who.the}` is the word `<who>.the`.

    A key with `one` and `other` beneath it is chosen by the argument `count`. A missing word shows
    as its key, so that a gap is visible and harmless.
    """

    def __init__(self, templates: Mapping[str, str]) -> None:
        self._templates = templates

    def __contains__(self, key: str) -> bool:
        return key in self._templates or f"{key}.other" in self._templates

    def __call__(self, key: str, /, **args: int | str) -> str:
        template = self._templates.get(key)
        if template is None:
            form = "one" if args.get("count") == 1 else "other"
            template = self._templates.get(f"{key}.{form}", key)
        if "{" not in template:
            return template

        def fill(blank: re.Match[str]) -> str:
            value = str(args.get(blank[1], "?"))
            return self._templates.get(value + blank[2], value) if blank[2] else value

        return _BLANK.sub(fill, template)


def sentence(text: str) -> str:
    """The text with its first letter in upper case."""
    return text[:1].upper() + text[1:]
