"""Opens a pack by its name. A built-in one comes from a cache, with no parsing or checking."""

from functools import cache

from walkup_protocol.limits import Limits
from walkup_server.content.locations import BUILT_IN, CONTENT, DEFAULT_PACK, PACKS, folder_of
from walkup_server.content.schema.pack import Pack
from walkup_shared.errors import UserError
from walkup_shared.parsed_cache import parsed_once
from walkup_shared.validation import Table, normalised_key


@cache
def _built_in(name: str) -> Pack:
    def parse() -> Table:
        from walkup_server.content.reader import unchecked

        return unchecked(PACKS / name)

    return parsed_once(CONTENT, name, parse, Pack)


def built_in(name: str = DEFAULT_PACK) -> Pack:
    """A pack that comes with the game. The tests check these, so a start does not."""
    return _built_in(name)


def open_pack(name: str, most_bytes: int = Limits().pack_bytes) -> Pack:
    folder = folder_of(name)
    if folder.parent == PACKS:
        return built_in(folder.name)
    if normalised_key(folder.resolve().name) in BUILT_IN:
        raise UserError(
            f"{folder} has a built-in pack's name, and would share its scores.\nRename it."
        )
    from walkup_server.content.reader import load

    return load(folder, most_bytes)
