"""Attacks that mark their tiles first, so that whoever is hit could have moved."""

from collections.abc import Callable

from walkup_server.content.schema.creatures import Tactic
from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.actions import melee, shooting
from walkup_server.game.building.destruction import smash
from walkup_server.game.building.devices import arm
from walkup_server.game.building.hazards import marked
from walkup_server.game.creatures.effects import add_affliction
from walkup_server.game.enemies.navigation import walk
from walkup_server.game.enemies.tactics.plans import Plan
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Did, Erupted, Fact, Shouted, subject_at, subject_of
from walkup_server.game.model.fighting import Act
from walkup_server.game.model.outcomes import Done
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.surfaces import kindle
from walkup_shared.geometry.grid import (
    STEPS,
    Mask,
    bearing,
    beyond,
    cells,
    distance,
    has,
    line,
    mask_of,
    steps_between,
    turned,
)
from walkup_shared.geometry.routes import reachable
from walkup_shared.geometry.sight import cone

_FLAME, _CHARGE, _STRAFE, _SWEEP = 4, 6, 2, 2


def scorch(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Mark a cone, and fill it with fire."""

    def burn(area: Mask) -> Done:
        enemy.body.exposed = True
        kindle(scene, area, fuelled=True)
        facts: list[Fact] = [Erupted(subject_at(enemy.at, "burning"), area)]
        for one in scene.actors_in(area):
            facts += add_affliction(scene, one, scene.pack.rules.burning)
        return Done(READY, facts)

    if enemy.enemy_mind.marked or not foe:
        return _hitting(enemy, burn)
    flames = cone(enemy.at, bearing(enemy.at, foe.at), 90, _FLAME) & scene.sight(enemy.at)
    return (
        marking(scene, enemy, flames & ~(1 << enemy.at), "scorch") if has(flames, foe.at) else None
    )


def charge(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Mark a line, and run down it through any furniture, into the first who is on it."""
    if enemy.enemy_mind.marked or not foe:
        return _hitting(enemy, lambda path: _run_down(scene, enemy, path))
    if not 1 < distance(enemy.at, foe.at) <= _CHARGE:
        return None
    path = [*line(enemy.at, foe.at), *beyond(enemy.at, foe.at, 2)]
    return marking(scene, enemy, mask_of(path) & scene.sight(enemy.at), "charge")


def _run_down(scene: Scene, enemy: Entity, path: Mask) -> Done:
    facts: list[Fact] = []
    for at in sorted(cells(path), key=lambda at: steps_between(enemy.at, at)):
        if not enemy.body.health or steps_between(enemy.at, at) != 1:
            break
        if (victim := scene.occupant(at)) and victim.actor and victim.body.health:
            facts += melee.strike(scene, enemy, victim, marked=True).facts
            break
        if not (scene.tile(at).walkable or scene.tile(at).opaque):
            facts += smash(scene, subject_of(enemy), at)
        step = walk(scene, enemy, at, daring=True) if enemy.body.health else None
        facts += step.facts if step else ()
    return Done(2 * READY, facts)


def strafe(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Call fire down on a line through the foe, across their way to it."""
    if not foe or has(marked(scene), foe.at) or enemy.enemy_mind.tactic == "strafe":
        return None

    def do() -> Done:
        across = STEPS[turned(bearing(enemy.at, foe.at), enemy.dice.pick((1, 2, 3)))]
        for at in [foe.at + across * n for n in range(-_STRAFE, _STRAFE + 1)]:
            if scene.tile(at).walkable:
                arm(scene, scene.pack.enemy[enemy.kind].deploys, at, None)
        return Done(READY, [Shouted(subject_of(enemy), "strafe", warning=True)])

    return Plan(Act.MARK, do)


def sweep(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Mark a row across the foe, and the tile before them, and rake it all with a burst."""
    gun, held = shooting.gun_of(scene, enemy), enemy.gear.gun
    if not (gun and held and held.count):
        return None
    if enemy.enemy_mind.marked or not foe:
        return _hitting(enemy, lambda area: shooting.rake(scene, enemy, gun, area))
    across = STEPS[turned(bearing(enemy.at, foe.at), 2)]
    row = [foe.at + across * n for n in range(-_SWEEP, _SWEEP + 1)]
    area = mask_of(at for at in row + line(enemy.at, foe.at)[-1:] if at >= 0)
    area &= scene.sight(enemy.at) & ~scene.tiles(scene.pack.tiles.opaque)
    return marking(scene, enemy, area | 1 << foe.at, "sweep")


def wind_up(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Mark the foe's tile and those beside it, and swing at whoever is still there."""

    def swing(area: Mask) -> Done:
        blows = [melee.strike(scene, enemy, one, marked=True) for one in scene.actors_in(area)]
        facts = [fact for one in blows for fact in one.facts]
        return Done(READY, facts or [Did(subject_of(enemy), Deed.SWUNG)])

    if enemy.enemy_mind.marked or not foe:
        return _hitting(enemy, swing)
    if steps_between(enemy.at, foe.at) > 1:
        return None
    toward = bearing(enemy.at, foe.at)
    arc = mask_of(enemy.at + STEPS[turned(toward, eighths)] for eighths in (-1, 0, 1))
    return marking(scene, enemy, arc, "wind_up")


def marking(scene: Scene, enemy: Entity, area: Mask, tactic: Tactic) -> Plan:
    """Announce an attack on some tiles. However fast it is, the blow comes a whole turn later."""
    cost = whole_turn(enemy)

    def do() -> Done:
        enemy.enemy_mind.marked = list(cells(area))
        scene.endanger(area)
        return Done(cost, [Shouted(subject_of(enemy), tactic, warning=True)])

    return Plan(Act.MARK, do, cost)


def whole_turn(enemy: Entity) -> int:
    return max(READY, enemy.energy.speed * TICKS_PER_TURN)


def can_leave(scene: Scene, foe: Entity, area: Mask, steps: int = 1) -> bool:
    """Whether somebody could walk off some tiles in time, as things stand."""
    free = scene.tiles(scene.pack.tiles.walkable) & ~scene.occupied()
    return bool(reachable(foe.at, free, steps) & free & ~area & ~marked(scene))


def _hitting(enemy: Entity, hit: Callable[[Mask], Done]) -> Plan | None:
    """The blow on the tiles that it has marked, if any."""
    mind = enemy.enemy_mind

    def do() -> Done:
        area, mind.marked = mask_of(mind.marked), []
        return hit(area)

    return Plan(Act.HIT_MARKED, do) if mind.marked else None
