"""The interface's own words. Those of a game come from its tower, in the catalogue."""

from pathlib import Path

from walkup_shared.words import read_words

DEFAULT_LANGUAGE = "en"
_FOLDER = Path(__file__).parent


def languages() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def load_words(language: str = DEFAULT_LANGUAGE) -> dict[str, str]:
    words: dict[str, str] = {}
    for name in dict.fromkeys([DEFAULT_LANGUAGE, language]):
        words |= read_words((_FOLDER / f"{name}.toml").read_text("utf-8-sig"))
    return words
