"""Broken wiring, and the water that carries its current."""

from functools import lru_cache

from walkup_server.game.creatures.damage import deal_indirect_damage
from walkup_server.game.creatures.effects import add_affliction
from walkup_server.game.model.facts import Erupted, Fact, subject_at
from walkup_server.game.model.floor import WET
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.surfaces import reshape
from walkup_server.game.senses.light import is_powered
from walkup_shared.geometry.grid import Cell, Mask, cells
from walkup_shared.geometry.routes import reachable

_REACH = 7


def live(scene: Scene) -> Mask:
    found = 0
    for _, pool in _pools(scene):
        found |= pool
    return found


def discharge(scene: Scene) -> list[Fact]:
    """Shock whoever stands in live water.

    A pool shocks everyone in it at once, and every wire that feeds it burns out.
    """
    if not (pools := _pools(scene)):
        return []
    facts: list[Fact] = []
    rules, shocked = scene.pack.rules, 0
    for wire, pool in pools:
        victims = [
            one for one in scene.actors_in(pool & ~shocked) if not scene.has_trait(one, "insulated")
        ]
        if victims and not scene.would_surprise(pool):
            facts.append(Erupted(cause := subject_at(wire, "shock"), pool))
            for victim in victims:
                facts += deal_indirect_damage(scene, cause, victim, rules.shock_damage)
                facts += add_affliction(scene, victim, rules.stunned)
            shocked |= pool
    for wire in [wire for wire, pool in pools if pool & shocked]:
        facts.append(
            reshape(scene, subject_at(wire, "shock"), wire, scene.tile(wire).breaks_to, broke=True)
        )
    return facts


def _pools(scene: Scene) -> tuple[tuple[Cell, Mask], ...]:
    tiles, ground = scene.pack.tiles, scene.floor.ground
    if (wires := ground[tiles.sparking]) and is_powered(scene):
        return _flooded(wires, scene.layer(WET) | ground[tiles.conductive])
    return ()


@lru_cache(maxsize=64)
def _flooded(wires: Mask, conductors: Mask) -> tuple[tuple[Cell, Mask], ...]:
    return tuple((wire, reachable(wire, conductors, _REACH)) for wire in cells(wires))
