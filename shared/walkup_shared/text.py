"""Text from strangers, made safe to show and to compare."""

import unicodedata

# Controls, invisible formatting (which includes the bidi overrides), surrogates, private use and
# line breaks.
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Co", "Zl", "Zp"})


def printable(text: str) -> str:
    """The text without any character that could move a cursor or reorder a line."""
    if text.isprintable():
        return text
    return "".join(
        " " if letter.isspace() else "" if unicodedata.category(letter) in _UNSAFE else letter
        for letter in text
    )


def one_line(text: str) -> str:
    """Printable text with single spaces, in composed form."""
    return unicodedata.normalize("NFC", " ".join(printable(text).split()))


def folded(name: str) -> str:
    """The form in which names that differ only in case or Unicode form are equal."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", one_line(name)).casefold())
