"""The layers that a player is shown: only where in sight, and only those that the pack draws."""

from collections.abc import Callable

from walkup_server.game.building.electricity import live
from walkup_server.game.building.hazards import marked
from walkup_server.game.model.floor import FIRE
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.light import darkness
from walkup_shared.geometry.grid import Mask

HAZARDS = (FIRE, "live", "marked")
_DERIVED: dict[str, Callable[[Scene], Mask]] = {"dark": darkness, "live": live, "marked": marked}


def overlays(scene: Scene, seen: Mask) -> dict[str, Mask]:
    layers = scene.floor.layers.present | {name: find(scene) for name, find in _DERIVED.items()}
    return {
        name: shown
        for name in scene.pack.layer
        if name in layers and (shown := layers[name] & seen)
    }
