"""What an enemy does when it is losing."""

from walkup_server.engine.energy import READY
from walkup_server.game.actions import inventory
from walkup_server.game.creatures.benefits import reveal
from walkup_server.game.enemies.navigation import clear_ground, head_for
from walkup_server.game.enemies.tactics import positioning
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Did, Fled, subject_of
from walkup_server.game.model.outcomes import Done, Outcome
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.spawn import lying
from walkup_shared.geometry.grid import distance, grown
from walkup_shared.geometry.routes import reachable

_FLIGHT_STEPS, _SURRENDER_REACH, _SURRENDER_CHANCE = 7, 4, 60


def flee_when_hurt(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Run for a few steps, once. After that it has nothing left to lose."""
    mind = enemy.enemy_mind
    if not _is_hurt(enemy) or mind.fled >= _FLIGHT_STEPS or mind.lead is None:
        return None
    free = clear_ground(scene, enemy)
    far = free & ~reachable(mind.lead, free, 2 * _FLIGHT_STEPS)
    done = head_for(scene, enemy, far, free & ~grown(1 << mind.lead))
    if not done:
        return None
    mind.fled += 1
    return Done(done.cost, [Fled(subject_of(enemy)), *done.facts]) if mind.fled == 1 else done


def dose_when_hurt(scene: Scene, enemy: Entity, foe: Entity | None) -> Outcome | None:
    doses = [at for at, one in enumerate(enemy.gear.pack) if scene.pack.item[one.kind].benefit]
    return inventory.use(scene, enemy, doses[0]) if doses and _is_hurt(enemy) else None


def surrender(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Badly hurt, alone and at close quarters, it may drop its gun and tell the floor's layout."""
    mind, prisoner = enemy.enemy_mind, scene.pack.rules.prisoner
    seat = scene.seat(foe) if foe and distance(enemy.at, foe.at) <= _SURRENDER_REACH else None
    if (
        not (seat and prisoner and 3 * enemy.body.health <= enemy.body.max_health)
        or "surrender" in mind.spent
    ):
        return None
    if positioning.friends(scene, enemy):
        return None
    mind.spent.append("surrender")
    if not enemy.dice.percent(_SURRENDER_CHANCE):
        return None
    entities, enemy.body.health = scene.floor.entities, 0
    entities.remove(enemy)
    entities.add(Entity(prisoner, enemy.at))
    if enemy.gear.gun and not mind.empty_handed:
        entities.add(lying(enemy.gear.gun, enemy.at))
    seat.deeds.kills += 1
    return Done(READY, [Did(subject_of(enemy), Deed.SURRENDERED), *reveal(scene, seat)])


def _is_hurt(enemy: Entity) -> bool:
    return 2 * enemy.body.health <= enemy.body.max_health
