"""What a round does besides hitting its target: where a miss goes, and what it passes through."""

from walkup_protocol.view import Odds
from walkup_server.content.schema.items import Gun
from walkup_server.game.building.destruction import batter, smash, trigger
from walkup_server.game.creatures.damage import deal_indirect_damage, through_armour
from walkup_server.game.creatures.effects import add_affliction
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact, subject_at, subject_of
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.surfaces import kindle
from walkup_server.game.motion import knock_back
from walkup_server.game.senses.enemy_awareness import alert
from walkup_shared.geometry.grid import STEPS, Cell, bearing, beyond, cell, distance, grown, turned

_INTO_COVER = 60
_OVERSHOOT = 8


def break_glass(scene: Scene, shooter: Entity, path: list[Cell]) -> list[Fact]:
    facts: list[Fact] = []
    for at in path:
        if scene.material(at).shatters and not scene.tile(at).cover:
            facts += smash(scene, subject_of(shooter), at)
    return facts


def stray(scene: Scene, shooter: Entity, gun: Gun, target: Cell, odds: Odds) -> list[Fact]:
    """Send a missed round on its way.

    A miss hits the target's cover, or else flies on, a little to one side or straight.
    """
    dice = shooter.dice
    if odds.behind and dice.percent(_INTO_COVER):
        return strike_tile(scene, shooter, gun, cell(*odds.behind[-1]))
    aside = STEPS[turned(bearing(shooter.at, target), 2)] * dice.between(-1, 1)
    path = [at for at in beyond(shooter.at, target + aside, _OVERSHOOT) if at != target]
    return fly(scene, shooter, gun, path)


def fly(scene: Scene, shooter: Entity, gun: Gun, path: list[Cell]) -> list[Fact]:
    """Carry a stray round along its path.

    A round that was not meant for them hits only enemies: no player is shot unawares.
    """
    facts: list[Fact] = []
    for at in path:
        tile, victim = scene.tile(at), scene.occupant(at)
        if victim and victim.mind:
            return facts + graze(scene, shooter, victim, gun.damage)
        if tile.opaque or tile.cover:
            return facts + strike_tile(scene, shooter, gun, at)
        facts += break_glass(scene, shooter, [at])
    return facts


def graze(scene: Scene, shooter: Entity, victim: Entity, damage: int) -> list[Fact]:
    cause = subject_at(shooter.at, "stray", shooter.seat)
    facts = deal_indirect_damage(scene, cause, victim, through_armour(scene, victim, damage))
    return facts + startle(scene, shooter, victim)


def strike_tile(scene: Scene, shooter: Entity, gun: Gun, at: Cell) -> list[Fact]:
    facts = batter(scene, subject_of(shooter), at, gun.damage)
    for device in scene.floor.entities.at(at):
        facts += trigger(scene, device)
    if "ignites" in gun.traits:
        kindle(scene, 1 << at, fuelled=True)
    return facts


def startle(scene: Scene, shooter: Entity, enemy: Entity) -> list[Fact]:
    """An enemy who is shot at by a player, or nearly, turns on the place that it came from."""
    if shooter.seat is None or not (enemy.mind and enemy.body.health):
        return []
    return alert(scene, enemy, shooter.at)


def follow_through(scene: Scene, shooter: Entity, gun: Gun, target: Entity, at: Cell) -> list[Fact]:
    """What a gun's traits add to a hit on a target, who stood `at`."""
    facts: list[Fact] = []
    if "spreads" in gun.traits:
        for other in scene.actors_in(grown(1 << at)):
            if other.mind and other is not target and other is not shooter:
                facts += graze(scene, shooter, other, gun.damage // 2)
    if "pierces" in gun.traits:
        facts += fly(scene, shooter, gun, beyond(shooter.at, at, _OVERSHOOT)[1:])
    if "ignites" in gun.traits:
        facts += add_affliction(scene, target, scene.pack.rules.burning)
    if "knocks_back" in gun.traits and target.body.health:
        close = distance(shooter.at, at) <= gun.best_range
        facts += knock_back(scene, target, shooter.at) if close else []
    return facts
