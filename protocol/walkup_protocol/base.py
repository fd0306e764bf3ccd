"""What every structure on the wire has in common."""

from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True):
    """A value with named fields. A field that holds its default is left out."""


def _snake_case(name: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in name).lstrip("_")


class Tagged(Record, frozen=True, tag=_snake_case):
    """A member of a union, told apart by its `type` field."""
