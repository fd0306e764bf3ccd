"""The interface's own words. Those of a game come from its tower, in the catalogue."""

from collections.abc import Mapping
from functools import lru_cache, partial
from pathlib import Path

from walkup_shared.language.templates import ENGLISH, flattened, overlaid
from walkup_shared.parsed_cache import parsed_once
from walkup_shared.toml_files import read_table

_FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.stem for path in _FOLDER.glob("[!._]*.toml")))


@lru_cache(maxsize=8)
def load_words(language: str = ENGLISH) -> Mapping[str, str]:
    """English stands in for whatever is missing."""
    if language not in LANGUAGES:
        return load_words()
    own = parsed_once(_FOLDER, language, partial(_read, language), dict[str, str])
    return own if language == ENGLISH else overlaid(load_words(), own)


def _read(language: str) -> dict[str, str]:
    return dict(flattened(read_table(_FOLDER / f"{language}.toml")))
