"""What every structure on the wire has in common."""

from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """A value with named fields. A field that holds its default is left out."""


def _snake_case(name: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in name).lstrip("_")


class Tagged(Record, frozen=True, tag=_snake_case):
    """A member of a union, told apart by its `type` field."""


def whole(value: object) -> object:
    """Plain lists and dictionaries with every field present, for scripts that know no defaults."""
    if isinstance(value, Struct):
        return {name: whole(getattr(value, name)) for name in value.__struct_fields__}
    return [whole(one) for one in value] if isinstance(value, tuple | list) else value
