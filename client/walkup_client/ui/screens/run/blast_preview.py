"""Where a throw would land, and all that it or a shot can blow up, on the known map."""

from collections.abc import Callable

from walkup_protocol.catalogue import Blast, Terrain
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.chains import Charge, Ground, chain
from walkup_shared.geometry.flight import Surface, landing
from walkup_shared.geometry.grid import Cell, Mask, cell, cells, select, selector


def lands_at(view: Mirror, target: Cell) -> Cell:
    tied = {cell(*one.at) for one in view.having_role("hostage")}

    def surface_at(at: Cell) -> Surface:
        tile = view.terrain(at)
        clears = "shatters" in tile.traits and not tile.leaves_obstacle
        return Surface(tile.walkable, tile.cover, clears, at in tied)

    return landing(view.here, target, surface_at)


def throw_area(view: Mirror, target: Cell, blast: Blast | None) -> Mask:
    """What a throw catches: by the item's own blast, or else by a device that it lands on."""
    at, charges = lands_at(view, target), _charges(view)
    first = [_charge(at, blast)] if blast else [one for one in charges if one.at == at]
    if "shatters" in view.terrain(target).traits:
        first += [one for one in charges if one.at == target]
    return chain(_ground(view), charges, first).caught


def shot_area(view: Mirror, target: Cell) -> Mask:
    ground, charges = _ground(view), _charges(view)
    ignites = view.gun is not None and "ignites" in view.gun.traits
    fire = 1 << target & (ground.walkable | ground.fuel) & ~ground.wet if ignites else 0
    return chain(ground, charges, [one for one in charges if one.at == target], fire).caught


def _ground(view: Mirror) -> Ground:
    return Ground(
        walls=_tiles(view, lambda tile: tile.opaque),
        brittle=_tiles(view, lambda tile: "breaches" in tile.traits),
        walkable=_tiles(view, lambda tile: tile.walkable),
        fuel=_tiles(view, lambda tile: "burns" in tile.traits) & ~view.layers.get("scorch", 0),
        wet=view.layers.get("wet", 0),
    )


def _charges(view: Mirror) -> list[Charge]:
    found = [(cell(*one.at), view.kind(one).blast) for one in view.having_role("device")]
    bursting = _tiles(view, lambda tile: tile.blast is not None)
    found += [(at, view.terrain(at).blast) for at in cells(bursting)]
    return [_charge(at, blast) for at, blast in found if blast]


def _charge(at: Cell, blast: Blast) -> Charge:
    return Charge(at, blast.radius, bool(blast.damage), blast.fire)


def _tiles(view: Mirror, test: Callable[[Terrain], bool]) -> Mask:
    return select(view.tiles, selector(map(test, view.catalogue.terrain)))
