"""What an enemy does when it is losing."""

from walkup_server.engine.energy import READY
from walkup_server.game.actions import inventory, subduing
from walkup_server.game.creatures.benefits import reveal
from walkup_server.game.enemies.navigation import clear_ground
from walkup_server.game.enemies.tactics import positioning
from walkup_server.game.enemies.tactics.plans import Plan, going, turns_worked
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.fighting import Act
from walkup_server.game.model.outcomes import Done
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import distance, grown
from walkup_shared.geometry.routes import reachable, route

_FLIGHT_STEPS, _SURRENDER_REACH, _SURRENDER_CHANCE = 7, 4, 60


def flee_when_hurt(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Run for a few steps, once a fight. After that it has nothing left to lose."""
    mind = enemy.enemy_mind
    is_running = 0 < turns_worked(enemy, "flee_when_hurt") < _FLIGHT_STEPS
    if not _is_hurt(enemy) or mind.lead is None:
        return None
    if "flee_when_hurt" in mind.spent and not is_running:
        return None
    free = clear_ground(scene, enemy)
    far = free & ~reachable(mind.lead, free, 2 * _FLIGHT_STEPS)
    return going(scene, enemy, route(enemy.at, far, free & ~grown(1 << mind.lead)))


def dose_when_hurt(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    doses = [at for at, one in enumerate(enemy.gear.pack) if scene.pack.item[one.kind].benefit]
    if not (doses and _is_hurt(enemy)):
        return None
    return Plan(Act.WORK, lambda: inventory.use(scene, enemy, doses[0]))


def surrender(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Badly hurt, cornered and alone, it may give up, and tell what it knows of the floor."""
    mind, prisoner = enemy.enemy_mind, scene.pack.rules.prisoner
    seat = scene.seat(foe) if foe and distance(enemy.at, foe.at) <= _SURRENDER_REACH else None
    if not (foe and seat and prisoner and 3 * enemy.body.health <= enemy.body.max_health):
        return None
    if "surrender" in mind.spent or positioning.friends(scene, enemy):
        return None

    def do() -> Done:
        mind.spent.append("surrender")
        if not enemy.dice.percent(_SURRENDER_CHANCE):
            return Done(0)
        return Done(READY, subduing.give_up(scene, enemy, foe) + reveal(scene, seat))

    return Plan(Act.WORK, do, cost=0)


def _is_hurt(enemy: Entity) -> bool:
    return 2 * enemy.body.health <= enemy.body.max_health
