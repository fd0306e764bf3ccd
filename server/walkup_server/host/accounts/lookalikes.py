"""What a name looks like, by the confusable characters of Unicode's UTS #39."""

import json
import unicodedata
from functools import cache
from importlib.resources import files

from walkup_shared.safe_text import folded, visible


def looks(name: str) -> set[str]:
    """A name's skeletons. Two names that share one can be mistaken for each other.

    There are several because case makes no other name, and yet `I` looks like `l` and `i` does not.
    """
    shown, table = visible(name), _prototypes()
    with_i = "".join("i" if one.isupper() and table.get(ord(one)) == "l" else one for one in shown)
    spellings = (_skeleton(shown), _skeleton(with_i), name)
    return {_skeleton(folded(one)).casefold() for one in spellings}


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """For each confusable character, the text that stands for all that look like it.

    The library lists each pair both ways, so a prototype is the one that lists all the rest. Of
    two that list only each other, it is the longer, or else the earlier.
    """
    data = json.loads((files("confusable_homoglyphs") / "confusables.json").read_bytes())
    # Right-to-left characters come between marks of direction.
    twins = {
        text.strip("\u200e"): [one["c"].strip("\u200e") for one in others]
        for text, others in data.items()
    }
    return {
        ord(text): min(text, other, key=lambda one: (-len(twins[one]), -len(one), one))
        for text, (other, *more) in twins.items()
        if len(text) == 1 and not more
    }
