"""Dodging: a move makes a creature harder to hit for one turn, unless it only shuffles."""

from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import Cell


def dodge_at(creature: Entity, tick: int) -> int:
    """The points that come off a shot at it on one of its floor's ticks."""
    points, until = creature.body.dodge
    return points if tick <= until else 0


def dodge_after(scene: Scene, creature: Entity, to: Cell, *, dash: bool) -> tuple[int, int]:
    """What `Body.dodge` would be after a move to a tile."""
    fight, now, body = scene.pack.rules.fight, scene.floor.ticks, creature.body
    since = now - fight.trail_turns * TICKS_PER_TURN
    if any(at == to and left >= since for at, left in body.trail):
        return body.dodge
    # On one tick enemies act first, so a turn from an enemy's move ends a tick sooner.
    until = now + TICKS_PER_TURN - (1 if creature.mind else 0)
    return (fight.dash_dodge if dash else fight.step_dodge), until


def earn_dodge(scene: Scene, creature: Entity, source: Cell, *, dash: bool) -> None:
    """Credit a move that has just been made."""
    fight, now, body = scene.pack.rules.fight, scene.floor.ticks, creature.body
    if fight.step_dodge or fight.dash_dodge:
        since = now - fight.trail_turns * TICKS_PER_TURN
        body.dodge = dodge_after(scene, creature, creature.at, dash=dash)
        body.trail = [*[one for one in body.trail if one[1] >= since], (source, now)]
