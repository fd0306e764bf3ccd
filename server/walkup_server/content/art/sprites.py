"""A pack's art as the page gets it: numbers, colours and path data, and nothing that can run."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from walkup_server.content.art.files import Entry, read_entries
from walkup_server.content.art.schema import Drawing, KindArt, Shapes, TerrainArt
from walkup_server.content.art.strokes import ShapeError, Strokes, resolved, strokes_of
from walkup_server.content.folder import PackFolder, table_at
from walkup_server.content.reader import read_folder
from walkup_shared.safe_text import printable
from walkup_shared.validation import Fault, did_you_mean

_MOST_ON_A_TILE, _MOST_IN_A_PICTURE, _MOST_IN_ALL = 400, 4000, 100_000
_NO_COLOUR = "#808080"
_FIGURES = ("player", "enemy", "hostage")


class Sprite(Struct, frozen=True, omit_defaults=True):
    """The fields of `TerrainArt` and `KindArt`, with strokes for shapes."""

    draw: Strokes
    form: str = ""
    top: str = ""
    side: str = ""
    variants: tuple[Strokes, ...] = ()
    block: Strokes = ()
    held: Strokes = ()
    crouched: Strokes = ()
    down: Strokes = ()
    light: str = ""
    sound: str = ""
    turns: bool = False
    """Whether it is a figure, which faces one way or another."""


def sprites_of(folder: Path, faults: list[str]) -> dict[str, Sprite]:
    """By `terrain.<id>`, `kind.<id>` and `picture.<id>`. No fault stops a pack: each is told."""
    source, told = read_folder(folder), list[str]()
    entries = _entries(source, told)
    parts = {name: one.drawing for (table, name), one in entries.items() if table == "part"}
    sprites, drawer = {}, _Drawer(parts)
    for (table, name), (drawing, file) in entries.items():
        known = table_at(source.tables, table)
        try:
            if table == "picture":
                strokes = drawer.strokes(drawing.draw, _NO_COLOUR, _MOST_IN_A_PICTURE)
                sprites[f"picture.{name}"] = Sprite(strokes)
            elif name in known:
                colour = str(table_at(known, name).get("colour", _NO_COLOUR))
                group = "terrain" if table == "terrain" else "kind"
                sprite = drawer.sprite(drawing, colour)
                sprites[f"{group}.{name}"] = replace(sprite, turns=table in _FIGURES)
            elif table != "part" and file.is_relative_to(source.folder):
                raise ShapeError("is not in the pack", did_you_mean(name, known))
        except ShapeError as error:
            told.append(f"{file}: {Fault((table, name), *error.args)}")
    faults += map(printable, told)
    return sprites


def _entries(source: PackFolder, faults: list[str]) -> dict[tuple[str, str], Entry]:
    """Its own art over what it inherits. A thing that is given a glyph anew inherits none."""
    entries: dict[tuple[str, str], Entry] = {}
    for folder in source.lineage:
        entries |= read_entries(folder, faults)
    return {
        key: one
        for key, one in entries.items()
        if _rank(source, one.file) >= _rank(source, source.file_of((*key, "glyph")))
        or key[1] not in table_at(source.tables, key[0])
    }


def _rank(source: PackFolder, file: Path) -> int:
    """How far down the line of packs a file is."""
    return max((at for at, one in enumerate(source.lineage) if file.is_relative_to(one)), default=0)


class _Drawer:
    """Makes one pack's sprites, up to a limit on them all."""

    def __init__(self, parts: Mapping[str, Drawing]) -> None:
        self._parts, self._room = parts, _MOST_IN_ALL

    def strokes(self, shapes: Shapes, own: str, most: int = _MOST_ON_A_TILE) -> Strokes:
        if self._room < 0:
            raise ShapeError(f"comes after the pack's {_MOST_IN_ALL:,} shapes", "Draw with fewer.")
        strokes = strokes_of(shapes, self._parts, own, most)
        self._room -= len(strokes)
        return strokes

    def sprite(self, art: Drawing, own: str) -> Sprite:
        def drawn(shapes: Shapes) -> Strokes:
            return self.strokes(shapes, own)

        if isinstance(art, TerrainArt):
            return Sprite(
                drawn(art.draw),
                art.form,
                resolved(art.top or "dark", own),
                resolved(art.side or "own", own),
                tuple(map(drawn, art.variants)),
                drawn(art.block),
                light=resolved(art.light, own),
                sound=art.sound,
            )
        assert isinstance(art, KindArt)
        return Sprite(
            drawn(art.draw),
            held=drawn(art.held),
            crouched=drawn(art.crouched),
            down=drawn(art.down),
            light=resolved(art.light, own),
            sound=art.sound,
        )
