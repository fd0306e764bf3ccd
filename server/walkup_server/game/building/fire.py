"""A turn of fire, smoke and sprinklers."""

from walkup_server.engine.dice import Dice
from walkup_server.game.building.destruction import smash, trigger
from walkup_server.game.model.facts import Erupted, Fact, Shifted, subject_at
from walkup_server.game.model.floor import FIRE, SMOKE, Layer
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.surfaces import kindle, soak, spread_from
from walkup_shared.geometry.grid import Cell, Mask, cells, grown, has, mask_of

_SMOKE_TURNS, _SMOKE_CHANCE = 4, 22
_DRIFT_TURNS, _DRIFT_CHANCE = 2, 14
_SPRINKLER_RADIUS = 3


def burn(scene: Scene) -> list[Fact]:
    layers, fire = scene.floor.layers, scene.layer(FIRE)
    if not (fire or scene.layer(SMOKE)):
        return []
    beside = grown(fire) & ~fire & scene.bounds
    spent = layers.fade(FIRE)
    layers.add(Layer.SCORCH, spent)
    facts: list[Fact] = []
    for at in cells(spent & scene.tiles(scene.pack.tiles.flammable)):
        facts += smash(scene, subject_at(at, FIRE), at)
    fuel = cells(beside & scene.tiles(scene.pack.tiles.flammable))
    kindle(
        scene, mask_of(at for at in fuel if _tile_roll(scene, at, 0) < scene.material(at).catches)
    )
    for device in [one for one in scene.floor.entities if one.armed and has(fire, one.at)]:
        facts += trigger(scene, device)
    _smoke(scene, beside)
    return [
        *facts,
        *sprinkle(scene, scene.layer(Layer.SPRINKLER) & grown(scene.layer(SMOKE))),
        Shifted(subject_at(0)),
    ]


def _smoke(scene: Scene, beside_fire: Mask) -> None:
    layers, air = scene.floor.layers, scene.bounds & ~scene.tiles(scene.pack.tiles.opaque)
    thick = layers.get(SMOKE, lasting=_DRIFT_TURNS + 1)
    layers.fade(SMOKE)
    for source, turns, chance in (
        (beside_fire, _SMOKE_TURNS, _SMOKE_CHANCE),
        (grown(thick) & ~thick, _DRIFT_TURNS, _DRIFT_CHANCE),
    ):
        puffs = mask_of(at for at in cells(source & air) if _tile_roll(scene, at, turns) < chance)
        layers.add(SMOKE, puffs, turns)


def sprinkle(scene: Scene, heads: Mask) -> list[Fact]:
    """Set off the sprinklers that smoke has reached. Each goes off once."""
    scene.floor.layers.remove(Layer.SPRINKLER, heads)
    facts: list[Fact] = []
    for at in cells(heads):
        soak(scene, area := spread_from(scene, at, _SPRINKLER_RADIUS))
        facts.append(Erupted(subject_at(at, Layer.SPRINKLER), area))
    return facts


def _tile_roll(scene: Scene, at: Cell, purpose: int) -> int:
    """A tile's roll for this turn of fire.

    Each tile has its own, so that no fire out of sight changes one in sight.
    """
    floor = scene.floor
    return Dice.named(scene.run.seed, floor.number, floor.ticks, at, purpose).between(0, 99)
