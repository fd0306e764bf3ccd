"""The words for a drawn map and for a touch screen."""

import pytest

from tests.support.packs import HEAD, written
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.state.wording import words_for
from walkup_client.words import load_words
from walkup_server.content.loader import built_in
from walkup_server.content.locations import BUILT_IN
from walkup_server.content.reader import load

DRAWN, TOUCH = DisplayStyle(graphical=True), DisplayStyle(graphical=True, touch=True)
OWN = {"a": "keys", "drawn.a": "mouse", "touch.a": "finger", "tip": "Free a hostage (&)."}


def test_each_display_gets_its_own_variant():
    styles = DisplayStyle(), DRAWN, TOUCH
    assert [words_for(one, OWN, {})["a"] for one in styles] == ["keys", "mouse", "finger"]


def test_a_games_word_wins_except_over_a_word_about_touch():
    assert [words_for(one, OWN, {"a": "its"})["a"] for one in (DRAWN, TOUCH)] == ["its", "finger"]


def test_a_glyph_is_named_only_where_glyphs_are_shown():
    assert words_for(DRAWN, OWN, {})["tip"] == "Free a hostage."
    assert words_for(DRAWN._replace(glyphs=True), OWN, {})["tip"] == "Free a hostage (&)."


def test_a_pack_that_replaces_a_word_does_not_inherit_its_variants(tmp_path):
    files = {"pack.toml": HEAD, "words/en.toml": '[lesson.moving]\nabout = "Hop."'}
    words = load(written(tmp_path, files)).words["en"]
    assert words_for(TOUCH, load_words(), words)["lesson.moving.about"] == "Hop."


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_variant_stands_for_a_word(game):
    words = {**load_words(), **built_in(game).words["en"]}
    variants = [key for key in words if key.startswith(("drawn.", "touch."))]
    assert [key for key in variants if key.partition(".")[2] not in words] == []
