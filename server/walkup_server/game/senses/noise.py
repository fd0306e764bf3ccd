"""Noise: how far it carries, and what it makes enemies do."""

from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact, Sound, Sounded, Stirred, subject_at, subject_of
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import Cell, Mask, steps_between
from walkup_shared.geometry.routes import earshot

_ALARMING = (Sound.VOICE, Sound.GUNFIRE, Sound.BLAST, Sound.ALARM)


def make_noise(
    scene: Scene, source: Cell, loudness: int, sound: Sound, about: Cell | None = None
) -> list[Fact]:
    """Send whoever hears it, and is not already fighting, to the place that it is about."""
    if loudness < 2:
        return []
    heard = heard_in(scene, source, loudness)
    # A teammate's steps are no news to a player.
    facts: list[Fact] = [] if sound is Sound.STEPS else [Sounded(subject_at(source), sound, heard)]
    for enemy in scene.enemies():
        if heard >> enemy.at & 1 and not scene.has_trait(enemy, "machine"):
            facts += disturb(enemy, source if about is None else about)
            if sound in _ALARMING:
                enemy.enemy_mind.unease = scene.pack.rules.wary_turns
    return facts


def enemy_step_noise(scene: Scene, enemy: Entity) -> list[Fact]:
    """The sound of an enemy's step.

    Enemies know one another's boots, so only players take notice.
    """
    loudness = scene.pack.rules.boot_noise
    near = [one for one in scene.players() if steps_between(enemy.at, one.at) < 2 * loudness]
    if not near:
        return []
    if any(scene.has_trait(one, "keen_ears") for one in near):
        loudness *= 2
    if scene.has_trait(enemy, "silent") or all(
        steps_between(enemy.at, one.at) >= loudness for one in near
    ):
        return []
    return [Sounded(subject_at(enemy.at), Sound.STEPS, heard_in(scene, enemy.at, loudness))]


def disturb(enemy: Entity, about: Cell) -> list[Fact]:
    """Send an enemy who is not fighting to look at a place."""
    return [Stirred(subject_of(enemy))] if enemy_states.investigate(enemy, about) else []


def heard_in(scene: Scene, source: Cell, loudness: int) -> Mask:
    tiles = scene.pack.tiles
    closed = scene.tiles(tiles.closed)
    passable = scene.tiles(tiles.walkable) | closed
    return earshot(source, loudness, passable, closed, scene.pack.rules.door_muffling)
