"""Names the score tables that rank apart from their mode, for clients that know only modes."""

from msgspec.structs import replace

from walkup_protocol.catalogue import Catalogue
from walkup_protocol.listings import table_suffix
from walkup_shared.language.phrases import Phrase


def with_table_words(catalogue: Catalogue, language: str) -> Catalogue:
    language, names = language if language in catalogue.languages else "", dict[str, Phrase]()
    for mode in [one for one in catalogue.modes if one not in catalogue.practice_modes]:
        name = catalogue.words.get(f"mode.{mode}.name", mode)
        names[mode + table_suffix(old_rules=True)] = Phrase("table.old_rules", mode=name)
        levels = () if mode in catalogue.daily_modes else catalogue.overtime.get(mode, ())
        for level in range(1, len(levels) + 1):
            names[mode + table_suffix(level)] = Phrase("table.overtime", mode=name, level=level)
    words = {f"mode.{key}.name": one.in_language(language) for key, one in names.items()}
    return replace(catalogue, words=words | catalogue.words)
