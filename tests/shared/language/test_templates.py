import tomllib

from walkup_shared.language.templates import Words, flattened, language_of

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


def test_windows_names_a_locale_in_words():
    names = ["Spanish_Mexico.1252", "English_United States.1252", "French_France", "POSIX"]
    assert [language_of(name) for name in names] == ["es", "en", "fr", "en"]
