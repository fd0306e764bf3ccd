"""A pack as bytes: msgpack with a `version`, and with every field written out.

No field is left to its default, so a default can change without changing any stored pack.
"""

import msgspec
from msgspec import Struct

from walkup_server.content.schema.pack import Pack
from walkup_server.content.stored.steps import Table
from walkup_server.content.stored.upgrades import UPGRADES

_NESTED = (Struct, dict, tuple, list)


def pack_version() -> int:
    return len(UPGRADES) + 1


def encode_pack(pack: Pack) -> bytes:
    return msgspec.msgpack.encode({"version": pack_version(), **_record(pack)})


def decode_pack(data: bytes) -> Pack:
    """Read a pack of this version or any earlier one. Raises `ValueError` if it is neither."""
    return msgspec.convert(upgraded(data), Pack)


def upgraded(data: bytes) -> Table:
    """A stored pack as plain tables, in today's shape."""
    pack = msgspec.msgpack.decode(data, type=Table)
    version = pack.pop("version", 1)
    if version not in range(1, pack_version() + 1):
        raise ValueError(f"no stored pack has version {version!r}")
    try:
        for step in UPGRADES[version - 1 :]:
            step(pack)
    except (AttributeError, LookupError, TypeError) as error:
        raise ValueError(f"it is not a pack of version {version}") from error
    return pack


def _record(record: Struct) -> Table:
    config, fields = record.__struct_config__, _table(msgspec.structs.asdict(record))
    return {config.tag_field: config.tag, **fields} if config.tag_field else fields


def _table(table: Table) -> Table:
    return {key: _whole(one) if isinstance(one, _NESTED) else one for key, one in table.items()}


def _whole(value: object) -> object:
    if isinstance(value, Struct):
        return _record(value)
    if isinstance(value, dict):
        return _table(value)
    return [_whole(one) for one in value] if isinstance(value, tuple | list) else value
