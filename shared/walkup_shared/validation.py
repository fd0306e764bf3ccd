"""Reads TOML as people save it, and fits it to a type, naming every fault at once."""

import json
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import FieldInfo, fields

from walkup_shared.language.phrases import Phrase, worded
from walkup_shared.language.templates import ENGLISH

_DROPPED: Any = object()
_MOST_CHOICES = 40


class Fault(NamedTuple):
    where: tuple[str, ...]
    cause: str
    cure: str

    def __str__(self) -> str:
        return self.in_language(ENGLISH)

    def in_language(self, language: str) -> str:
        cause, cure = worded(self.cause, language), worded(self.cure, language)
        return f"`{'.'.join(self.where)}` {cause}. {cure}".strip()


def normalised_key(name: str) -> str:
    """A key or a name, however it was capitalised or spaced."""
    return name.strip().lower().replace("-", "_").replace(" ", "_")


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    names = sorted(known)
    if close := get_close_matches(typed, names, n=1):
        return Phrase("fault.meant", close=close[0])
    listed = ", ".join(names[:_MOST_CHOICES]) + ", ..." * (len(names) > _MOST_CHOICES)
    return Phrase("fault.choose", listed=listed) if names else Phrase("fault.no_choice")


def validate(kind: Any, value: object, faults: list[Fault], where: tuple[str, ...] = ()) -> Any:
    """Plain values that `msgspec.convert` takes as `kind`. What has a fault is left out."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated and get_origin(parts[0]) is tuple and value:
        return validate(parts[0], value, faults, where)
    if origin in (Union, UnionType):
        return _either([one for one in parts if one is not NoneType], value, faults, where)
    if isinstance(kind, type) and issubclass(kind, Struct) and isinstance(value, dict):
        return _record(kind, value, faults, where)
    if origin is dict and isinstance(value, dict):
        return _mapping(*parts, table=value, faults=faults, where=where)
    if origin is tuple and parts[-1] is Ellipsis:
        items = enumerate(value if isinstance(value, list) else [value], 1)
        fitted = (validate(parts[0], one, faults, (*where, str(number))) for number, one in items)
        return [one for one in fitted if one is not _DROPPED]
    if origin is Literal:
        name, choices = normalised_key(str(value)), {str(one): one for one in parts}
        if name in choices:
            return choices[name]
        faults.append(Fault(where, _cannot_be(value), did_you_mean(name, choices)))
        return _DROPPED
    return _leaf(kind, value, faults, where)


def _either(kinds: list[Any], value: object, faults: list[Fault], where: tuple[str, ...]) -> Any:
    """Records of several kinds are told apart by a tag."""
    if len(kinds) == 1 or not isinstance(value, dict):
        return validate(kinds[0], value, faults, where)
    field = kinds[0].__struct_config__.tag_field
    tagged, rest = {one.__struct_config__.tag: one for one in kinds}, dict(value)
    if (tag := normalised_key(str(rest.pop(field, "")))) not in tagged:
        faults.append(Fault((*where, field), _cannot_be(tag), did_you_mean(tag, tagged)))
        return _DROPPED
    fitted = validate(tagged[tag], rest, faults, where)
    return fitted if fitted is _DROPPED else {field: tag} | fitted


@cache
def _fields(kind: type[Struct]) -> dict[str, FieldInfo]:
    return {field.encode_name: field for field in fields(kind)}


def _record(
    kind: type[Struct], table: dict[str, Any], faults: list[Fault], where: tuple[str, ...]
) -> Any:
    known, values = _fields(kind), dict[str, Any]()
    for typed, value in table.items():
        if (name := normalised_key(typed)) not in known:
            faults.append(
                Fault((*where, typed), Phrase("fault.unknown"), did_you_mean(name, known))
            )
        elif name in values:
            faults.append(Fault((*where, typed), Phrase("fault.twice"), Phrase("fault.remove_one")))
        else:
            values[name] = validate(known[name].type, value, faults, (*where, name))
    needed = [name for name, field in known.items() if field.required]
    faults += [
        Fault((*where, one), Phrase("fault.missing"), Phrase("fault.add"))
        for one in needed
        if one not in values
    ]
    values = {name: value for name, value in values.items() if value is not _DROPPED}
    return values if all(name in values for name in needed) else _DROPPED


def _mapping(
    key: Any, item: Any, *, table: dict[str, Any], faults: list[Fault], where: tuple[str, ...]
) -> dict[str, Any]:
    """A key of one character is a glyph, and keeps its case."""
    values = {}
    for typed, value in table.items():
        name = validate(
            key, typed if len(typed) == 1 else normalised_key(typed), faults, (*where, typed)
        )
        if name in values:
            faults.append(Fault((*where, typed), Phrase("fault.twice"), Phrase("fault.remove_one")))
        elif name is not _DROPPED:
            values[name] = validate(item, value, faults, (*where, name))
    return {name: value for name, value in values.items() if value is not _DROPPED}


def _leaf(kind: Any, value: object, faults: list[Fault], where: tuple[str, ...]) -> Any:
    """As it is, or else trimmed, or else a bare number as text."""
    tries = [value, value.strip().lower()] if isinstance(value, str) else [value]
    tries += [str(value)] * (type(value) is int)
    for one in tries:
        try:
            return msgspec.to_builtins(msgspec.convert(one, kind, strict=False))
        except msgspec.ValidationError:
            continue
    cure = Phrase("fault.give", wanted=wanted(inspect.type_info(kind)))
    faults.append(Fault(where, _cannot_be(value), cure))
    return _DROPPED


def _cannot_be(value: object) -> str:
    text = json.dumps(value, default=str)
    return Phrase("fault.cannot_be", value=text if len(text) <= 40 else text[:37] + "...")


def wanted(shape: inspect.Type) -> str:
    """What a value of this type looks like, in words."""
    match shape:
        case inspect.Metadata(extra_json_schema={"description": str(described)}):
            return described
        case inspect.IntType(ge=least, le=most):
            span = "_from" * (least is not None) + "_to" * (most is not None)
            return Phrase(f"wanted.whole{span}", least=least, most=most)
        case inspect.VarTupleType():
            return Phrase("wanted.list")
        case inspect.FloatType(ge=least, le=most):
            return Phrase(
                "wanted.positive" if least is None else "wanted.number", most=f"{most:.0f}"
            )
        case inspect.BoolType():
            return Phrase("wanted.truth")
        case inspect.TupleType(item_types=items):
            return Phrase("wanted.several", size=len(items), ones=", ".join(["1"] * len(items)))
        case inspect.StructType() | inspect.DictType() | inspect.UnionType():
            return Phrase("wanted.table")
    return Phrase("wanted.text")
