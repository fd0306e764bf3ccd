"""Blows, shoves and takedowns. None of them rolls a die."""

from walkup_server.engine.energy import READY
from walkup_server.game.creatures.benefits import apply_benefit
from walkup_server.game.creatures.damage import deal_damage, kill, under_ceiling
from walkup_server.game.creatures.effects import add_affliction
from walkup_server.game.creatures.modifiers import change_to, modifiers_at_work
from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.facts import Fact, Sound, Struck, TookDown, subject_of
from walkup_server.game.model.outcomes import Done
from walkup_server.game.model.scene import Scene
from walkup_server.game.motion import knock_back
from walkup_server.game.senses.enemy_awareness import alert, sees
from walkup_server.game.senses.light import is_blind
from walkup_server.game.senses.noise import make_noise


def blow_damage(scene: Scene, attacker: Entity, target: Entity, *, marked: bool = False) -> int:
    force = scene.stat(attacker, "attack") + change_to(scene, attacker, "strike", target).damage
    damage = max(0, force - scene.stat(target, "defense"))
    return damage if marked else under_ceiling(scene, target, damage)


def strike(
    scene: Scene, attacker: Entity, target: Entity, *, helped: bool = False, marked: bool = False
) -> Done:
    attacker.body.aimed = False
    facts: list[Fact] = []
    if is_unaware(scene, target, attacker):
        strong = helped or scene.has_trait(attacker, "strangles")
        is_on_guard = scene.floor.roused and scene.pack.enemy[target.kind].becomes
        is_too_tough = scene.has_trait(target, "armoured") and not strong
        resists = is_on_guard or is_too_tough or scene.has_trait(target, "boss")
        if not resists:
            return Done(READY, take_down(scene, attacker, target, helped=helped))
        facts.append(TookDown(subject_of(attacker), subject_of(target), True, helped))

    damage = blow_damage(scene, attacker, target, marked=marked)
    facts += modifiers_at_work(scene, attacker, "strike", target)
    facts.append(Struck(subject_of(attacker), subject_of(target), damage))
    facts += (
        deal_damage(scene, attacker, target, damage)
        if damage
        else knock_back(scene, target, attacker.at)
    )
    if target.body.health:
        inflicts = scene.pack.creature(attacker.kind).inflicts
        if damage and inflicts:
            facts += apply_benefit(scene, target, inflicts)
        for thing in attacker.gear.worn.values():
            item = scene.pack.item[thing.kind]
            facts += [] if item.gun else add_affliction(scene, target, item.inflicts)
        if target.mind:
            facts += alert(scene, target, attacker.at)
    return Done(
        READY, facts + make_noise(scene, target.at, scene.pack.rules.brawl_noise, Sound.CLATTER)
    )


def take_down(
    scene: Scene, attacker: Entity, target: Entity, *, helped: bool = False
) -> list[Fact]:
    if seat := scene.seat(attacker):
        seat.deeds.takedowns += 1
    took = TookDown(subject_of(attacker), subject_of(target), False, helped)
    return [took, *kill(scene, attacker, target, traceless=scene.has_trait(attacker, "tidy"))]


def is_unaware(scene: Scene, target: Entity, attacker: Entity) -> bool:
    mind = target.mind
    if mind is None or attacker.mind:
        return False
    helpless = not target.energy.speed or is_blind(scene, target)
    return helpless or (mind.state is not ALERT and not sees(scene, target, attacker))
