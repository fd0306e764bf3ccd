"""Tiles that hurt: which they are, and what they do to whoever is on one."""

from walkup_server.game.building.destruction import smash, trigger
from walkup_server.game.building.electricity import discharge, live
from walkup_server.game.creatures.damage import deal_indirect_damage
from walkup_server.game.creatures.effects import add_affliction, cure
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact, Moved, subject_at, subject_of
from walkup_server.game.model.floor import FIRE, WET
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.surfaces import spread_from, wetness
from walkup_shared.geometry.grid import STEPS, Cell, Mask, bearing, has, mask_of


def marked(scene: Scene) -> Mask:
    """The tiles that are about to be hit."""
    found = 0
    entities = scene.floor.entities
    for one in entities.enemies:
        if one.mind and one.mind.marked:
            found |= mask_of(one.mind.marked)
    for one in entities.devices:
        if one.armed and one.armed.ticks is not None:
            found |= spread_from(scene, one.at, scene.pack.device[one.kind].blast.radius)
    return found


def hazards(scene: Scene) -> Mask:
    """The dangerous tiles that anybody who looks can see. Traps are not among them."""
    return scene.layer(FIRE) | live(scene) | marked(scene)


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


def knock_back(scene: Scene, victim: Entity, source: Cell) -> list[Fact]:
    """One tile away from a place, and through glass if that is there."""
    was, to = victim.at, victim.at + STEPS[bearing(source, victim.at)]
    if scene.has_trait(victim, "rooted") or scene.occupant(to):
        return []
    if scene.tile(to).drop:
        clings = (
            victim.seat is not None
            or scene.has_trait(victim, "boss")
            or scene.has_trait(victim, "lieutenant")
        )
        damage = scene.pack.rules.fall_damage if clings else victim.body.health
        return deal_indirect_damage(scene, subject_at(to, "drop"), victim, damage)
    facts = smash(scene, subject_of(victim), to) if scene.material(to).shatters else []
    if not (scene.tile(to).walkable and victim.body.health):
        return facts
    victim.at, victim.body.aimed = to, False
    if victim.mind:
        victim.mind.route, victim.mind.marked = [], []
    return [*facts, Moved(subject_of(victim), was), *land(scene, victim, hard=True)]


def _fire_or_water(scene: Scene, actor: Entity) -> list[Fact]:
    burning = scene.pack.rules.burning
    if has(scene.layer(FIRE), actor.at):
        return add_affliction(scene, actor, burning)
    return cure(scene, actor, [burning.effect]) if has(wetness(scene), actor.at) else []
