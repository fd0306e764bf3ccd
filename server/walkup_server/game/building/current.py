"""Broken wiring, and the water that carries its current."""

from collections.abc import Iterator

from walkup_server.game.building.surfaces import reshape
from walkup_server.game.effects import inflict
from walkup_server.game.facts import Erupted, Fact, spot
from walkup_server.game.harm import hurt
from walkup_server.game.light import is_powered
from walkup_server.game.scene import Scene
from walkup_server.game.state import Layer
from walkup_shared.grid import Cell, Mask, cells
from walkup_shared.paths import reachable

_REACH = 7


def live(scene: Scene) -> Mask:
    found = 0
    for _, pool in _pools(scene):
        found |= pool
    return found


def discharge(scene: Scene) -> list[Fact]:
    """A wire shocks everyone in its pool at once, and burns out in doing so."""
    facts: list[Fact] = []
    rules = scene.pack.rules
    for wire, pool in list(_pools(scene)):
        if victims := scene.actors_in(pool):
            cause = spot(wire, "shock")
            facts.append(Erupted(cause, pool))
            for victim in victims:
                facts += hurt(scene, cause, victim, rules.shock_damage)
                facts += inflict(scene, victim, rules.stunned)
            facts.append(reshape(scene, cause, wire, scene.tile(wire).breaks_to, broke=True))
    return facts


def _pools(scene: Scene) -> Iterator[tuple[Cell, Mask]]:
    tiles = scene.pack.tiles
    if (wires := scene.tiles(tiles.sparking)) and is_powered(scene):
        conductors = scene.layer(Layer.WET) | scene.tiles(tiles.conductive)
        for wire in cells(wires):
            yield wire, reachable(wire, conductors, _REACH)
