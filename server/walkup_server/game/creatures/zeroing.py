"""Zeroing in: an enemy's aim improves for as long as a player stays put in his sight."""

from walkup_server.game.model.entities import Entity
from walkup_server.game.model.fighting import Zeroing
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.enemy_awareness import sees
from walkup_shared.geometry.grid import steps_between


def pips(scene: Scene, shooter: Entity, target: Entity) -> int:
    """How many earlier shots count toward the next."""
    zeroing = shooter.mind and shooter.mind.zeroing
    if not zeroing or zeroing.target != target.id:
        return 0
    is_near = steps_between(zeroing.origin, target.at) < scene.pack.rules.fight.zeroing_reach
    return zeroing.shots if is_near else 0


def note_shot(scene: Scene, shooter: Entity, target: Entity) -> None:
    """A player who is away cannot move, so the pips on them stay as they are."""
    mind, seat, fight = shooter.mind, scene.seat(target), scene.pack.rules.fight
    if not (mind and seat and fight.zeroing) or seat.away:
        return
    if not (mind.zeroing and pips(scene, shooter, target)):
        mind.zeroing = Zeroing(target.id, target.at)
    mind.zeroing.shots = min(fight.zeroing_shots, mind.zeroing.shots + 1)


def review(scene: Scene, enemy: Entity) -> None:
    """Clear an enemy's pips if his target has left his sight, or the place where he began."""
    mind = enemy.enemy_mind
    if mind.zeroing:
        target = scene.floor.entities.get(mind.zeroing.target)
        if not (target and pips(scene, enemy, target) and sees(scene, enemy, target)):
            mind.zeroing = None
