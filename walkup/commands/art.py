"""`walkup art`: writes a contact sheet of a pack's art."""

import sys
from fnmatch import fnmatchcase
from pathlib import Path

from walkup_server.content.art.contact_sheet import contact_sheet
from walkup_server.content.art.sprites import sprites_of
from walkup_server.content.loader import open_pack
from walkup_server.content.locations import folder_of
from walkup_server.view.catalogue import describe
from walkup_shared.errors import UserError


def draw_sheet(name: str, file: Path, only: tuple[str, ...]) -> None:
    catalogue, faults = describe(open_pack(name)), list[str]()
    sprites = sprites_of(folder_of(name), faults)
    for fault in faults:
        print(f"Warning: {fault}", file=sys.stderr)
    things = [f"terrain.{one.id}" for one in catalogue.terrain[1:]]
    things += [f"kind.{one}" for one in catalogue.kinds]
    shown = {key: one for key, one in sprites.items() if _is_among(key, only)}
    try:
        file.write_text(contact_sheet(shown), encoding="utf-8")
    except OSError as error:
        raise UserError(f"Cannot write {file}: {error.strerror}.") from error
    print(f"Drew {len(shown)} of the pack's {len(sprites)} drawings in {file}.")
    if bare := [key for key in things if key not in sprites and _is_among(key, only)]:
        print(f"With no art, and so a token: {', '.join(bare)}.")


def _is_among(key: str, patterns: tuple[str, ...]) -> bool:
    names = key, key.partition(".")[2]
    return not patterns or any(fnmatchcase(name, one.lower()) for name in names for one in patterns)
