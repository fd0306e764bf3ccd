"""Timed effects, and the speed that follows from them."""

from collections.abc import Collection

from walkup_server.content.schema.benefits import Affliction
from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Affected, Fact, subject_of
from walkup_server.game.model.scene import Scene


def refresh_speed(scene: Scene, entity: Entity) -> None:
    speed = max(1, scene.stat(entity, "speed"))
    for effect in scene.effects(entity):
        speed = max(1, speed * effect.speed // 100) if speed and effect.speed else 0
    # A player who is slowed finishes their action in the time that intents were shown for.
    energy = entity.energy
    ticks = energy.ticks_to() if entity.seat is not None and 0 < speed < energy.speed else 0
    energy.speed = speed
    if ticks:
        energy.delay(ticks)


def add_effect(scene: Scene, entity: Entity, name: str, turns: int) -> list[Fact]:
    """Begin a timed effect.

    A second dose renews an effect, but never a stun, and a player has a move between any two
    stuns, so that nobody is held for ever.
    """
    body = entity.body
    if not name or not body.health:
        return []
    effect, began = scene.pack.effect[name], name not in body.effects
    if (effect.living and scene.has_trait(entity, "machine")) or not (began or effect.speed):
        return []
    if scene.is_immune(entity, name) or (body.owed_a_move and not effect.speed):
        return []
    body.effects[name] = max(turns * TICKS_PER_TURN, body.effects.get(name, 0))
    refresh_speed(scene, entity)
    if not effect.speed:
        body.aimed, entity.energy.stored = False, min(entity.energy.stored, READY - 1)
        body.owed_a_move = entity.seat is not None
        if entity.mind:
            enemy_states.interrupt(entity)
    return [Affected(subject_of(entity), name, began=True)] if began else []


def add_affliction(scene: Scene, entity: Entity, affliction: Affliction) -> list[Fact]:
    return add_effect(scene, entity, affliction.effect, affliction.turns)


def is_pinned(scene: Scene, entity: Entity) -> bool:
    return scene.pack.rules.pinned.effect in entity.body.effects


def cure(scene: Scene, entity: Entity, names: Collection[str]) -> list[Fact]:
    ended = [name for name in entity.body.effects if name in names]
    for name in ended:
        del entity.body.effects[name]
        refresh_speed(scene, entity)
    return [Affected(subject_of(entity), name, began=False) for name in ended]


def wear_off(scene: Scene, entity: Entity, ticks: int) -> list[Fact]:
    effects = entity.body.effects
    for name in effects:
        effects[name] -= ticks
    ended = [name for name, left in effects.items() if left <= 0]
    facts = cure(scene, entity, ended)
    for name in ended:
        add_affliction(scene, entity, scene.pack.effect[name].then)
    return facts
