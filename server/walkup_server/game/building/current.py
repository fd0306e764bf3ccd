"""Broken wiring, and the water that carries its current."""

from collections.abc import Iterator

from walkup_server.game.building.surfaces import reshape
from walkup_server.game.effects import inflict
from walkup_server.game.facts import Erupted, Fact, spot
from walkup_server.game.floor_state import Layer
from walkup_server.game.harm import hurt
from walkup_server.game.light import is_powered
from walkup_server.game.scene import Scene
from walkup_shared.grid import Cell, Mask, cells
from walkup_shared.paths import reachable

_REACH = 7


def live(scene: Scene) -> Mask:
    found = 0
    for _, pool in _pools(scene):
        found |= pool
    return found


def discharge(scene: Scene) -> list[Fact]:
    """A pool shocks everyone in it at once, and every wire that feeds it burns out."""
    facts: list[Fact] = []
    rules, pools, shocked = scene.pack.rules, list(_pools(scene)), 0
    for wire, pool in pools:
        victims = [
            one for one in scene.actors_in(pool & ~shocked) if not scene.has_trait(one, "insulated")
        ]
        if victims and not scene.would_surprise(pool):
            facts.append(Erupted(cause := spot(wire, "shock"), pool))
            for victim in victims:
                facts += hurt(scene, cause, victim, rules.shock_damage)
                facts += inflict(scene, victim, rules.stunned)
            shocked |= pool
    for wire in [wire for wire, pool in pools if pool & shocked]:
        facts.append(
            reshape(scene, spot(wire, "shock"), wire, scene.tile(wire).breaks_to, broke=True)
        )
    return facts


def _pools(scene: Scene) -> Iterator[tuple[Cell, Mask]]:
    tiles = scene.pack.tiles
    if (wires := scene.tiles(tiles.sparking)) and is_powered(scene):
        conductors = scene.layer(Layer.WET) | scene.tiles(tiles.conductive)
        for wire in cells(wires):
            yield wire, reachable(wire, conductors, _REACH)
