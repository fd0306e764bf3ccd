"""The words for listed runs, which may be of other games than the one at hand."""

from collections.abc import Mapping

from walkup_protocol.listings import LISTING_WORDS
from walkup_shared.language.templates import overlaid

_TITLE = "game.title"


def listed_words(interface: Mapping[str, str], games: Mapping[str, str]) -> dict[str, str]:
    """Each game's words over the interface's, so that none borrows from the game at hand."""
    prefixes = [key.removesuffix(_TITLE) for key in games if key.endswith(f".{_TITLE}")]
    plain = {key: text for key, text in interface.items() if key.startswith(LISTING_WORDS)}
    return overlaid({one + key: text for one in prefixes for key, text in plain.items()}, games)
