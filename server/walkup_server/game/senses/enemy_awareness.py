"""How enemies come to know of players: by their cones, with no dice."""

from walkup_server.content.schema.base import Trait
from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import ALERT, CALM, SEARCHING, SUSPICIOUS, Entity
from walkup_server.game.model.facts import (
    Fact,
    Glimpsed,
    Noticed,
    Sound,
    subject_of,
)
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.light import dark_sight, darkness, is_blind, is_hidden
from walkup_server.game.senses.noise import make_noise
from walkup_shared.geometry.grid import Cell, Mask, distance, has, steps_between
from walkup_shared.geometry.sight import RADIUS, cone

_CLOSE_LOOK = 2


def cone_area(scene: Scene, enemy: Entity) -> Mask:
    """An enemy's cone, before walls and darkness are taken into account."""
    mind, rules = enemy.enemy_mind, scene.pack.rules
    if is_blind(scene, enemy) or not enemy.energy.speed:
        return 0
    if mind.state in (ALERT, SEARCHING):
        shape = rules.alert_cone
    else:
        shape = rules.wary_cone if mind.unease else rules.calm_cone
    return cone(enemy.at, mind.facing, shape.arc, shape.reach)


def sees(scene: Scene, enemy: Entity, player: Entity) -> bool:
    """Whether an enemy sees a player.

    Sight is symmetric, so the player's own field of view answers for the enemy's.
    """
    gap = steps_between(enemy.at, player.at)
    if not (
        gap <= RADIUS
        and has(cone_area(scene, enemy), player.at)
        and has(scene.sight(player.at), enemy.at)
    ):
        return False
    if is_hidden(scene, player):
        thorough = enemy.enemy_mind.state is SEARCHING or scene.tile(player.at).walkable
        return _saw_them_hide(enemy, player) or (gap == 1 and thorough)
    if (
        enemy.enemy_mind.state is CALM
        and gap > _CLOSE_LOOK
        and not player.body.exposed
        and scene.has_trait(player, "disguised")
    ):
        return False
    return player.body.exposed or not has(darkness(scene) & ~dark_sight(scene, enemy), player.at)


def _saw_them_hide(enemy: Entity, player: Entity) -> bool:
    mind = enemy.enemy_mind
    lead = mind.lead if mind.state is ALERT and mind.quarry == player.id else None
    return lead is not None and steps_between(lead, player.at) <= 1


def nearest_seen(scene: Scene, enemy: Entity) -> Entity | None:
    nearest, least = None, RADIUS + 1
    for player in scene.floor.entities.characters:
        gap = steps_between(enemy.at, player.at)
        if gap < least and player.is_present and player.body.health and sees(scene, enemy, player):
            nearest, least = player, gap
    return nearest


def look_out(scene: Scene, enemy: Entity, *, own_turn: bool) -> list[Fact]:
    """Let an enemy notice the nearest player in its cone.

    One who expects nobody needs a second look, so a player has an action to slip away in.
    """
    if (player := nearest_seen(scene, enemy)) is None:
        return []
    mind = enemy.enemy_mind
    mind.quarry = player.id
    if mind.glimpsed:
        mind.lead = player.at
        return []
    unready = mind.state in (CALM, SUSPICIOUS)
    if not unready or steps_between(enemy.at, player.at) == 1:
        return alert(scene, enemy, player.at, own_turn=own_turn)
    enemy_states.glimpse(enemy, player.at)
    _hesitate(enemy, own_turn=own_turn)
    return [Glimpsed(subject_of(enemy))]


def look_twice(scene: Scene, enemy: Entity) -> list[Fact]:
    """The second look, as the action after a glimpse begins. Whoever is still there is spotted."""
    enemy_states.end_glimpse(enemy)
    player = nearest_seen(scene, enemy)
    return _rouse(scene, enemy, player.at) if player else []


def alert(scene: Scene, enemy: Entity, to: Cell, *, own_turn: bool = False) -> list[Fact]:
    """Turn an enemy on a place."""
    if enemy.enemy_mind.state is not ALERT and not enemy.enemy_mind.glimpsed:
        _hesitate(enemy, own_turn=own_turn)
    return _rouse(scene, enemy, to)


def _hesitate(enemy: Entity, *, own_turn: bool) -> None:
    """Noticing takes long enough for the player to act once."""
    enemy.energy.delay(TICKS_PER_TURN if own_turn else 2 * TICKS_PER_TURN)


def _rouse(scene: Scene, enemy: Entity, to: Cell) -> list[Fact]:
    if not enemy_states.become_alert(enemy, to):
        return []
    shout = scene.pack.enemy[enemy.kind].shout
    return [
        Noticed(subject_of(enemy), to),
        *make_noise(scene, enemy.at, shout, Sound.VOICE, about=to),
    ]


def idle_enemies(scene: Scene, near: Cell) -> list[Entity]:
    """The enemies who could be sent on an errand, nearest first."""
    tied: tuple[Trait, ...] = ("no_hands", "rooted", "captor", "boss")
    idle = [
        enemy
        for enemy in scene.enemies()
        if enemy.enemy_mind.state is not ALERT
        and not any(scene.has_trait(enemy, trait) for trait in tied)
    ]
    return sorted(idle, key=lambda enemy: distance(enemy.at, near))
