"""The layers that a player is shown: only where in sight, and only those that the pack draws."""

from collections.abc import Callable

from walkup_server.game.building.current import live
from walkup_server.game.building.hazards import marked
from walkup_server.game.floor_state import Layer
from walkup_server.game.light import darkness
from walkup_server.game.scene import Scene
from walkup_shared.grid import Mask

HAZARDS = (Layer.FIRE, "live", "marked")
_DERIVED: dict[str, Callable[[Scene], Mask]] = {"dark": darkness, "live": live, "marked": marked}


def overlays(scene: Scene, seen: Mask) -> dict[str, Mask]:
    layers = scene.floor.layers
    everywhere = {
        name: _DERIVED[name](scene) if name in _DERIVED else layers.get(name)
        for name in scene.pack.layer
    }
    return {name: shown for name, mask in everywhere.items() if (shown := mask & seen)}
