"""Where a throw would land, and all that it or a shot would blow up, on the known map."""

from walkup_protocol.catalogue import Blast
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.flight import landing, spread
from walkup_shared.geometry.grid import Cell, Mask, cell, cells, grown, has, select, selector

_Blasts = list[tuple[Cell, Blast]]


def lands_at(view: Mirror, target: Cell) -> Cell:
    tied = {cell(*one.at) for one in view.having_role("hostage")}

    def has_room(at: Cell) -> bool:
        tile = view.terrain(at)
        is_broken = "shatters" in tile.traits and (at == target or not tile.cover)
        return (tile.walkable or is_broken) and at not in tied

    return landing(view.here, target, has_room)


def throw_area(view: Mirror, target: Cell, blast: Blast | None) -> Mask:
    """What a throw catches: by the item's own blast, or else by a device that it lands on."""
    at = lands_at(view, target)
    return _chain(view, [(at, blast)] if blast else _devices(view, 1 << at))


def shot_area(view: Mirror, target: Cell) -> Mask:
    return _chain(view, _devices(view, 1 << target) + _bursting(view, 1 << target))


def _chain(view: Mirror, pending: _Blasts) -> Mask:
    """The reach of some blasts, and of those that their force or fire sets off."""
    terrain, caught, spent = view.catalogue.terrain, 0, set(pending)
    walls = select(view.tiles, selector(tile.opaque for tile in terrain))
    brittle = select(view.tiles, selector("breaches" in tile.traits for tile in terrain))
    fuel = select(view.tiles, selector("burns" in tile.traits for tile in terrain))
    while pending:
        at, blast = pending.pop()
        area = spread(walls, at, blast.radius)
        caught |= area
        following = _devices(view, area) if blast.damage or blast.fire else []
        if blast.damage:
            walls &= ~(area & brittle)
            following += _bursting(view, area)
        if blast.fire:
            following += _bursting(view, grown(area) & fuel)
        pending += [one for one in following if one not in spent]
        spent.update(following)
    return caught


def _devices(view: Mirror, area: Mask) -> _Blasts:
    found = ((cell(*one.at), view.kind(one).blast) for one in view.having_role("device"))
    return [(at, blast) for at, blast in found if blast and has(area, at)]


def _bursting(view: Mirror, area: Mask) -> _Blasts:
    return [(at, blast) for at in cells(area) if (blast := view.terrain(at).blast)]
