"""A view as the snapshot that would build it, for a page that has to start afresh."""

from walkup_protocol.messages import Snapshot
from walkup_protocol.mirror import Checksummer, Mirror
from walkup_protocol.view import Area, Strip
from walkup_shared.geometry.grid import cell


def snapshot_of(view: Mirror) -> Snapshot:
    place = view.place
    rows = (view.tiles[cell(0, y) : cell(place.width, y)] for y in range(place.height))
    return Snapshot(
        seq=view.seq,
        checksum=Checksummer().of(place, view.tiles, view.at, view.entities),
        place=place,
        turn=view.turn,
        at=view.at,
        sight=Area.of(view.sight),
        layers={name: Area.of(mask) for name, mask in view.layers.items()},
        tiles=tuple(Strip(0, y, tuple(row)) for y, row in enumerate(rows) if any(row)),
        entities=tuple(view.entities.values()),
        vitals=view.vitals,
        kit=view.kit,
        tally=view.tally,
        order=view.order,
        summary=view.summary,
        crew=view.crew,
        marks=view.marks,
        climb=view.climb,
        run=view.run,
        player=view.player,
        watching=view.watching,
    )
