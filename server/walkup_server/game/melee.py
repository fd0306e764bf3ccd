"""Blows, shoves and takedowns. None of them rolls a die."""

from walkup_server.engine.energy import READY
from walkup_server.game.awareness import alert, make_noise, sees
from walkup_server.game.components import Awareness, Entity
from walkup_server.game.effects import confer
from walkup_server.game.facts import Done, Fact, Moved, Struck, TookDown, figure
from walkup_server.game.harm import kill, wound
from walkup_server.game.scene import Scene


def strike(scene: Scene, attacker: Entity, target: Entity, *, helped: bool = False) -> Done:
    attacker.body.aimed = False
    facts: list[Fact] = []
    if is_unaware(scene, target, attacker):
        resists = (scene.has_trait(target, "armoured") and not helped) or scene.has_trait(
            target, "boss"
        )
        facts.append(TookDown(figure(attacker), figure(target), resists, helped))
        if not resists:
            if seat := scene.seat(attacker):
                seat.deeds.takedowns += 1
            return Done(READY, facts + kill(scene, attacker, target))

    damage = max(0, scene.stat(attacker, "attack") - scene.stat(target, "defense"))
    facts.append(Struck(figure(attacker), figure(target), damage))
    facts += wound(scene, attacker, target, damage) if damage else _shove(scene, attacker, target)
    if target.body.health:
        inflicts = scene.pack.creature(attacker.kind).inflicts
        if damage and inflicts:
            facts += confer(scene, target, inflicts)
        if target.mind:
            facts += alert(scene, target, attacker.at)
    return Done(READY, facts + make_noise(scene, target.at, scene.pack.rules.brawl_noise))


def is_unaware(scene: Scene, target: Entity, attacker: Entity) -> bool:
    mind = target.mind
    return bool(mind and mind.state is not Awareness.ALERT and not sees(scene, target, attacker))


def _shove(scene: Scene, attacker: Entity, target: Entity) -> list[Fact]:
    source, beyond = target.at, 2 * target.at - attacker.at
    fixed = scene.has_trait(target, "rooted")
    if fixed or not scene.tile(beyond).walkable or scene.occupant(beyond):
        return []
    target.at, target.body.aimed = beyond, False
    return [Moved(figure(target), source)]
