"""The Spanish of the built-in packs besides the tower, against their own English."""

import pytest

from walkup_server.content.locations import BUILT_IN, DEFAULT_PACK, folder_of
from walkup_shared.language.templates import BLANK, GENDERS, flattened, stem
from walkup_shared.toml_files import read_table

pytestmark = pytest.mark.parametrize("pack", [one for one in BUILT_IN if one != DEFAULT_PACK])


def own_words(pack, language):
    """From the pack's own files, so that nothing inherited can fill a gap."""
    paths = (folder_of(pack) / "words").glob(f"{language}.*")
    words = {key: text for path in paths for key, text in flattened(read_table(path))}
    assert words
    return {key: text for key, text in words.items() if not key.startswith("art.")}


def blanks(template):
    return {blank[2] for blank in BLANK.finditer(template)}


def test_spanish_has_every_word(pack):
    english, spanish = own_words(pack, "en"), own_words(pack, "es")
    assert set(map(stem, english)) - set(map(stem, spanish)) == set()


def test_spanish_has_the_same_blanks(pack):
    english = own_words(pack, "en")
    for key, text in own_words(pack, "es").items():
        if (model := english.get(key, english.get(stem(key)))) is not None:
            assert blanks(text) == blanks(model), key
            assert bool(text) == bool(model), key


def test_every_thing_has_its_gender_and_articles(pack):
    """English derives `a` and `the` from the name, and those would show through."""
    spanish = own_words(pack, "es")
    for key in spanish:
        subject, _, form = key.rpartition(".")
        if form == "name" and key.startswith(("kind.", "terrain.")):
            assert spanish.get(f"{subject}.gender") in GENDERS, subject
        if form == "name" and key.startswith("kind."):
            assert {f"{subject}.a", f"{subject}.the"} <= spanish.keys(), subject
