"""The changes that turn one picture into the next."""

import re
from typing import TypedDict, TypeVar

from walkup_protocol.mirror import Checksummer
from walkup_protocol.view import (
    Area,
    Climb,
    Crew,
    Entity,
    Kit,
    Mark,
    Place,
    Strip,
    Summary,
    Tally,
    Vitals,
)
from walkup_server.view.picture import Picture
from walkup_shared.geometry.grid import Mask, Point, point

T = TypeVar("T")
_CHANGED = re.compile(rb"[^\0]+")


class Difference(TypedDict):
    """The fields that a frame and a snapshot share."""

    checksum: int
    place: Place | None
    turn: int | None
    at: Point | None
    sight: Area | None
    layers: dict[str, Area]
    tiles: tuple[Strip, ...]
    entities: tuple[Entity, ...]
    gone: tuple[int, ...]
    vitals: Vitals | None
    kit: Kit | None
    tally: Tally | None
    order: str | None
    summary: Summary | None
    crew: Crew | None
    marks: tuple[Mark, ...] | None
    climb: Climb | None


def difference(old: Picture | None, new: Picture, checksum: Checksummer) -> Difference:
    """The changes between two pictures.

    Without an old picture, or from another floor's, this is the whole of the new one.
    """
    if old and old.place != new.place:
        old = None
    known = old.entities if old else {}
    changed, gone = [], set()
    if known != new.entities:
        changed = [key for key, one in new.entities.items() if known.get(key) is not one]
        changed = [key for key in changed if known.get(key) != new.entities[key]]
        gone = known.keys() - new.entities.keys()
    return Difference(
        checksum=checksum.of(new.place, new.tiles, new.at, new.entities),
        place=None if old else new.place,
        turn=_changed(old and old.turn, new.turn),
        at=_changed(old and old.at, new.at),
        sight=None if old and old.sight == new.sight else Area.of(new.sight),
        layers=_layers(old.layers if old else {}, new.layers),
        tiles=_strips(old.tiles if old else bytes(len(new.tiles)), new.tiles),
        entities=tuple([new.entities[key] for key in sorted(changed)]),
        gone=tuple(sorted(gone)),
        vitals=_changed(old and old.vitals, new.vitals),
        kit=_changed(old and old.kit, new.kit),
        tally=_changed(old and old.tally, new.tally),
        order=_changed(old and old.order, new.order),
        summary=_changed(old and old.summary, new.summary),
        crew=_changed(old and old.crew, new.crew),
        marks=_changed(old.marks if old else (), new.marks),
        climb=_changed(old and old.climb, new.climb),
    )


def _changed(old: object, new: T) -> T | None:
    return None if old == new else new


def _layers(old: dict[str, Mask], new: dict[str, Mask]) -> dict[str, Area]:
    names = () if old == new else sorted(old | new)
    return {name: Area.of(new.get(name, 0)) for name in names if old.get(name) != new.get(name)}


def _strips(old: bytes, new: bytes) -> tuple[Strip, ...]:
    """The runs of tiles that changed.

    The last column of a map never changes, so no strip runs over the end of a row.
    """
    if old == new:
        return ()
    flipped = int.from_bytes(old, "big") ^ int.from_bytes(new, "big")
    mask = flipped.to_bytes(len(new), "big").rstrip(b"\0")
    first = len(new) - (flipped.bit_length() + 7) // 8
    spans = [found.span() for found in _CHANGED.finditer(mask, first)]
    return tuple([Strip(*point(start), tuple(new[start:stop])) for start, stop in spans])
