"""Where something can be put on a floor that is already in play."""

from walkup_server.game.model.floor import FIRE
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import Cell, Mask, cells, grown, mask_of
from walkup_shared.geometry.routes import reachable

_QUIET_STEPS = 7


def unseen_ground(scene: Scene) -> Mask:
    """Free floor that is neither in a player's line of sight nor close to one."""
    floor, tiles = scene.floor, scene.pack.tiles
    passable = scene.tiles(tiles.passable)
    ground = reachable(floor.start, passable) & scene.tiles(tiles.walkable)
    stairs = [at for at in (floor.start, floor.exit, floor.fork) if at is not None]
    taken = mask_of([*stairs, *(one.at for one in floor.entities if not one.thing)])
    taken |= scene.layer(FIRE)
    for one in floor.entities.characters:
        taken |= scene.sight(one.at) | reachable(one.at, passable, _QUIET_STEPS)
    return ground & ~taken & ~grown(scene.tiles(tiles.doors) | scene.tiles(tiles.sparking))


def has_a_way_round(scene: Scene, at: Cell) -> bool:
    """Whether the tiles round one stay joined without it."""
    blocked = mask_of(one.at for one in scene.floor.entities if one.captive or one.armed)
    around = grown(1 << at) & scene.tiles(scene.pack.tiles.passable) & ~(1 << at)
    is_alone = not grown(1 << at) & blocked
    return is_alone and bool(around) and reachable(next(cells(around)), around) == around
