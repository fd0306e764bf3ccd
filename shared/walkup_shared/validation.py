"""Fits a table that a person wrote to a type, and names every fault in it.

Packs, settings and a tower's config all pass through here. msgspec converts and bounds each value.
It stops at the first fault and takes keys letter for letter, so tables and lists are walked here.
"""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
)

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import FieldInfo, fields

from walkup_shared.language.phrases import Phrase, worded
from walkup_shared.language.templates import ENGLISH

T = TypeVar("T")
Table: TypeAlias = dict[str, Any]
Where: TypeAlias = tuple[str, ...]

_MOST_CHOICES = 40


class Fault(NamedTuple):
    where: Where
    cause: str
    cure: str

    def __str__(self) -> str:
        return self.in_language(ENGLISH)

    def in_language(self, language: str) -> str:
        cause, cure = worded(self.cause, language), worded(self.cure, language)
        return f"`{'.'.join(self.where)}` {cause}. {cure}".strip()


def validate(
    kind: type[T],
    value: object,
    faults: list[Fault],
    where: Where = (),
    *,
    numbers_as_text: bool = True,
) -> T | None:
    """A `kind` made of all that is right in `value`, or None if a part that it needs is not."""
    made: T | None = _Walk(faults, numbers_as_text).fit(kind, value, where)
    return made


def normalised_key(name: str) -> str:
    """A key or a name, however it was capitalised or spaced."""
    return name.strip().lower().replace("-", "_").replace(" ", "_")


def key_or_glyph(typed: str) -> str:
    """As `normalised_key`, but one character is a glyph, and keeps its case."""
    return typed if len(typed) == 1 else normalised_key(typed)


def spellings(
    table: Table, name_of: Callable[[str], str], faults: list[Fault], where: Where
) -> dict[str, str]:
    """The key that was typed for each name. A second key for one name is a fault."""
    found: dict[str, str] = {}
    for typed in table:
        if found.setdefault(name_of(typed), typed) != typed:
            faults.append(Fault((*where, typed), Phrase("fault.twice"), Phrase("fault.remove_one")))
    return found


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    names = sorted(known)
    if close := get_close_matches(typed, names, n=1):
        return Phrase("fault.meant", close=close[0])
    if len(names) > _MOST_CHOICES:
        names[_MOST_CHOICES:] = ["..."]
    return Phrase("fault.choose", listed=", ".join(names)) if names else Phrase("fault.no_choice")


class _Walk(NamedTuple):
    """Each method returns the value that it made, or None after noting why it could not."""

    faults: list[Fault]
    numbers_as_text: bool

    def fit(self, kind: Any, value: object, where: Where) -> Any:
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Annotated and get_origin(parts[0]) is tuple and value:
            return self.fit(parts[0], value, where) or None
        if origin in (Union, UnionType):
            return self._union([one for one in parts if one is not NoneType], value, where)
        if origin is Literal:
            return self._choice({str(one): one for one in parts}, value, where)
        if origin is tuple and parts[-1] is Ellipsis:
            items = enumerate(value if isinstance(value, list) else [value], 1)
            made = (self.fit(parts[0], one, (*where, str(number))) for number, one in items)
            return tuple(one for one in made if one is not None)
        if origin is dict and isinstance(value, dict):
            return self._mapping(parts[0], parts[1], value, where)
        if isinstance(kind, type) and issubclass(kind, Struct) and isinstance(value, dict):
            return self._record(kind, value, where)
        return self._leaf(kind, value, where)

    def _union(self, kinds: list[Any], value: object, where: Where) -> Any:
        """One of several kinds of record, told apart by their tag, or one thing or a list."""
        if value and isinstance(value, list):
            kinds = [one for one in kinds if _is_list(one)] or kinds
        if len(kinds) == 1 or not isinstance(value, dict):
            return self.fit(kinds[0], value, where)
        field, rest = kinds[0].__struct_config__.tag_field, dict(value)
        tagged = {one.__struct_config__.tag: one for one in kinds}
        kind = self._choice(tagged, rest.pop(field, ""), (*where, field))
        return self._record(kind, rest, where) if kind else None

    def _choice(self, choices: Table, value: object, where: Where) -> Any:
        if (name := normalised_key(str(value))) not in choices:
            self.faults.append(Fault(where, _cannot_be(value), did_you_mean(name, choices)))
        return choices.get(name)

    def _record(self, kind: type[Struct], table: Table, where: Where) -> Struct | None:
        known, values = _fields(kind), {}
        given = spellings(table, normalised_key, self.faults, where)
        for name, typed in given.items():
            if name not in known:
                cure = did_you_mean(name, known)
                self.faults.append(Fault((*where, typed), Phrase("fault.unknown"), cure))
            elif (made := self.fit(known[name].type, table[typed], (*where, name))) is not None:
                values[name] = made
        lacking = [name for name, field in known.items() if field.required and name not in values]
        for name in [name for name in lacking if name not in given]:
            self.faults.append(Fault((*where, name), Phrase("fault.missing"), Phrase("fault.add")))
        return None if lacking else msgspec.convert(values, kind)

    def _mapping(self, key: Any, item: Any, table: Table, where: Where) -> Table:
        values = {}
        for name, typed in spellings(table, key_or_glyph, self.faults, where).items():
            if (known := self.fit(key, name, (*where, typed))) is not None:
                values[known] = self.fit(item, table[typed], (*where, known))
        return {name: value for name, value in values.items() if value is not None}

    def _leaf(self, kind: Any, value: object, where: Where) -> Any:
        """The value as it is, or else trimmed, or else a bare number as text."""
        tries = [value]
        if isinstance(value, str):
            tries.append(value.strip().lower())
        elif type(value) is int and self.numbers_as_text:
            tries.append(str(value))
        for one in tries:
            with suppress(msgspec.ValidationError):
                return msgspec.convert(one, kind, strict=False)
        cure = Phrase("fault.give", wanted=_wanted(inspect.type_info(kind)))
        self.faults.append(Fault(where, _cannot_be(value), cure))
        return None


@cache
def _fields(kind: type[Struct]) -> dict[str, FieldInfo]:
    return {field.encode_name: field for field in fields(kind)}


def _cannot_be(value: object) -> str:
    """Quotes a value with its accents, unless it holds a character that would not show."""
    text = json.dumps(value, default=str, ensure_ascii=False)
    text = text if text.isprintable() else json.dumps(value, default=str)
    return Phrase("fault.cannot_be", value=text if len(text) <= 40 else text[:37] + "...")


def _wanted(shape: inspect.Type) -> str:
    """What a value of this type looks like, in words."""
    match shape:
        case inspect.Metadata(extra_json_schema={"description": str(described)}):
            return described
        case inspect.IntType(ge=least, le=most):
            span = ("" if least is None else "_from") + ("" if most is None else "_to")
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


def _is_list(kind: Any) -> bool:
    return get_origin(get_args(kind)[0] if get_origin(kind) is Annotated else kind) is tuple
