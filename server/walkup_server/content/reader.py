"""Turns a pack's folder into a `Pack`, or into a list of all that is wrong with it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from difflib import get_close_matches
from itertools import chain
from pathlib import Path

import msgspec
from msgspec.structs import replace

from walkup_protocol.limits import Limits
from walkup_server.content import inheritance
from walkup_server.content.checks import (
    course,
    drawings,
    idle_triggers,
    references,
    soundness,
    unreachable,
    unworkable,
    words,
)
from walkup_server.content.folder import PackFolder
from walkup_server.content.locations import BUILT_IN, DEFAULT_PACK, PACKS
from walkup_server.content.schema.pack import Pack
from walkup_shared.errors import UserError
from walkup_shared.language.templates import ENGLISH
from walkup_shared.safe_text import printable
from walkup_shared.validation import Fault, Table, did_you_mean, normalised_key, validate

_MOST_TOLD = 60


def read_folder(folder: Path) -> PackFolder:
    return PackFolder(folder, _parent)


def unchecked(folder: Path) -> Table:
    """What a `Pack` is made from, for a folder that is known to be sound."""
    return _whole(read_folder(folder))


def size_of(folder: Path) -> int:
    files = (one for one in folder.rglob("*") if one.suffix.lower() in (".toml", ".txt"))
    return sum(one.stat().st_size for one in files if one.is_file())


def load(folder: Path, most_bytes: int = Limits().pack_bytes) -> Pack:
    if not any(one.suffix.lower() == ".toml" for one in folder.iterdir()):
        raise UserError(f"{folder} is not a pack: it holds no TOML file.\nSee docs/packs.md.")
    if (size := size_of(folder)) > most_bytes:
        raise UserError(f"The pack in {folder} is {size:,} bytes.\nThe limit is {most_bytes:,}.")
    source = read_folder(folder)
    pack = None if source.unreadable else _fitted(source, [])
    faults = list(dict.fromkeys(chain(source.faults, _faults(pack, source) if pack else ())))
    if pack and not faults:
        return pack
    raise refusal(folder, faults, source)


def refusal(folder: Path, faults: Iterable[Fault], source: PackFolder | None = None) -> UserError:
    """Each fault, after the file that holds it."""
    source = source or read_folder(folder)
    told = source.unreadable + [
        f"{source.file_of(one.where)}: {one}{_near_miss(one, source.tables)}" for one in faults
    ]
    if len(told) > _MOST_TOLD:
        told[_MOST_TOLD:] = [f"And {len(told) - _MOST_TOLD} more."]
    lines = [f"The pack in {folder} has faults:", *told]
    return UserError("\n".join(map(printable, lines)))


def warnings(folder: Path, pack: Pack) -> list[str]:
    """What a sound pack holds in vain, each after its file. It may leave out what it inherits."""
    source = read_folder(folder)
    unused = [one for one in unreachable.warnings(pack) if source.is_own(one.where)]
    dropped: list[Fault] = []
    _fitted(source, dropped)
    found = dict.fromkeys(
        [*dropped, *unworkable.warnings(pack), *idle_triggers.warnings(pack), *unused]
    )
    return [printable(f"{source.file_of(one.where)}: {one}") for one in found]


def _near_miss(fault: Fault, tables: Table) -> str:
    """Another likely cure, when a table is missing, or an entry lacks keys or cannot be removed."""
    if fault.cause == "is missing" and len(fault.where) == 1:
        return f' Or inherit it: under [pack], write extends = "{DEFAULT_PACK}".'
    depth = {"is missing": len(fault.where) - 1, "cannot be false": len(fault.where)}
    path, table = fault.where[: depth.get(fault.cause, 0)], tables
    for key in path[:-1]:
        table = inner if isinstance(inner := table.get(key), dict) else {}
    close = get_close_matches(path[-1], table.keys() - {path[-1]}, n=1) if path[1:] else []
    return f" Or did you mean `{close[0]}`?" if close else ""


def _parent(name: str, child: Path) -> Path:
    """The folder of the pack that `child` extends: a built-in one, or one beside it."""
    if normalised_key(name) in BUILT_IN:
        return PACKS / normalised_key(name)
    beside = [one for one in child.parent.iterdir() if one.is_dir() and not one.is_symlink()]
    for folder in [one for one in beside if normalised_key(one.name) == normalised_key(name)][:1]:
        return folder
    raise UserError(
        f"`pack.extends` names {name!r}. {did_you_mean(normalised_key(name), BUILT_IN)}"
    )


def _whole(source: PackFolder) -> Table:
    """The table that a `Pack` is made from. A mode that is `like` another is filled from it."""
    modes = source.tables.get("mode", {})
    for name, mode in modes.items() if isinstance(modes, dict) else ():
        if isinstance(mode, dict) and (model := str(mode.pop("like", ""))):
            if isinstance(modes.get(model), dict):
                keys = modes[model].keys() - {"like", *mode}
                mode |= {key: deepcopy(modes[model][key]) for key in keys}
                source.inherit_keys(("mode", name), ("mode", model), keys)
            else:
                source.faults.append(
                    Fault(("mode", name, "like"), f"names {model!r}", did_you_mean(model, modes))
                )
    source.words[ENGLISH]["game.id"] = name = normalised_key(source.folder.name)
    return source.tables | {"id": name, "words": source.words}


def _fitted(source: PackFolder, dropped: list[Fault]) -> Pack | None:
    """The pack without whatever has a fault, so that the rest can still be checked.

    What it inherits and cannot use is no fault. That goes too, and is added to `dropped`.
    """
    _whole(source)
    inheritance.give_way_to_changes(source)
    while True:
        faults: list[Fault] = []
        inheritance.drop_unfilled_marks(source)
        pack = _converted(source, faults)
        if [one for one in faults if inheritance.drop_idle_removal(source, one)]:
            continue
        gone = (_drop_uses(pack, source) or _drop_unfit(pack, source)) if pack else []
        if not gone:
            source.faults += faults
            return pack
        dropped += gone


def _drop_uses(pack: Pack, source: PackFolder) -> list[Fault]:
    """Inherited entries stop naming what has gone, and what is now something else."""
    lost = [
        (entry, name, source.is_own)
        for entry, name, _ in references.undefined(pack, _left_out(pack, source))
    ]
    lost += [
        (entry, name, source.is_within_change)
        for table, name in sorted(source.displaced)
        for entry in references.users(pack, table, name)
    ]
    return [
        Fault(entry, f"loses what needs {name!r}", "This pack leaves that out.")
        for entry, name, is_own in lost
        if inheritance.drop_inherited_use(source, entry, name, is_own)
    ]


def _drop_unfit(pack: Pack, source: PackFolder) -> list[Fault]:
    """A drawing goes last and alone, since that renumbers the others."""
    if not source.parent:
        return []
    faults = [*_table_faults(pack, source), *course.unfilled_vaults(pack)]
    gone: list[Fault] = []
    for fault in sorted(faults, key=_is_of_a_drawing):
        if not (gone and _is_of_a_drawing(fault)) and inheritance.drop_unfit(source, fault):
            gone.append(fault._replace(cure="This pack goes without it."))
    return gone


def _is_of_a_drawing(fault: Fault) -> bool:
    return fault.where[2:4] == ("plan", "drawing") and len(fault.where) > 4


def _converted(source: PackFolder, faults: list[Fault]) -> Pack | None:
    whole = _whole(source)
    with suppress(msgspec.ValidationError):
        return msgspec.convert(whole, Pack)
    pack = validate(Pack, whole | {"words": {}}, faults)
    return replace(pack, words=source.words) if pack else None


def _left_out(pack: Pack, source: PackFolder) -> set[str]:
    """The entries that have a fault of their own. Naming one is no second fault."""
    return {
        name
        for table, entries in source.tables.items()
        if table != "rules" and isinstance(entries, dict)
        for name in entries
        if name not in getattr(pack, table, entries)
    }


def _faults(pack: Pack, source: PackFolder) -> Iterator[Fault]:
    """The faults that types cannot show."""
    yield from _table_faults(pack, source)
    yield from words.faults(pack)


def _table_faults(pack: Pack, source: PackFolder) -> Iterator[Fault]:
    left_out = _left_out(pack, source)
    yield from references.faults(pack, left_out)
    yield from soundness.faults(pack)
    yield from drawings.faults(pack, left_out)
    yield from course.faults(pack)
