"""Power, light and darkness, and who is out of sight in spite of a clear line."""

from functools import lru_cache

from walkup_server.content.tileset import Tileset
from walkup_server.game.components import Entity
from walkup_server.game.floor_state import Layer
from walkup_server.game.scene import Scene
from walkup_shared.grid import Mask, cells, grown, select
from walkup_shared.sight import disc, sight


def is_powered(scene: Scene) -> bool:
    return not scene.tiles(scene.pack.tiles.tripped)


def darkness(scene: Scene) -> Mask:
    if not is_powered(scene):
        dark = scene.bounds
    elif dark := scene.layer(Layer.UNLIT):
        dark &= ~_lamplight(scene.floor.terrain, scene.pack.tiles)
    return dark and dark & ~grown(grown(scene.layer(Layer.FIRE)))


def dark_sight(scene: Scene, viewer: Entity) -> Mask:
    """The tiles that are near enough to make out without light."""
    return disc(viewer.at, max(1, scene.pack.rules.dark_sight + scene.stat(viewer, "sight")))


def is_blind(scene: Scene, viewer: Entity) -> bool:
    if viewer.body.effects and any(effect.blinds for effect in scene.effects(viewer)):
        return True
    return scene.has_trait(viewer, "powered") and not is_powered(scene)


def is_hidden(scene: Scene, player: Entity) -> bool:
    hides, body = scene.tile(player.at).hides, player.body
    return not body.exposed and (hides == "always" or (hides == "crouched" and body.crouched))


@lru_cache(maxsize=64)
def _lamplight(terrain: bytes, tiles: Tileset) -> Mask:
    lit, opaque = 0, select(terrain, tiles.opaque)
    for at in cells(select(terrain, tiles.lamps)):
        lit |= sight(opaque, at) & disc(at, tiles.kinds[terrain[at]].light)
    return lit
