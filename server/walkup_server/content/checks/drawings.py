"""Checks that each drawing is a rectangle of known characters, with no part sealed off."""

import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping

from walkup_server.content.schema.floors import Authored, Mark
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.terrain import Terrain
from walkup_shared.geometry.grid import (
    MAX_WIDTH,
    Cell,
    Mask,
    box,
    cell,
    cells,
    grown,
    mask_of,
    point,
)
from walkup_shared.geometry.routes import reachable
from walkup_shared.validation import Fault

_Where = tuple[str, ...]
_TALLEST = 64
_UNSEEN = {" ": "a space", "\t": "a tab"}


def faults(pack: Pack, left_out: Collection[str] = ()) -> Iterator[Fault]:
    """A character that was `left_out` of a legend has a fault of its own, and is not unknown."""
    legend = {*pack.legend, *left_out}
    for name, room in pack.room.items():
        for number, motif in enumerate(room.motifs, 1):
            yield from _unknown(
                ("room", name, "motifs"), motif, legend, "legend", f"motif {number}, "
            )
            yield from _ragged(("room", name, "motifs"), motif)
    for name, vault in pack.vault.items():
        where = ("vault", name, "drawing")
        yield from _unknown(where, vault.drawing, {*legend, *pack.vault_legend}, "vault_legend")
        yield from list(_ragged(where, vault.drawing)) or _vault(pack, where, vault.drawing)
    for name, zone in pack.zone.items():
        if isinstance(zone.plan, Authored):
            known, table = {*legend, *zone.plan.legend}, f"zone.{name}.plan.legend"
            for plan_at, drawing in _drawings(name, zone.plan):
                yield from _unknown(plan_at, drawing, known, table)
                yield from _floor(pack, plan_at, drawing, zone.plan.legend)
    for name, mode in pack.mode.items():
        for number, stage in enumerate(mode.floors, 1):
            needed, is_last = ["start"], number == len(mode.floors)
            if not is_last or mode.way_out == "last":
                needed.append("exit")
            if not is_last and mode.floors[number].fork:
                needed.append("fork")
            finales = [pack.finale[one].zone for one in stage.finales if one in pack.finale]
            for played in [one for one in (stage.zone, *finales) if one in pack.zone]:
                yield from _places(pack, played, needed, f"floor {number} of mode `{name}`")


def _drawings(zone: str, plan: Authored) -> list[tuple[_Where, str]]:
    """Each with its key. Those of a list are counted from 1."""
    where = ("zone", zone, "plan", "drawing")
    if isinstance(plan.drawing, str):
        return [(where, plan.drawing)]
    return [((*where, str(number)), one) for number, one in enumerate(plan.drawing, 1)]


def _places(pack: Pack, zone: str, needed: Collection[str], floor: str) -> Iterator[Fault]:
    if isinstance(plan := pack.zone[zone].plan, Authored):
        for where, drawing in _drawings(zone, plan):
            has = {mark.place for mark in _marks(drawing, pack.legend | plan.legend).values()}
            for place in [one for one in needed if one not in has]:
                cure = f'Draw a character whose legend says place = "{place}".'
                yield Fault(where, f"has no {place}, which {floor} needs", cure)


def _rows(drawing: str) -> list[str]:
    return drawing.strip("\n").split("\n")


def _unknown(
    where: _Where, drawing: str, legend: Collection[str], table: str, part: str = ""
) -> Iterator[Fault]:
    """Each character that the legend lacks, where it is first drawn. It belongs in `table`."""
    known = {*legend, "."}
    for y, row in enumerate(_rows(drawing), 1):
        for x, character in enumerate(row, 1):
            if character in known:
                continue
            known.add(character)
            cause = f"has {_in_words(character)} at {part}row {y}, column {x}"
            if character.isprintable():
                yield Fault(where, f"{cause}, which is not defined", f"Add it to `{table}`.")
            else:
                yield Fault(where, cause, "Remove it, or put a character of the legend there.")


def _in_words(character: str) -> str:
    """A character, by name if it cannot be seen, and with its name if it may pass for another."""
    code = f"U+{ord(character):04X}"
    name = unicodedata.name(character, "control character").lower()
    if character in _UNSEEN:
        return _UNSEEN[character]
    if not character.isprintable():
        return f"{'an' if name[0] in 'aeiou' else 'a'} {name} ({code})"
    return repr(character) if character.isascii() else f"{character!r} ({name}, {code})"


def _ragged(where: _Where, drawing: str) -> Iterator[Fault]:
    widths = [len(row) for row in _rows(drawing)]
    usual = max(widths, key=widths.count)
    if max(widths) > MAX_WIDTH - 2 or len(widths) > _TALLEST or not usual:
        yield Fault(
            where, "is empty or too large", f"Keep it within {MAX_WIDTH - 2} by {_TALLEST}."
        )
    for number, width in [pair for pair in enumerate(widths, 1) if pair[1] != usual][:1]:
        cause = f"is ragged: row {number} has {width} characters, and the others {usual}"
        yield Fault(where, cause, "Make every row as long as the others.")


def _marks(drawing: str, legend: Mapping[str, Mark]) -> dict[Cell, Mark]:
    """The mark on each cell of a drawing, with a margin of one tile. Short rows end in spaces."""
    rows = _rows(drawing)
    return {
        cell(x, y): legend.get(character, Mark())
        for y, row in enumerate(rows, 1)
        for x, character in enumerate(row[: MAX_WIDTH - 2], 1)
    }


def _tiles(pack: Pack, marks: Mapping[Cell, Mark], test: Callable[[Terrain], bool]) -> Mask:
    named = ((at, pack.terrain.get(mark.terrain)) for at, mark in marks.items())
    return mask_of(at for at, tile in named if tile and test(tile))


def _ground(pack: Pack, marks: Mapping[Cell, Mark]) -> Mask:
    """The ground that a drawing leaves open.

    A mark that names no terrain lies on the floor.
    """
    return mask_of(marks) & ~_tiles(pack, marks, lambda one: not one.walkable)


def _sealed(where: _Where, cut_off: Mask) -> Iterator[Fault]:
    for x, y in [point(at) for at in cells(cut_off)][:1]:
        yield Fault(
            where, f"is sealed: row {y}, column {x} cannot be reached", "Add a door or a gap."
        )


def _vault(pack: Pack, where: _Where, drawing: str) -> Iterator[Fault]:
    rows, marks = _rows(drawing), _marks(drawing, pack.legend | pack.vault_legend)
    ground, doors = _ground(pack, marks), _tiles(pack, marks, lambda one: bool(one.opens_to))
    aisle = box(0, 0, len(rows[0]) + 2, len(rows) + 2) & ~mask_of(marks)
    return _sealed(where, ground & ~reachable(0, ground | doors | aisle))


def _floor(pack: Pack, where: _Where, drawing: str, legend: dict[str, Mark]) -> Iterator[Fault]:
    rows, marks = _rows(drawing), _marks(drawing, pack.legend | legend)
    if max(map(len, rows)) > MAX_WIDTH - 2 or len(rows) > _TALLEST:
        yield Fault(where, "is too large", f"Keep it within {MAX_WIDTH - 2} by {_TALLEST}.")
        return
    outside = next(iter(pack.terrain), "")
    marks = {at: mark for at, mark in marks.items() if mark.terrain != outside}
    ground = _ground(pack, marks)
    ways = ground | _tiles(pack, marks, lambda one: bool(one.opens_to or one.cover or one.hides))
    for start in [at for at, mark in marks.items() if mark.place == "start"][-1:]:
        reached = reachable(start, ways)
        wanted = mask_of(
            at
            for at, mark in marks.items()
            if mark.place or mark.hostage or mark.enemy or mark.item
        )
        yield from _sealed(where, wanted & ground & ~reached)
        outdoors = box(0, 0, MAX_WIDTH, len(rows) + 2) & ~mask_of(marks)
        for x, y in [point(at) for at in cells(reached & ground & grown(outdoors))][:1]:
            cause = f"is ragged or open: row {y}, column {x} has no wall beside it"
            yield Fault(where, cause, "Close the outer wall, and check the length of each row.")
