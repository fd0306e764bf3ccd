"""Suits the words to the display: to a drawn map, and to a touch screen."""

import re
from collections.abc import Mapping

from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_shared.language.templates import overlaid

_GLYPH = re.compile(r" \([^\s0-9a-z]\)")


def words_for(
    style: DisplayStyle, own: Mapping[str, str], games: Mapping[str, str]
) -> dict[str, str]:
    """A game's words over the interface's. `drawn.<word>` and `touch.<word>` stand for a word.

    A game's plain word wins over the interface's `drawn` one, which may tell of another game's
    things. `touch` words tell only of the controls, so they always win.
    """
    if not style.graphical:
        return overlaid(own, games)
    words = overlaid(_with_variant(own, "drawn."), _with_variant(games, "drawn."))
    words = _with_variant(words, "touch.") if style.touch else words
    return words if style.glyphs else words | _without_glyphs(words)


def _without_glyphs(words: Mapping[str, str]) -> dict[str, str]:
    """Those that name a glyph in brackets. The help's are signs, which a drawn map has too."""
    naming = [key for key, text in words.items() if " (" in text and not key.startswith("help.")]
    return {key: _GLYPH.sub("", words[key]) for key in naming}


def _with_variant(words: Mapping[str, str], prefix: str) -> dict[str, str]:
    variant = {key.removeprefix(prefix): words[key] for key in words if key.startswith(prefix)}
    return overlaid(words, variant)
