"""A stored pack gets words for the messages that were added after it."""

import pytest
from msgspec.structs import replace

from walkup_server.content.loader import built_in
from walkup_server.content.stored.later_words import with_later_words


def without(pack, prefix):
    words = {
        language: {key: text for key, text in own.items() if not key.startswith(prefix)}
        for language, own in pack.words.items()
    }
    assert words != pack.words
    return replace(pack, words=words)


@pytest.mark.parametrize("name", ["tower", "undercroft"])
def test_a_built_in_game_says_it_in_its_own_words_in_each_language(name):
    assert with_later_words(without(built_in(name), "note.you_")).words == built_in(name).words


def test_a_pack_from_a_folder_gets_the_common_words_and_no_other_games():
    old = without(replace(built_in(), id="courier"), ("note.you_", "kind.dog."))
    assert with_later_words(old).words == without(built_in(), "kind.dog.").words


def test_what_a_pack_says_itself_stays_and_gets_no_translation_of_something_else():
    key = next(one for one in built_in().words["es"] if one.startswith("note.you_"))
    old = without(built_in(), key)
    old.words["en"][key] = "In other words."
    words = with_later_words(old).words
    assert (words["en"][key], key in words["es"]) == ("In other words.", False)


def test_a_name_does_not_take_the_gender_of_todays_name():
    key = next(one for one in built_in().words["es"] if one.endswith(".gender"))
    assert key not in with_later_words(without(built_in(), key)).words["es"]


def test_lines_that_the_rules_deal_out_are_not_added():
    old = without(built_in(), "note.flavour.chatter.")
    assert with_later_words(old).fragments == old.fragments != built_in().fragments
