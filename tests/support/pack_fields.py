"""Every field of today's content records, by the path that an upgrade step would name it by."""

import msgspec
from msgspec import inspect

from walkup_protocol.base import whole


def fields_of(kind):
    """The default of each, which is `msgspec.NODEFAULT` if it has none."""
    return dict(_fields(inspect.type_info(kind), ()))


def _fields(kind, path):
    match kind:
        case inspect.Metadata():
            yield from _fields(kind.type, path)
        case inspect.UnionType():
            for one in kind.types:
                yield from _fields(one, path)
        case inspect.DictType():
            yield from _fields(kind.value_type, (*path, "*"))
        case inspect.CollectionType():
            yield from _fields(kind.item_type, (*path, "*"))
        case inspect.TupleType():
            for one in kind.item_types:
                yield from _fields(one, (*path, "*"))
        case inspect.StructType():
            path = (*path, f"{kind.tag_field}={kind.tag}") if kind.tag else path
            for field in kind.fields:
                made = field.default_factory is not msgspec.NODEFAULT
                default = field.default_factory() if made else field.default
                yield ".".join((*path, field.name)), whole(default)
                yield from _fields(field.type, (*path, field.name))
