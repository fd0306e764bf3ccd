"""The one place where a creature's position changes, and what follows from that.

An action decides whether a move is possible and what it costs. The rest is decided here, by the
manner of the move.
"""

from enum import Enum, auto
from typing import Final, assert_never

from walkup_server.engine.energy import NORMAL_SPEED
from walkup_server.game.building.destruction import smash
from walkup_server.game.building.hazards import land
from walkup_server.game.creatures.damage import deal_indirect_damage
from walkup_server.game.creatures.dodging import earn_dodge
from walkup_server.game.creatures.pickups import step_on
from walkup_server.game.creatures.stamina import exert, step_noise
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.facts import Deed, Did, Fact, Moved, Sound, subject_at, subject_of
from walkup_server.game.model.scene import Scene, free_tile_near
from walkup_server.game.senses.noise import enemy_step_noise, make_noise
from walkup_shared.geometry.grid import STEPS, Cell, bearing, steps_between


class Manner(Enum):
    WALK = auto()
    """At the creature's own gait. Only a walk pulls a load along."""
    VAULT = auto()
    TUMBLE = auto()
    """A slide or a dive."""
    ASIDE = auto()
    """Into the place of a teammate who pushes past."""
    KNOCKED = auto()
    DRAGGED = auto()


WALK: Final = Manner.WALK


def move_creature(
    scene: Scene, creature: Entity, to: Cell, manner: Manner, *, past: Entity | None = None
) -> list[Fact]:
    """Move somebody, alive or dead, on their floor. `past` is a teammate who gives up the tile."""
    source = creature.at
    facts: list[Fact] = [_set_down(creature, to)]
    if past:
        facts.append(_set_down(past, source))
    _dodge(scene, creature, source, manner)
    facts += _consequences(scene, creature, manner)
    if past:
        facts += _consequences(scene, past, Manner.ASIDE)
    if creature.seat is not None:
        if manner is WALK:
            facts += _pull_load(scene, creature, source)
        _break_stretched_grips(scene)
    return facts


def knock_back(scene: Scene, victim: Entity, source: Cell) -> list[Fact]:
    """Drive somebody one tile away from a place, and through glass if that is there."""
    to = victim.at + STEPS[bearing(source, victim.at)]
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
    return facts + move_creature(scene, victim, to, Manner.KNOCKED)


def bring_onto_floor(scene: Scene, creature: Entity, near: Cell) -> list[Fact]:
    """Add somebody to a floor, on the nearest free tile to a place.

    A player could not see what they were coming to, so the tile does nothing to them yet.
    """
    _set_down(creature, free_tile_near(scene, near))
    creature.body.dodge, creature.body.trail = (0, 0), []
    scene.floor.entities.add(creature)
    if creature.seat is not None:
        return []
    return [Did(subject_of(creature), Deed.ENTERED), *land(scene, creature)]


def _set_down(creature: Entity, to: Cell) -> Moved:
    source, creature.at = creature.at, to
    if creature.actor:
        creature.actor.body.aimed, creature.actor.body.cover = False, None
    if creature.mind:
        creature.mind.zeroing = None
    return Moved(subject_of(creature), source)


def _dodge(scene: Scene, creature: Entity, source: Cell, manner: Manner) -> None:
    """Only a move of one's own counts, and of enemies only those who are made for it dodge."""
    if manner is WALK and creature.mind:
        if creature.mind.state is ALERT and scene.has_trait(creature, "dodges"):
            earn_dodge(scene, creature, source, dash=True)
    elif manner is WALK:
        earn_dodge(scene, creature, source, dash=creature.body.sprinting)
    elif manner in (Manner.VAULT, Manner.TUMBLE):
        earn_dodge(scene, creature, source, dash=True)


def _consequences(scene: Scene, creature: Entity, manner: Manner) -> list[Fact]:
    if manner is WALK:
        return _enemy_step(scene, creature) if creature.mind else _player_step(scene, creature)
    if creature.mind:
        creature.mind.route = []
        enemy_states.interrupt(creature)
    match manner:
        case Manner.VAULT:
            creature.body.crouched = False
            thud = make_noise(scene, creature.at, scene.pack.rules.sprint_noise, Sound.STEPS)
            return thud + _pick_up(scene, creature) + land(scene, creature, hard=True)
        case Manner.TUMBLE:
            creature.body.crouched, creature.body.sprinting = True, False
            return _pick_up(scene, creature) + land(scene, creature, hard=True)
        case Manner.KNOCKED:
            return land(scene, creature, hard=True)
        case Manner.ASIDE:
            return land(scene, creature)
        case Manner.DRAGGED:
            # The fallen take no more harm, and whoever drags them has just crossed the tile.
            return []
        case _:
            assert_never(manner)


def _enemy_step(scene: Scene, enemy: Entity) -> list[Fact]:
    running = enemy.enemy_mind.state is ALERT and enemy.energy.speed > NORMAL_SPEED
    return enemy_step_noise(scene, enemy) + land(scene, enemy, hard=running)


def _player_step(scene: Scene, player: Entity) -> list[Fact]:
    tile, running, facts = scene.tile(player.at), player.body.sprinting, list[Fact]()
    if tile.hides == "always":
        facts.append(Did(subject_of(player), Deed.HID, scene.terrain_word(player.at)))
    facts += make_noise(scene, player.at, step_noise(scene, player, tile.noise), Sound.STEPS)
    facts += step_on(scene, player)
    if running:
        facts += exert(scene, player, 1)
    return facts + land(scene, player, hard=running)


def _pick_up(scene: Scene, creature: Entity) -> list[Fact]:
    return [] if creature.mind else step_on(scene, creature)


def _pull_load(scene: Scene, player: Entity, vacated: Cell) -> list[Fact]:
    """The load takes the tile just left, unless something has come between them."""
    seat = scene.seat(player)
    if not (seat and seat.grip):
        return []
    load = scene.load_of(seat)
    if load is None or steps_between(load.at, vacated) > 1 or scene.occupant(vacated):
        seat.grip = None
        return []
    return move_creature(scene, load, vacated, Manner.DRAGGED)


def _break_stretched_grips(scene: Scene) -> None:
    for seat in scene.run.seats:
        if seat.grip and seat.floor == scene.floor.number:
            load = scene.load_of(seat)
            if load is None or steps_between(load.at, scene.character(seat).at) > 1:
                seat.grip = None
