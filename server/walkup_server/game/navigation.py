"""How an enemy finds its way."""

from walkup_server.engine.energy import READY
from walkup_server.game.components import Entity
from walkup_server.game.facts import Done
from walkup_server.game.movement import step
from walkup_server.game.scene import Scene
from walkup_shared.grid import Cell, Mask, bearing, mask_of
from walkup_shared.paths import route


def ground(scene: Scene, enemy: Entity) -> Mask:
    """Where an enemy could go, if nobody were in the way."""
    if scene.has_trait(enemy, "rooted"):
        return 0
    tiles = scene.pack.tiles
    return scene.tiles(tiles.walkable if scene.has_trait(enemy, "no_hands") else tiles.passable)


def clear_ground(scene: Scene, enemy: Entity) -> Mask:
    """Players are not counted as obstacles: an enemy must not steer round one it has not seen."""
    others = (one.at for one in scene.floor.entities.members if one.solid and one.seat is None)
    return ground(scene, enemy) & ~mask_of(others)


def way_to(scene: Scene, enemy: Entity, goal: Cell) -> list[Cell]:
    """A route round the others, or else one that queues behind them."""
    if scene.has_trait(enemy, "rooted"):
        return []
    around = route(enemy.at, 1 << goal, clear_ground(scene, enemy))
    return around or route(enemy.at, 1 << goal, ground(scene, enemy))


def walk(scene: Scene, enemy: Entity, to: Cell, cost: int = READY) -> Done | None:
    facing = bearing(enemy.at, to)
    outcome = step(scene, enemy, to, cost)
    if not isinstance(outcome, Done):
        return None
    enemy.thoughts.facing = facing
    return outcome
