"""A pack's words are whole, and safe to show."""

import pytest

from tests.support.packs import faults


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("words/fr", 'hint.help = "aide {oops"', "starts no blank"),
        ("words/fr", 'kind.dog.gender = "feminine"', "Choose from: f, fp, m, mp"),
        ("words/french", "", "such as fr.toml"),
        ("fr", 'kind.dog.name = "chien"', "Move it into"),
    ],
)
def test_a_broken_translation_is_refused(tmp_path, name, text, told):
    assert told in faults(tmp_path, **{name: text})


def test_a_control_character_in_a_word_is_refused_and_not_echoed(tmp_path):
    told = faults(tmp_path, **{"words/fr": '"x\\u001b[2J" = "\\u001b[2J"'})
    assert ("control character" in told, "\x1b" in told) == (True, False)
