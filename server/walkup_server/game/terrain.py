"""Changes to the building."""

from walkup_server.game.components import Entity
from walkup_server.game.facts import Reshaped, figure
from walkup_server.game.scene import Scene
from walkup_shared.grid import Cell


def reshape(scene: Scene, by: Entity, at: Cell, into: str, *, broke: bool = False) -> Reshaped:
    floor, tiles = scene.floor, scene.pack.tiles
    was = tiles.names[floor.terrain[at]]
    floor.terrain = floor.terrain[:at] + bytes([tiles.numbers[into]]) + floor.terrain[at + 1 :]
    return Reshaped(figure(by), at, was, broke)
