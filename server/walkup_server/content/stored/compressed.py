"""A pack as the saves keep it: compressed, under the digest of its encoding."""

import zlib
from hashlib import sha256

from msgspec import Struct

from walkup_server.content.loader import built_in
from walkup_server.content.locations import BUILT_IN, CONTENT
from walkup_server.content.schema.pack import Pack
from walkup_server.content.stored.encoding import encode_pack
from walkup_shared.parsed_cache import parsed_once


class CompressedPack(Struct, frozen=True):
    digest: str
    content: bytes


def compressed(pack: Pack) -> CompressedPack:
    """That of a built-in pack comes from a cache, since every local game needs it to start."""
    if pack.id in BUILT_IN and pack is built_in(pack.id):
        return parsed_once(CONTENT, f"{pack.id}-stored", lambda: _compress(pack), CompressedPack)
    return _compress(pack)


def _compress(pack: Pack) -> CompressedPack:
    content = encode_pack(pack)
    digest = sha256(content).hexdigest()[:32]
    return CompressedPack(digest, zlib.compress(content, zlib.Z_BEST_SPEED))
