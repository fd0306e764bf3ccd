"""Power, light and darkness, and who is out of sight in spite of a clear line."""

from walkup_server.content.schema.tileset import Tileset
from walkup_server.engine.ground import Ground
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.floor import FIRE, UNLIT
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import Mask, cells, grown
from walkup_shared.geometry.sight import disc


def is_powered(scene: Scene) -> bool:
    return not scene.floor.ground[scene.pack.tiles.tripped]


def darkness(scene: Scene) -> Mask:
    floor, tiles = scene.floor, scene.pack.tiles
    layers = floor.layers.present
    if floor.ground[tiles.tripped]:
        dark = floor.bounds
    elif dark := layers[UNLIT]:
        dark &= ~_lamplight(floor.ground, tiles)
    return dark & ~grown(grown(fire)) if dark and (fire := layers[FIRE]) else dark


def dark_sight(scene: Scene, viewer: Entity) -> Mask:
    """The tiles that are near enough to make out without light."""
    return disc(viewer.at, max(1, scene.pack.rules.dark_sight + scene.stat(viewer, "sight")))


def is_blind(scene: Scene, viewer: Entity) -> bool:
    if viewer.body.effects and any(effect.blinds for effect in scene.effects(viewer)):
        return True
    return not is_powered(scene) and scene.has_trait(viewer, "powered")


def is_hidden(scene: Scene, player: Entity) -> bool:
    hides, body = scene.tile(player.at).hides, player.body
    return not body.exposed and (hides == "always" or (hides == "crouched" and body.crouched))


def _lamplight(ground: Ground, tiles: Tileset) -> Mask:
    if ground.lamplight is None:
        ground.lamplight = 0
        for at in cells(ground[tiles.lamps]):
            reach = disc(at, tiles.kinds[ground.terrain[at]].light)
            ground.lamplight |= ground.view_from(at, tiles.opaque) & reach
    return ground.lamplight
