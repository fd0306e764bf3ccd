"""What a tactic proposes, and the proposals that many tactics share."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from walkup_server.engine.energy import READY
from walkup_server.game.enemies.navigation import perils, walk
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact
from walkup_server.game.model.fighting import Act
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import Cell, Mask, has, mask_of
from walkup_shared.geometry.routes import route


class Plan(Struct, frozen=True):
    """An action that has not been taken yet. But for `do`, its fields are those of an `Intent`."""

    act: Act
    do: Callable[[], Outcome]
    cost: int = READY
    path: Sequence[Cell] = ()
    at: Cell | None = None
    item: str = ""
    count: int = 0
    tactic: str = ""
    """The name to go by, if not that of the tactic that proposed it."""


def waiting(*facts: Fact, act: Act = Act.WAIT, count: int = 0) -> Plan:
    """An action in which nothing happens but these facts."""
    return Plan(act, lambda: Done(READY, facts), count=count)


def going(scene: Scene, enemy: Entity, way: Sequence[Cell], cost: int = READY) -> Plan | None:
    """A walk, if its first step can be taken."""
    if not way or scene.occupant(way[0]) or has(perils(scene, enemy), way[0]):
        return None
    return Plan(Act.MOVE, lambda: walk(scene, enemy, way[0], cost) or Refusal.BLOCKED, cost, way)


def dashing(scene: Scene, enemy: Entity, goals: Mask, through: Mask) -> Plan | None:
    """A run to the nearest of some tiles that no friend has shown that it is making for."""
    way = route(enemy.at, goals & ~claimed(scene, enemy), through)
    return going(scene, enemy, way, scene.pack.rules.sprinting_step)


def claimed(scene: Scene, enemy: Entity) -> Mask:
    """The tiles on which the others mean to stop."""
    intents = [one.enemy_mind.intent for one in scene.enemies() if one is not enemy]
    return mask_of(one.path[-1] for one in intents if one and one.path)


def next_turn_in(player: Entity) -> int:
    """The ticks until a player can next act, if any move that they have now is an ordinary one."""
    return player.energy.ticks_to(2 * READY if player.energy.ready else READY)


def actions_within(enemy: Entity, ticks: int, cost: int = READY) -> int:
    spare = enemy.energy.stored + enemy.energy.speed * ticks - READY
    return 0 if spare < 0 else 1 + spare // max(1, cost)


def turns_worked(enemy: Entity, tactic: str) -> int:
    mind = enemy.enemy_mind
    return mind.streak if mind.tactic == tactic else 0
