"""The plain changes to a floor, from which the building's rules are made."""

from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Reshaped, Subject
from walkup_server.game.model.floor import AJAR, BLOOD, FIRE, WET, Layer
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.flight import spread
from walkup_shared.geometry.grid import Cell, Mask, box, cells, grown

_SPILT_FUEL_TURNS = 4


def reshape(
    scene: Scene, by: Entity | Subject, at: Cell, into: str, *, broke: bool = False
) -> Reshaped:
    floor, tiles = scene.floor, scene.pack.tiles
    was = tiles.names[floor.terrain[at]]
    floor.retile(at, tiles.numbers[into])
    floor.wear.pop(at, None)
    for layer in (Layer.WORN, AJAR):
        floor.layers.remove(layer, 1 << at)
    return Reshaped(Subject(by.id, by.kind, by.at, by.seat), at, was, broke)


def interior(scene: Scene) -> Mask:
    """All but the outer wall, which nothing may open."""
    outside = scene.bounds & ~scene.tiles(scene.pack.tiles.known)
    return box(1, 1, scene.floor.width - 2, scene.floor.height - 2) & ~grown(outside)


def wetness(scene: Scene) -> Mask:
    return scene.layer(WET) | scene.tiles(scene.pack.tiles.wet)


def kindle(scene: Scene, area: Mask, *, fuelled: bool = False) -> None:
    """Set an area alight.

    What is wet or burnt out does not catch. With fuel, any dry floor burns for a while.
    """
    tiles, layers = scene.pack.tiles, scene.floor.layers
    area &= interior(scene) & ~wetness(scene) & ~scene.layer(FIRE)
    for at in cells(area & scene.tiles(tiles.flammable) & ~scene.layer(Layer.SCORCH)):
        layers.add(FIRE, 1 << at, scene.material(at).burns)
    if fuelled:
        layers.add(FIRE, area & scene.tiles(tiles.walkable), _SPILT_FUEL_TURNS)


def soak(scene: Scene, area: Mask) -> None:
    layers = scene.floor.layers
    layers.add(WET, area & ~scene.tiles(scene.pack.tiles.opaque))
    for layer in (FIRE, BLOOD):
        layers.remove(layer, area)


def stain(scene: Scene, at: Cell) -> None:
    scene.floor.layers.add(BLOOD, 1 << at & ~wetness(scene))


def spread_from(scene: Scene, at: Cell, radius: int) -> Mask:
    """The tiles within a radius that no wall shelters."""
    return spread(scene.tiles(scene.pack.tiles.opaque), at, radius) & scene.bounds
