"""The kinds of step that upgrade a stored pack, as plain tables.

A step names a field by its path, such as `enemy.*.health`. `*` is every entry of a table or a
list, and `generator=caves` keeps only the records that have that value.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from typing import Any, TypeAlias

from msgspec import Struct

Table: TypeAlias = dict[str, Any]


class Added(Struct, frozen=True):
    """A new field. `value` is what older packs get: whatever keeps their runs as they were.

    If it holds records, `inner` has the paths of their fields, from the new one down.
    """

    path: str
    value: object
    inner: tuple[str, ...] = ()

    def __call__(self, pack: Table) -> None:
        for record, field in _places(pack, self.path):
            if field not in record:
                record[field] = deepcopy(self.value)


class Removed(Struct, frozen=True):
    path: str

    def __call__(self, pack: Table) -> None:
        for record, field in _places(pack, self.path):
            del record[field]


class Renamed(Struct, frozen=True):
    """A field that has a new `name` in the same record."""

    path: str
    name: str

    def __call__(self, pack: Table) -> None:
        for record, field in _places(pack, self.path):
            record[self.name] = record.pop(field)


class Converted(Struct, frozen=True):
    """A field whose type, range or meaning has changed. `convert` gets the old value."""

    path: str
    convert: Callable[[Any], object]

    def __call__(self, pack: Table) -> None:
        for record, field in _places(pack, self.path):
            record[field] = self.convert(record[field])


def _places(pack: Table, path: str) -> list[tuple[Table, str]]:
    *parents, field = path.split(".")
    return [(record, field) for record in _records(pack, parents)]


def _records(value: Any, path: Sequence[str]) -> Iterator[Table]:
    if value is None:
        return
    if not path:
        yield value
        return
    key, _, wanted = path[0].partition("=")
    if key == "*":
        for entry in value.values() if isinstance(value, dict) else value:
            yield from _records(entry, path[1:])
    elif not wanted:
        yield from _records(value[key], path[1:])
    elif value[key] == wanted:
        yield from _records(value, path[1:])
