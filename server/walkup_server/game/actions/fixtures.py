"""Doors, locks, switches and containers."""

from walkup_server.engine.energy import READY
from walkup_server.game.building.destruction import spill
from walkup_server.game.creatures.benefits import capacity, spend_key
from walkup_server.game.creatures.pickups import step_on
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import (
    Announced,
    Deed,
    Did,
    Fact,
    Handled,
    Handling,
    News,
    Sound,
    subject_at,
    subject_of,
)
from walkup_server.game.model.floor import AJAR
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.surfaces import reshape
from walkup_server.game.progress import perks
from walkup_server.game.senses.enemy_awareness import idle_enemies
from walkup_server.game.senses.light import is_powered
from walkup_server.game.senses.noise import disturb, make_noise
from walkup_shared.geometry.grid import Cell

_ELECTRICIANS = 2


def open_door(scene: Scene, opener: Entity, at: Cell) -> Outcome:
    tile = scene.tile(at)
    if tile.lock and (opener.seat is None or not _unlock(scene, opener, tile.lock)):
        return Refusal.LOCKED
    opener.body.aimed = False
    facts: list[Fact] = []
    if tile.lock:
        facts.append(Did(subject_of(opener), Deed.UNLOCKED, scene.terrain_word(at)))
    facts.append(reshape(scene, opener, at, tile.opens_to))
    if opener.seat is not None:
        scene.floor.layers.add(AJAR, 1 << at)
        facts += make_noise(scene, at, tile.noise, Sound.CLATTER)
    return Done(READY, facts)


def close_door(scene: Scene, player: Entity, at: Cell) -> Outcome:
    if any(one.solid or one.thing for one in scene.floor.entities.at(at)):
        return Refusal.DOORWAY_BLOCKED
    return Done(READY, [reshape(scene, player, at, scene.tile(at).closes_to)])


def switch(scene: Scene, actor: Entity, at: Cell) -> Done:
    """Use a switch, a breaker or a panel.

    When the lights go out, the nearest who can will come to see to them.
    """
    was_powered = is_powered(scene)
    facts: list[Fact] = [Did(subject_of(actor), Deed.SWITCHED, scene.terrain_word(at))]
    facts.append(reshape(scene, actor, at, scene.tile(at).switches_to))
    if is_powered(scene) != was_powered:
        facts.append(Announced(subject_at(at), News.POWER_OFF if was_powered else News.POWER_ON))
        for enemy in idle_enemies(scene, at)[:_ELECTRICIANS] if was_powered else ():
            facts += disturb(enemy, at)
    return Done(READY, facts)


def search(scene: Scene, player: Entity, container: Entity) -> Outcome:
    """Empty a container.

    Supplies go into the pack while there is room. The rest lands underfoot.
    """
    kind = scene.pack.container[container.kind]
    if kind.refuge:
        return perks.take_refuge(scene, container)
    if kind.lock and not _unlock(scene, player, kind.lock):
        return Refusal.LOCKED
    player.body.aimed, who = False, subject_of(player)
    facts: list[Fact] = [Did(who, Deed.OPENED, f"kind.{container.kind}")]
    left = []
    for thing in container.contents or ():
        is_supply = scene.pack.item[thing.kind].benefit and not kind.one_of
        if is_supply and len(player.gear.pack) < capacity(scene, player):
            player.gear.pack.append(thing)
            facts.append(Handled(who, Handling.TOOK, thing.kind))
        else:
            left.append(thing)
    container.contents = left
    spill(scene, container, player.at)
    return Done(READY, facts + step_on(scene, player))


def _unlock(scene: Scene, player: Entity, key: str) -> bool:
    return scene.floor.unlocked or spend_key(scene, key) or scene.has_trait(player, "picks_locks")
