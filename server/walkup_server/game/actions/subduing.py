"""Ways to stop an enemy short of wounding it: making it give up, drop its gun, or lose track."""

from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.facts import Deed, Did, Fact, GaveUp, subject_of
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.spawn import lying


def is_ordinary(scene: Scene, enemy: Entity) -> bool:
    """Whether it is neither a lieutenant nor any form of a boss."""
    return not (scene.is_boss(enemy) or scene.has_trait(enemy, "lieutenant"))


def can_give_up(scene: Scene, enemy: Entity) -> bool:
    is_person = not (scene.has_trait(enemy, "machine") or scene.has_trait(enemy, "no_hands"))
    return bool(scene.pack.rules.prisoner) and is_person and is_ordinary(scene, enemy)


def give_up(scene: Scene, enemy: Entity, to: Entity) -> list[Fact]:
    """It becomes a prisoner, and its gun lies at its feet."""
    entities, enemy.body.health = scene.floor.entities, 0
    entities.remove(enemy)
    entities.add(Entity(scene.pack.rules.prisoner, enemy.at))
    if enemy.gear.gun and not enemy.enemy_mind.empty_handed:
        entities.add(lying(enemy.gear.gun, enemy.at))
    if seat := scene.seat(to):
        seat.deeds.kills += 1
    return [GaveUp(subject_of(enemy), subject_of(to), enemy)]


def can_disarm(scene: Scene, enemy: Entity) -> bool:
    is_fixed = scene.has_trait(enemy, "machine") or scene.has_trait(enemy, "boss")
    return enemy.gear.gun is not None and not is_fixed


def disarm(scene: Scene, enemy: Entity, toward: Entity) -> list[Fact]:
    """Its gun falls at somebody's feet."""
    scene.floor.entities.add(lying(enemy.gear.worn.pop(enemy.gear.in_hand), toward.at))
    enemy_states.interrupt(enemy)
    return [Did(subject_of(enemy), Deed.DROPPED_GUN)]


def lose_track(enemy: Entity) -> list[Fact]:
    was_fighting = enemy.enemy_mind.state is ALERT
    enemy_states.forget_all(enemy)
    return [Did(subject_of(enemy), Deed.LOST_TRACK)] if was_fighting else []
