"""Throwing anything: to make a noise elsewhere, to hit somebody, or to set off a grenade."""

from walkup_server.engine.energy import READY
from walkup_server.game.actions.stray_rounds import break_glass, startle
from walkup_server.game.building.destruction import smash, trigger
from walkup_server.game.building.devices import arm
from walkup_server.game.creatures import impostors
from walkup_server.game.creatures.damage import deal_indirect_damage
from walkup_server.game.creatures.effects import add_effect
from walkup_server.game.creatures.modifiers import change_to
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact, Sound, Threw, subject_at, subject_of
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.spawn import lying
from walkup_server.game.model.surfaces import interior
from walkup_server.game.senses.noise import make_noise
from walkup_server.game.senses.player_vision import view_of
from walkup_shared.geometry.flight import Surface, landing
from walkup_shared.geometry.grid import Cell, has, line


def throw(scene: Scene, thrower: Entity, index: int, to: Cell) -> Outcome:
    """Throw an item from the pack.

    It sails over low furniture and through glass, and drops short of what it cannot land on.
    """
    if index >= len(thrower.gear.pack):
        return Refusal.NO_ITEM
    if to == thrower.at or (thrower.seat is not None and not has(view_of(scene, thrower), to)):
        return Refusal.UNSEEN
    cost = READY * change_to(scene, thrower, "throw").time // 100
    thing, path = thrower.gear.pack.pop(index), line(thrower.at, to)
    item, thrower.body.aimed = scene.pack.item[thing.kind], False
    lands = landing(thrower.at, to, lambda at: _surface(scene, at))
    facts: list[Fact] = [Threw(subject_of(thrower), thing.kind, lands)]
    facts += break_glass(scene, thrower, path)
    if scene.material(to).shatters:
        facts += smash(scene, subject_of(thrower), to)
    if item.device and scene.pack.device[item.device].fuse is not None:
        return Done(cost, facts + arm(scene, item.device, lands, thrower.seat))
    for device in scene.floor.entities.at(lands):
        facts += trigger(scene, device)
    scene.floor.entities.add(lying(thing, lands))
    if (victim := scene.occupant(to)) and victim.mind:
        cause = subject_at(to, thing.kind, thrower.seat)
        facts += deal_indirect_damage(scene, cause, victim, max(1, item.stats.get("attack", 0)))
        if item.benefit and victim.body.health:
            facts += add_effect(scene, victim, item.benefit.effect, item.benefit.turns)
        facts += startle(scene, thrower, victim)
    facts += impostors.flinch(scene, lands)
    return Done(cost, facts + make_noise(scene, lands, scene.pack.rules.clatter, Sound.CLATTER))


def _surface(scene: Scene, at: Cell) -> Surface:
    tile, material, occupant = scene.tile(at), scene.material(at), scene.occupant(at)
    wreck = scene.pack.terrain.get(tile.breaks_to or material.wreck)
    clears = bool(material.shatters and wreck and wreck.walkable and has(interior(scene), at))
    return Surface(tile.walkable, tile.cover, clears, bool(occupant and occupant.captive))
