"""Where something can be put on a floor that is already in play."""

from walkup_server.engine.dice import Dice
from walkup_server.game.model.floor import FIRE
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import Cell, Mask, cells, grown, mask_of
from walkup_shared.geometry.routes import has_a_way_round, reachable

_QUIET_STEPS = 7


def unseen_ground(scene: Scene) -> Mask:
    """Free floor that is neither in a player's line of sight nor close to one."""
    floor, tiles = scene.floor, scene.pack.tiles
    passable = scene.tiles(tiles.passable)
    ground = reachable(floor.start, passable) & scene.tiles(tiles.walkable)
    taken = floor.stairs | mask_of(one.at for one in floor.entities if not one.thing)
    taken |= scene.layer(FIRE)
    for one in floor.entities.characters:
        taken |= scene.sight(one.at) | reachable(one.at, passable, _QUIET_STEPS)
    return ground & ~taken & ~grown(scene.tiles(tiles.doors) | scene.tiles(tiles.sparking))


def free_tile(scene: Scene, among: Mask, dice: Dice) -> Cell | None:
    """Unseen ground where something can stay for good, and bar no way."""
    passable = scene.tiles(scene.pack.tiles.passable)
    fixed = grown(mask_of(one.at for one in scene.floor.entities if one.captive or one.armed))
    places = dice.shuffled(list(cells(among & unseen_ground(scene) & ~fixed)))
    return next((at for at in places if has_a_way_round(at, passable)), None)
