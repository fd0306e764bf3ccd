"""Attacks that mark their tiles first, so that whoever is hit could have moved."""

from walkup_server.content.schema.creatures import Tactic
from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.actions import melee, shooting
from walkup_server.game.actions.throwing import throw
from walkup_server.game.building.destruction import smash
from walkup_server.game.building.devices import arm
from walkup_server.game.building.hazards import marked
from walkup_server.game.creatures.effects import add_affliction
from walkup_server.game.enemies.navigation import walk
from walkup_server.game.enemies.tactics import positioning, support
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Did, Erupted, Fact, Shouted, subject_at, subject_of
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
from walkup_shared.geometry.sight import cone

_CAMPING, _FLAME, _CHARGE, _STRAFE = 3, 4, 6, 2


def flush_out(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Throw a grenade at a foe who has stayed in one place."""
    return _lob(scene, enemy, "flush_out") if foe and enemy.enemy_mind.stale >= _CAMPING else None


def demolish(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Throw a charge at a foe who is behind cover."""
    covered = foe and positioning.is_sheltered(scene, foe.at, enemy.at)
    return _lob(scene, enemy, "demolish") if covered else None


def _lob(scene: Scene, enemy: Entity, tactic: Tactic) -> Done | None:
    """Throw a grenade at the lead.

    Not where it would catch the thrower or a friend, or where one is already fizzing.
    """
    mind, index = enemy.enemy_mind, support.device_in_pack(scene, enemy, fused=True)
    if (
        index is None
        or mind.lead is None
        or not has(scene.sight(enemy.at) & ~marked(scene), mind.lead)
    ):
        return None
    blast = scene.pack.device[scene.pack.item[enemy.gear.pack[index].kind].device].blast
    if distance(enemy.at, mind.lead) < blast.radius + 2 or any(
        steps_between(one.at, mind.lead) <= blast.radius
        for one in positioning.friends(scene, enemy)
    ):
        return None
    thrown, mind.stale = throw(scene, enemy, index, mind.lead), 0
    shout = Shouted(subject_of(enemy), tactic, warning=True)
    return Done(READY, [shout, *thrown.facts]) if isinstance(thrown, Done) else None


def scorch(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Mark a cone, and fill it with fire."""
    mind = enemy.enemy_mind
    if mind.marked:
        area, mind.marked, enemy.body.exposed = mask_of(mind.marked), [], True
        kindle(scene, area, fuelled=True)
        burnt = [
            fact
            for one in scene.actors_in(area)
            for fact in add_affliction(scene, one, scene.pack.rules.burning)
        ]
        return Done(READY, [Erupted(subject_at(enemy.at, "burning"), area), *burnt])
    flames = (
        cone(enemy.at, bearing(enemy.at, foe.at), 90, _FLAME) & scene.sight(enemy.at) if foe else 0
    )
    return (
        _mark(enemy, flames & ~(1 << enemy.at), "scorch") if foe and has(flames, foe.at) else None
    )


def charge(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Mark a line, and run down it through any furniture, into the first who is on it."""
    mind = enemy.enemy_mind
    if not mind.marked:
        if not foe or not 1 < distance(enemy.at, foe.at) <= _CHARGE:
            return None
        path = [*line(enemy.at, foe.at), *beyond(enemy.at, foe.at, 2)]
        return _mark(enemy, mask_of(path) & scene.sight(enemy.at), "charge")
    path, mind.marked = sorted(mind.marked, key=lambda at: steps_between(enemy.at, at)), []
    facts: list[Fact] = []
    for at in path:
        if not enemy.body.health or steps_between(enemy.at, at) != 1:
            break
        if (victim := scene.occupant(at)) and victim.actor and victim.body.health:
            facts += melee.strike(scene, enemy, victim).facts
            break
        facts += (
            []
            if scene.tile(at).walkable or scene.tile(at).opaque
            else smash(scene, subject_of(enemy), at)
        )
        step = walk(scene, enemy, at, daring=True) if enemy.body.health else None
        facts += step.facts if step else ()
    return Done(2 * READY, facts)


def strafe(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Call fire down on a line through the foe, across their way to it."""
    if not foe or has(marked(scene), foe.at) or enemy.enemy_mind.tactic == "strafe":
        return None
    across = STEPS[turned(bearing(enemy.at, foe.at), enemy.dice.pick((1, 2, 3)))]
    for at in [foe.at + across * n for n in range(-_STRAFE, _STRAFE + 1)]:
        if scene.tile(at).walkable:
            arm(scene, scene.pack.enemy[enemy.kind].deploys, at, None)
    return Done(READY, [Shouted(subject_of(enemy), "strafe", warning=True)])


def sweep(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Mark a lane through the foe, and rake it with a burst."""
    mind, gun, held = enemy.enemy_mind, shooting.gun_of(scene, enemy), enemy.gear.gun
    if gun and mind.marked:
        area, mind.marked = mask_of(mind.marked), []
        return shooting.rake(scene, enemy, gun, area)
    if not (foe and held and held.count):
        return None
    lane = mask_of([*line(enemy.at, foe.at)[-2:], *beyond(enemy.at, foe.at, 3)])
    return _mark(enemy, lane & scene.sight(enemy.at) | 1 << foe.at, "sweep")


def wind_up(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Mark the foe's tile and those beside it, and swing at whoever is still there."""
    mind = enemy.enemy_mind
    if mind.marked:
        victims, mind.marked = scene.actors_in(mask_of(mind.marked)), []
        facts = [fact for one in victims for fact in melee.strike(scene, enemy, one).facts]
        return Done(READY, facts or [Did(subject_of(enemy), Deed.SWUNG)])
    if not foe or steps_between(enemy.at, foe.at) > 1:
        return None
    toward = bearing(enemy.at, foe.at)
    arc = mask_of(enemy.at + STEPS[turned(toward, eighths)] for eighths in (-1, 0, 1))
    return _mark(enemy, arc, "wind_up")


def _mark(enemy: Entity, area: Mask, tactic: Tactic) -> Done:
    """Announce an attack on some tiles. However fast it is, the blow comes a whole turn later."""
    enemy.enemy_mind.marked = list(cells(area))
    cost = max(READY, enemy.energy.speed * TICKS_PER_TURN)
    return Done(cost, [Shouted(subject_of(enemy), tactic, warning=True)])
