"""Lists all that a snapshot's meaning depends on: fields, types, defaults and enums' values."""

from collections.abc import Iterator
from enum import Enum

import msgspec
from msgspec import inspect

from tools.rules_pins.pins import FOLDER

FILE = FOLDER / "snapshot_fields.txt"


def listing(root: type, version: int) -> str:
    """A line for each field, by its path. Class names are left out, since they are not stored."""
    lines = _lines(inspect.type_info(root), "", {})
    return "".join(f"{line}\n" for line in (f"version {version}", *lines))


def _lines(kind: inspect.Type, path: str, listed: dict[type, str]) -> Iterator[str]:
    if isinstance(kind, inspect.StructType):
        yield from _struct_lines(kind, path, listed)
    elif isinstance(kind, inspect.UnionType):
        for option in kind.types:
            yield from _lines(option, path, listed)
    elif isinstance(kind, inspect.CollectionType):
        yield from _lines(kind.item_type, f"{path}[]", listed)
    elif isinstance(kind, inspect.TupleType):
        for place, item in enumerate(kind.item_types):
            yield from _lines(item, f"{path}[{place}]", listed)
    elif isinstance(kind, inspect.DictType):
        yield from _lines(kind.key_type, f"{path}{{key}}", listed)
        yield from _lines(kind.value_type, f"{path}{{}}", listed)
    elif isinstance(kind, inspect.EnumType):
        yield f"{path}: one of {sorted(member.value for member in kind.cls)}"
    elif isinstance(kind, inspect.LiteralType):
        yield f"{path}: one of {sorted(kind.values, key=str)}"
    else:
        yield f"{path}: {type(kind).__name__.removesuffix('Type').lower()}"


def _struct_lines(kind: inspect.StructType, path: str, listed: dict[type, str]) -> Iterator[str]:
    if kind.tag:
        path += f"<{kind.tag}>"
    if kind.cls in listed:
        yield f"{path}: as {listed[kind.cls]}"
        return
    listed[kind.cls] = path
    if not kind.fields:
        yield f"{path}: no fields"
    by_name = sorted(kind.fields, key=lambda field: field.encode_name)
    for place, field in enumerate(kind.fields if kind.array_like else by_name):
        name = f"{place}:{field.encode_name}" if kind.array_like else field.encode_name
        inner = f"{path}.{name}".removeprefix(".")
        yield from _lines(field.type, inner, listed)
        if not field.required:
            yield f"{inner} = {_default(field)}"


def _default(field: inspect.Field) -> str:
    factory = field.default_factory
    value = factory() if callable(factory) else field.default
    if isinstance(value, msgspec.Struct) and value == type(value)():
        return "its own defaults"
    return repr(value.value if isinstance(value, Enum) else value)
