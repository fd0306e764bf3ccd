"""Vaulting, pushing, flipping and breaching."""

from walkup_server.engine.energy import READY
from walkup_server.game.building.destruction import batter, smash, trigger
from walkup_server.game.creatures.effects import add_affliction
from walkup_server.game.creatures.stamina import can_exert, exert
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Did, Fact, Sound, subject_of
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.surfaces import reshape
from walkup_server.game.motion import Manner, move_creature
from walkup_server.game.senses.enemy_awareness import alert
from walkup_server.game.senses.noise import make_noise
from walkup_server.game.senses.player_vision import view_of
from walkup_shared.geometry.grid import STEPS, Cell, Direction, has

_SCRAPE = 6


def vault(scene: Scene, player: Entity, toward: Direction) -> Outcome:
    source, effort = player.at, scene.pack.rules.vault_stamina
    over, to = source + STEPS[toward], source + 2 * STEPS[toward]
    if not scene.tile(over).cover:
        return Refusal.NOTHING_THERE
    if not _is_clear(scene, player, to) or scene.occupant(to):
        return Refusal.BLOCKED
    if not can_exert(scene, player, effort):
        return Refusal.TIRED
    vaulted = Did(subject_of(player), Deed.VAULTED, scene.terrain_word(over))
    moved = move_creature(scene, player, to, Manner.VAULT)
    return Done(READY, [vaulted, *moved, *exert(scene, player, effort)])


def push(scene: Scene, player: Entity, toward: Direction) -> Outcome:
    """Push furniture one tile. Whoever is on the far side is stunned, and stops it."""
    at, to = player.at + STEPS[toward], player.at + 2 * STEPS[toward]
    tile, tiles, there = scene.tile(at), scene.pack.tiles, scene.floor.entities.at(to)
    if not tile.pushable or scene.floor.entities.at(at):
        return Refusal.NOTHING_THERE
    ground, victim = scene.tile(to), scene.occupant(to)
    in_the_way = any(one.solid or one.thing for one in there) and not (victim and victim.mind)
    uneven = (
        ground.stairs or ground.closes_to or ground.sparks or ground.hides or ground.cost != READY
    )
    if not _is_clear(scene, player, to) or (uneven and not victim) or in_the_way:
        return Refusal.BLOCKED
    player.body.aimed = False
    facts: list[Fact] = [Did(subject_of(player), Deed.PUSHED, scene.terrain_word(at))]
    if victim:
        facts += add_affliction(scene, victim, scene.pack.rules.stunned) + alert(
            scene, victim, player.at
        )
    else:
        furniture, floor = (tiles.names[scene.floor.terrain[one]] for one in (at, to))
        wear = scene.floor.wear.get(at, 0)
        facts += [reshape(scene, player, to, furniture), reshape(scene, player, at, floor)]
        facts += batter(scene, subject_of(player), to, wear) if wear else []
        for device in there:
            facts += trigger(scene, device)
    return Done(READY, facts + make_noise(scene, at, _SCRAPE, Sound.CLATTER))


def flip(scene: Scene, player: Entity, toward: Direction) -> Outcome:
    at = player.at + STEPS[toward]
    if not (upturned := scene.tile(at).flips_to):
        return Refusal.NOTHING_THERE
    player.body.aimed = False
    flipped = Did(subject_of(player), Deed.FLIPPED, scene.terrain_word(at))
    facts: list[Fact] = [flipped, reshape(scene, player, at, upturned)]
    return Done(READY, facts + make_noise(scene, at, _SCRAPE, Sound.CLATTER))


def breach(scene: Scene, player: Entity, at: Cell) -> Done | None:
    """With the tool for it, walking into plaster knocks it down."""
    tile = scene.tile(at)
    if not (
        scene.material(at).brittle
        and tile.opaque
        and not tile.opens_to
        and scene.has_trait(player, "breaches")
    ):
        return None
    facts = smash(scene, subject_of(player), at)
    noise = scene.pack.rules.glass_noise
    return Done(2 * READY, facts + make_noise(scene, at, noise, Sound.CLATTER)) if facts else None


def _is_clear(scene: Scene, player: Entity, at: Cell) -> bool:
    """Whether a player can see that a tile is walkable.

    What is out of sight counts as blocked, so that a refusal tells nothing.
    """
    return has(view_of(scene, player), at) and scene.tile(at).walkable
