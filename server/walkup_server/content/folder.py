"""A pack's folder as plain tables: tidied, added up, and laid over the pack that it extends."""

import re
from collections.abc import Callable, Collection, Container, Iterator
from pathlib import Path
from typing import Any

from walkup_server.content.locations import COMMON
from walkup_server.content.schema.base import KINDS, ContentRecord
from walkup_server.content.schema.items import Kit
from walkup_shared.errors import UserError
from walkup_shared.language.templates import ENGLISH, flattened, overlaid, stem
from walkup_shared.toml_files import read_table, read_text
from walkup_shared.validation import (
    Fault,
    Table,
    Where,
    did_you_mean,
    key_or_glyph,
    normalised_key,
    spellings,
    validate,
)

FLAVOUR = "flavour"
DEALT_TABLES = ("tower_rule", "prize", "lieutenant", "finale", "favour")
"""What a mode deals to a run."""
_DRAWINGS, _GLYPHS = ("drawing", "motifs"), ("glyph", "plain")
_NUMBER = re.compile(r"[-+]?[\d.]+")
_LANGUAGE = re.compile("[a-z]{2,3}")
_DEEPEST = 12
_VARIANTS = ("", "drawn.", "touch.")
"""A word, and what stands for it on a drawn map and on a touch screen."""
# The groups of words that belong to the entries of each table, where that is not its own name.
_WORDED = {**dict.fromkeys(KINDS, "kind"), "ending": "epilogue"}
_FLAVOUR_WORDS = ("note.flavour.", "first.", "last.", "firm.", "trade.")


class Header(ContentRecord, frozen=True):
    """The `[pack]` table."""

    extends: str = ""
    """A built-in pack, or a folder beside this one."""
    takes: tuple[str, ...] | None = None
    """The tables that are inherited, if not all. `flavour` is the numbered lines."""
    recent: tuple[str, ...] = ()
    """Ids that are newer than some of the packs which extend this one. Where such a pack has
    an entry with one of them, and names it, that entry is its own and inherits nothing. A
    character of a zone's legend is listed after the zone and a dot."""


class PackFolder:
    """A pack's tables and words before they are validated, and the file that each key came from.

    `find` gives the folder of the pack that one in some folder extends.
    """

    def __init__(
        self, folder: Path, find: Callable[[str, Path], Path], children: tuple[Path, ...] = ()
    ) -> None:
        self.folder = folder.resolve()
        self.lineage = [self.folder]
        """The folders of the packs that it extends, the furthest first, and then its own."""
        self.tables: Table = {}
        self.words: dict[str, dict[str, str]] = {}
        self.faults: list[Fault] = []
        self.unreadable: list[str] = []
        self._files: dict[Where, Path] = {}
        self._maps: dict[Where, Path] = {}
        for path in self._toml_in(self.folder):
            table = self._read(path)
            if _LANGUAGE.fullmatch(path.stem.lower()) and table.keys() & {"kind", "game"}:
                self.unreadable.append(f"{path} holds words. Move it into the folder `words`.")
            self._add(self.tables, self._tidied(table, path, ()), path, ())
        self._files |= self._maps
        header = validate(Header, self.tables.pop("pack", {}), self.faults, ("pack",))
        self.parent = header.extends if header else ""
        self.recent = set(header.recent if header else ())
        self.displaced: set[tuple[str, str]] = set()
        """The table and id of each inherited entry that has given way to one with the same id."""
        self._changed = set(self._files) if self.parent else set()
        own = self._read_words(self._words_folder())
        if header and header.extends:
            self._inherit(header, find, children, own.get("en", {}))
        else:
            self.words = self._read_words(COMMON, checked=False)
        self._add_words(own)

    def file_of(self, where: Where) -> Path:
        """Where a key was written, or else the nearest thing that holds it."""
        fallback = self.folder / "words" / "en.toml" if where[:1] == ("words",) else self.folder
        return self._files.get(self._written(where), fallback)

    def is_own(self, where: Where) -> bool:
        """Whether a key was written in this pack, and not inherited."""
        return self.file_of(where).is_relative_to(self.folder)

    def is_changed(self, where: Where) -> bool:
        """Whether this very key was set or removed by a pack that extends another."""
        return where in self._changed

    def is_within_change(self, where: Where) -> bool:
        """As `is_changed`, of a key or else the nearest thing that holds it."""
        return self._written(where) in self._changed

    def inherit_keys(self, where: Where, model: Where, keys: Container[str]) -> None:
        """Count some of a table's keys, and all beneath them, as written where a model's were."""
        for place, path in list(self._files.items()):
            if place[: len(model)] == model != place and place[len(model)] in keys:
                self._files[copy := where + place[len(model) :]] = path
                self._changed |= {copy} if place in self._changed else set()

    def _written(self, where: Where) -> Where:
        places = (where[:length] for length in range(len(where), 0, -1))
        return next((place for place in places if place in self._files), ())

    def _toml_in(self, folder: Path) -> Iterator[Path]:
        found = sorted(folder.iterdir()) if folder.is_dir() else []
        return (one for one in found if one.suffix.lower() == ".toml" and one.name[0] not in "._")

    def _words_folder(self) -> Path:
        named = (one for one in sorted(self.folder.iterdir()) if one.name.lower() == "words")
        return next(named, self.folder / "words")

    def _is_inside(self, path: Path) -> bool:
        return path.is_file() and path.resolve().is_relative_to(self.folder)

    def _read(self, path: Path, *, checked: bool = True) -> Table:
        try:
            if checked and not self._is_inside(path):
                raise UserError(
                    f"{path} is not a file inside the pack.\nPut the file itself there."
                )
            return read_table(path)
        except OSError as error:
            self.unreadable.append(f"Cannot read {path}: {error.strerror}.")
        except UserError as error:
            self.unreadable.append(str(error).replace("\n", " "))
        return {}

    def _tidied(self, value: Any, path: Path, where: Where) -> Any:
        """Spells keys and names one way, so that files and packs can be added up by key."""
        if isinstance(value, list):
            return [self._tidied(one, path, where) for one in value]
        if isinstance(value, str):
            return _tidied_text(value, where[-1])
        if not isinstance(value, dict) or len(where) > _DEEPEST:
            return value
        name_of = key_or_glyph if where and where[-1].endswith("legend") else normalised_key
        table, faults = {}, list[Fault]()
        for key, typed in spellings(value, name_of, faults, where).items():
            if key.isprintable():
                table[key] = value[typed]
            else:
                faults.append(Fault((*where, key), "holds a control character", "Remove it."))
        if "map" in table and where[:1] in (("zone",), ("vault",)):
            if "drawing" in table:
                faults.append(Fault((*where, "drawing"), "is also given by `map`", "Keep one."))
            table["drawing"] = self._map(str(table.pop("map")), path, where)
        for fault in faults:
            self._fault(path, *fault)
        return {key: self._tidied(item, path, (*where, key)) for key, item in table.items()}

    def _map(self, name: str, path: Path, where: Where) -> str:
        try:
            if self._is_inside(found := self.folder / name.strip().replace("\\", "/")):
                drawing, self._maps[*where, "drawing"] = read_text(found), found
                return drawing
        except (OSError, ValueError, UserError):
            pass
        cure = "Give a text file's path from the pack's folder, such as maps/cellar.txt."
        self._fault(path, (*where, "map"), f"names {name!r}, which the pack does not hold", cure)
        return "."

    def _fault(self, path: Path, where: Where, cause: str, cure: str) -> None:
        self._files[where] = path
        self.faults.append(Fault(where, cause, cure))

    def _add(self, into: Table, table: Table, path: Path, where: Where) -> None:
        for key, value in table.items():
            place = (*where, key)
            if isinstance(value, dict) and isinstance(into.setdefault(key, {}), dict):
                self._files.setdefault(place, path)
                self._add(into[key], value, path, place)
            elif key in into:
                self._fault(path, place, f"is also set in {self.file_of(place).name}", "Keep one.")
            else:
                into[key], self._files[place] = value, path

    def _read_words(self, folder: Path, *, checked: bool = True) -> dict[str, dict[str, str]]:
        languages: dict[str, dict[str, str]] = {}
        for path in self._toml_in(folder):
            language = path.name.partition(".")[0].lower()
            if not _LANGUAGE.fullmatch(language):
                cure = "Name it by a code of two or three letters, such as fr.toml."
                self.unreadable.append(f"{path} is not named for a language. {cure}")
            words = languages.setdefault(language, {})
            for typed, text in flattened(self._read(path, checked=checked)):
                key = typed if typed == "key. " else normalised_key(typed)
                if key in words:
                    self._fault(path, ("words", language, key), "is set twice", "Keep one.")
                words[key], self._files["words", language, key] = text, path
        return languages

    def _add_words(self, own: dict[str, dict[str, str]]) -> None:
        """Lays a pack's words over those inherited. Replaced English loses its translations."""
        english = own.setdefault(ENGLISH, {})
        for key in [key for key in english if key.startswith("kind.") and key.endswith(".name")]:
            kind, name = key.removesuffix("name"), english[key]
            english.setdefault(f"{kind}a", f"{'an' if name[:1] in 'aeiou' else 'a'} {name}")
            english.setdefault(f"{kind}the", f"the {name}")
        replaced = {variant + stem(key) for key in english for variant in _VARIANTS}
        for language in {**self.words, **own}:
            older = self.words.get(language, {}).items()
            kept = {key: text for key, text in older if stem(key) not in replaced}
            self.words[language] = overlaid(kept, own.get(language, {}))

    def _inherit(
        self,
        header: Header,
        find: Callable[[str, Path], Path],
        children: tuple[Path, ...],
        named: Collection[str],
    ) -> None:
        try:
            folder = find(header.extends, self.folder).resolve()
            if folder in (self.folder, *children):
                raise UserError("These packs extend one another in a circle.")
        except UserError as error:
            self.unreadable.append(f"{self.file_of(('pack', 'extends'))}: {error}")
            return
        parent = PackFolder(folder, find, (self.folder, *children))
        self.lineage = [*parent.lineage, self.folder]
        self._make_way(parent, named)
        self.recent |= parent.recent
        self.displaced |= parent.displaced
        self._changed |= parent._changed
        known = [*parent.tables, FLAVOUR]
        takes = known if header.takes is None else list(header.takes)
        # Modes deal from these tables, which came later than packs that take them.
        takes += [one for one in ("deck", *DEALT_TABLES) if "mode" in takes and one in known]
        for name in [name for name in takes if name not in known]:
            self.faults.append(
                Fault(("pack", "takes"), f"names {name!r}", did_you_mean(name, known))
            )
        left = {
            f"{_WORDED.get(table, table)}.{entry}"
            for table, entries in parent.tables.items()
            if table not in takes and isinstance(entries, dict)
            for entry in entries
        }
        unwanted = () if FLAVOUR in takes else _FLAVOUR_WORDS
        self.words = {
            language: {
                key: text
                for key, text in words.items()
                if key.rpartition(".")[0] not in left and not key.startswith(unwanted)
            }
            for language, words in parent.words.items()
        }
        taken = {name: table for name, table in parent.tables.items() if name in takes}
        own = _with_one_default_kit(taken, self.tables)
        self.tables, self._files = merged(taken, own), parent._files | self._files
        self.faults += parent.faults
        self.unreadable += parent.unreadable

    def _make_way(self, parent: "PackFolder", named: Collection[str]) -> None:
        """Take out of a parent whatever is recent, and has an id that this pack uses as its own."""
        for table, entries in self.tables.items():
            group = _WORDED.get(table, table)
            for name in parent.recent.intersection(entries if isinstance(entries, dict) else ()):
                if f"{group}.{name}.{'about' if table == 'event' else 'name'}" in named:
                    parent._forget(group, name)
        for zone, _, glyph in (one.partition(".") for one in parent.recent):
            plan = table_at(self.tables, "zone", zone, "plan")
            own = table_at(self.tables, "legend") | table_at(plan, "legend")
            if "drawing" in plan and glyph in own:
                table_at(parent.tables, "zone", zone, "plan", "legend").pop(glyph, None)

    def _forget(self, group: str, name: str) -> None:
        """Remove an entry from each table that shares a group of words, and its words."""
        for table in [one for one in self.tables if _WORDED.get(one, one) == group]:
            if self.tables[table].pop(name, None) is not None:
                self.displaced.add((table, name))
        for words in self.words.values():
            for key in [key for key in words if key.startswith(f"{group}.{name}.")]:
                del words[key]


def _with_one_default_kit(inherited: Table, own: Table) -> Table:
    """A pack's tables, with a change to the first kit made to the player too, and the reverse.

    Whoever chooses no kit starts with the player's gear, which is offered as the first kit.
    """
    whole = merged(inherited, own)
    kit, player = next(iter(table_at(whole, "kit")), ""), table_at(whole, "rules").get("player")
    if not (
        isinstance(player, str)
        and table_at(whole, "player", player)
        and table_at(whole, "kit", kit)
    ):
        return own
    of_kit, of_player = table_at(own, "kit", kit), table_at(own, "player", player)
    for table, name, given, other in (
        ("player", player, of_kit, of_player),
        ("kit", kit, of_player, of_kit),
    ):
        if gear := {key: given[key] for key in Kit.__struct_fields__ if key in given}:
            own = own | {table: table_at(own, table) | {name: gear | other}}
    return own


def table_at(table: Table, *keys: str) -> Table:
    """The table under some keys, or an empty one if something else is there."""
    for key in keys:
        table = inner if isinstance(inner := table.get(key), dict) else {}
    return table


def _tidied_text(text: str, key: str) -> str:
    """A name in its one spelling. Drawings, glyphs, numbers and folders' names keep theirs."""
    if key in _DRAWINGS:
        return "\n".join(row.rstrip() for row in text.split("\n")).strip("\n")
    if key in _GLYPHS or _NUMBER.fullmatch(text.strip()):
        return text
    return text.strip() if key == "extends" else normalised_key(text)


def merged(base: Table, over: Table) -> Table:
    """One table laid over another: tables add up, `false` removes, and all else replaces."""
    table = dict(base)
    for key, value in over.items():
        old = table.get(key)
        if isinstance(value, dict) and isinstance(old, dict):
            other_sort = value.get("generator", old.get("generator")) != old.get("generator")
            table[key] = value if other_sort else merged(old, value)
        elif value is False and key in table and not isinstance(old, bool):
            del table[key]
        else:
            table[key] = value
    return table
