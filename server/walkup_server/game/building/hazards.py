"""Tiles that hurt: which they are, and what they do to whoever is on one."""

from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.game.building.destruction import trigger
from walkup_server.game.building.electricity import discharge, live
from walkup_server.game.creatures.effects import add_affliction, cure
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact
from walkup_server.game.model.fighting import AIMED_MARKS
from walkup_server.game.model.floor import FIRE, WET
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.surfaces import spread_from, wetness
from walkup_shared.geometry.grid import Cell, Mask, has, mask_of


def marked(scene: Scene, *, for_enemies: bool = False) -> Mask:
    """The tiles that are about to be hit, or only those on which an enemy would be."""
    found = 0
    entities = scene.floor.entities
    for one in entities.enemies:
        if one.mind and one.mind.marked and not (for_enemies and one.mind.tactic in AIMED_MARKS):
            found |= mask_of(one.mind.marked)
    for one in entities.devices:
        if one.armed and one.armed.ticks is not None:
            found |= spread_from(scene, one.at, scene.pack.device[one.kind].blast.radius)
    return found


def fuse_over(scene: Scene, at: Cell) -> int:
    """The turns until the first blast that marks a tile, or 0 if none does."""
    ticks = [
        one.armed.ticks
        for one in scene.floor.entities.devices
        if one.armed and one.armed.ticks is not None
        if has(spread_from(scene, one.at, scene.pack.device[one.kind].blast.radius), at)
    ]
    return max(1, -(-min(ticks) // TICKS_PER_TURN)) if ticks else 0


def hazards(scene: Scene, *, for_enemies: bool = False) -> Mask:
    """The dangerous tiles that anybody who looks can see. Traps are not among them."""
    return scene.layer(FIRE) | live(scene) | marked(scene, for_enemies=for_enemies)


def land(scene: Scene, actor: Entity, *, hard: bool = False) -> list[Fact]:
    """What a tile does to whoever comes onto it. `hard` is at a run, from a jump or from a blow."""
    facts = _fire_or_water(scene, actor)
    if hard and scene.tile(actor.at).sharp:
        facts += add_affliction(scene, actor, scene.pack.rules.bleeding)
    for trap in [one for one in scene.floor.entities.devices if one.at == actor.at]:
        if trap.armed and trap.armed.ticks is None:
            facts += trigger(scene, trap)
    return facts + discharge(scene)


def expose_everyone(scene: Scene) -> list[Fact]:
    """Give everyone a turn of the fire or water that they stand in."""
    facts: list[Fact] = []
    for actor in scene.actors_in(scene.layer(FIRE) | scene.layer(WET)):
        facts += _fire_or_water(scene, actor)
    return facts + discharge(scene)


def _fire_or_water(scene: Scene, actor: Entity) -> list[Fact]:
    burning = scene.pack.rules.burning
    if has(scene.layer(FIRE), actor.at):
        return add_affliction(scene, actor, burning)
    return cure(scene, actor, [burning.effect]) if has(wetness(scene), actor.at) else []
