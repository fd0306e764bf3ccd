import tomllib

from walkup_shared.language.templates import Words, flattened
from walkup_shared.safe_text import folded, one_line

say = Words(
    dict(
        flattened(
            tomllib.loads("""
    hit = "{who.the} takes {damage}"
    rounds = { one = "a round", other = "{count} rounds" }
    [kind.dog]
    the = "the dog"
    """)
        )
    )
)


def test_an_argument_can_name_another_word():
    assert say("hit", who="kind.dog", damage=3) == "the dog takes 3"


def test_the_count_chooses_the_form():
    assert [say("rounds", count=n) for n in (1, 2)] == ["a round", "2 rounds"]


def test_a_missing_word_shows_as_its_key():
    assert say("no.such.word") == "no.such.word"


def test_text_from_strangers_is_one_plain_line():
    assert one_line("a\x1b[31m\nb\u202e  c\x9b") == "a[31m b c"


def test_names_that_differ_in_case_or_form_fold_together():
    assert folded("ZOË") == folded("zoe\u0308") == folded("ｚoë")
