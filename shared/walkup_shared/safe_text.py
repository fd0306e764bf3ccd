"""Text from strangers, made safe to show and to compare."""

import re
import unicodedata

# Controls, invisible formatting (which includes the bidi overrides), surrogates, private use and
# line breaks.
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Co", "Zl", "Zp"})
# Letters and marks that draw nothing: joiners, Hangul fillers, blank braille, variation selectors.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def printable(text: str) -> str:
    """The text without any character that could move a cursor or reorder a line."""
    if text.isprintable():
        return text
    return "".join(
        " " if letter.isspace() else "" if unicodedata.category(letter) in _UNSAFE else letter
        for letter in text
    )


def printable_lines(text: str) -> str:
    """Like `printable`, for a text of several lines."""
    return "\n".join(map(printable, text.split("\n")))


def one_line(text: str) -> str:
    """Printable text with single spaces, in composed form."""
    return unicodedata.normalize("NFC", " ".join(printable(text).split()))


def visible(text: str) -> str:
    """Printable text without the characters that draw nothing."""
    return _INVISIBLE.sub("", printable(text))


def folded(name: str) -> str:
    """The form in which names that differ only in case or Unicode form are equal."""
    plain = unicodedata.normalize("NFKC", visible(name))
    return one_line(unicodedata.normalize("NFKC", plain.casefold()))
