"""Today's words for whatever the rules have learnt to say since a pack was stored."""

from collections.abc import Mapping
from functools import cache

from msgspec.structs import replace

from walkup_server.content.loader import built_in
from walkup_server.content.locations import BUILT_IN, COMMON
from walkup_server.content.schema.pack import Pack
from walkup_shared.language.templates import ENGLISH, flattened, stem
from walkup_shared.toml_files import read_table


def with_later_words(pack: Pack) -> Pack:
    """The pack, with each word that it lacks taken from today's edition of it.

    A pack from a folder takes them from the common words. What a pack words itself stays, in every
    language. Numbered lines are never added, since the rules count them to deal them out.
    """
    today = built_in(pack.id).words if pack.id in BUILT_IN else _common_words()
    known = set(map(stem, pack.words[ENGLISH]))
    # English has no genders. One belongs with the name that it was written for.
    known |= {key.removesuffix("name") + "gender" for key in known if key.endswith(".name")}
    words = {
        language: _lacking(today.get(language, {}), known) | own
        for language, own in pack.words.items()
    }
    return replace(pack, words=words)


def _lacking(words: Mapping[str, str], known: set[str]) -> dict[str, str]:
    return {
        key: text
        for key, text in words.items()
        if stem(key) not in known and not any(map(str.isdigit, key.split(".")))
    }


@cache
def _common_words() -> dict[str, dict[str, str]]:
    return {path.stem: dict(flattened(read_table(path))) for path in COMMON.glob("[!._]*.toml")}
