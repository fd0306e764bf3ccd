"""All that a blast or a fire can set off. Warnings and previews both use this."""

from collections.abc import Iterable
from typing import NamedTuple

from walkup_shared.geometry.flight import spread
from walkup_shared.geometry.grid import Cell, Mask, grown, has

FLOOR_REACH = 4
"""How many tiles of floor a fire is followed over. A carpet joins everything to everything."""


class Charge(NamedTuple):
    """Something that can go off."""

    at: Cell
    radius: int
    wrecks: bool
    burns: bool


class Ground(NamedTuple):
    """A floor, as blasts and fire meet it."""

    walls: Mask
    brittle: Mask
    walkable: Mask
    fuel: Mask
    """The tiles that can catch fire."""
    wet: Mask


class Chain(NamedTuple):
    charges: list[Charge]
    """Those that go off, in order."""
    caught: Mask
    """What their blasts reach."""
    burnt: Mask


def chain(
    ground: Ground, waiting: Iterable[Charge], first: Iterable[Charge] = (), fire: Mask = 0
) -> Chain:
    """The worst that can follow, among `waiting` charges, from the `first` and from a fire."""
    gone = list(first)
    left = [one for one in waiting if one not in gone]
    caught = wrecked = done = 0
    burnt = _fire_reach(ground, fire)
    while True:
        gone += [one for one in left if has(wrecked | burnt, one.at)]
        left = [one for one in left if not has(wrecked | burnt, one.at)]
        if done == len(gone):
            return Chain(gone, caught, burnt)
        charge, done = gone[done], done + 1
        walls = ground.walls & ~(wrecked & ground.brittle) & ~burnt
        area = spread(walls, charge.at, charge.radius)
        caught |= area
        if charge.wrecks:
            wrecked |= area
        if charge.burns:
            lit = area & (ground.walkable | ground.fuel | wrecked) & ~ground.wet
            burnt |= _fire_reach(ground, lit)


def _fire_reach(ground: Ground, fire: Mask) -> Mask:
    """Where a fire can get to: any distance along furniture, and a short way over the floor."""
    fuel = ground.fuel & ~ground.wet
    for crossed in range(FLOOR_REACH + 1):
        if crossed:
            fire |= grown(fire) & fuel
        while more := grown(fire) & fuel & ~ground.walkable & ~fire:
            fire |= more
    return fire
