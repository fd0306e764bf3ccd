"""Attacks that mark their tiles first, so that whoever is hit could have moved."""

from walkup_server.content.cast import Tactic
from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game import melee, shooting
from walkup_server.game.components import Entity
from walkup_server.game.facts import Deed, Did, Shouted, figure
from walkup_server.game.outcomes import Done, Outcome
from walkup_server.game.scene import Scene
from walkup_server.game.tactics import footwork
from walkup_server.game.throwing import throw
from walkup_shared.grid import (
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

_CAMPING, _SAFE_THROW = 3, 3


def flush_out(scene: Scene, enemy: Entity, foe: Entity | None) -> Outcome | None:
    """Throw a grenade at a foe who has stayed in one place, unless a friend is near it."""
    mind, pack = enemy.thoughts, scene.pack
    grenades = [at for at, thing in enumerate(enemy.gear.pack) if pack.item[thing.kind].device]
    if not grenades or mind.lead is None or mind.stale < _CAMPING:
        return None
    if distance(enemy.at, mind.lead) < _SAFE_THROW or not has(scene.sight(enemy.at), mind.lead):
        return None
    if any(steps_between(one.at, mind.lead) <= 1 for one in footwork.friends(scene, enemy)):
        return None
    thrown, mind.stale = throw(scene, enemy, grenades[0], mind.lead), 0
    shout = Shouted(figure(enemy), "flush_out", warning=True)
    return Done(READY, [shout, *thrown.facts]) if isinstance(thrown, Done) else None


def sweep(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Mark a lane through the foe, and rake it with a burst."""
    mind, gun, held = enemy.thoughts, shooting.gun_of(scene, enemy), enemy.gear.gun
    if gun and mind.marked:
        area, mind.marked = mask_of(mind.marked), []
        return shooting.rake(scene, enemy, gun, area)
    if not (foe and held and held.count):
        return None
    lane = mask_of([*line(enemy.at, foe.at)[-2:], *beyond(enemy.at, foe.at, 3)])
    return _mark(enemy, lane & scene.sight(enemy.at) | 1 << foe.at, "sweep")


def wind_up(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Mark the foe's tile and those beside it, and swing at whoever is still there."""
    mind = enemy.thoughts
    if mind.marked:
        victims, mind.marked = scene.actors_in(mask_of(mind.marked)), []
        facts = [fact for one in victims for fact in melee.strike(scene, enemy, one).facts]
        return Done(READY, facts or [Did(figure(enemy), Deed.SWUNG)])
    if not foe or steps_between(enemy.at, foe.at) > 1:
        return None
    toward = bearing(enemy.at, foe.at)
    arc = mask_of(enemy.at + STEPS[turned(toward, eighths)] for eighths in (-1, 0, 1))
    return _mark(enemy, arc, "wind_up")


def _mark(enemy: Entity, area: Mask, tactic: Tactic) -> Done:
    """However fast it is, the blow comes a whole turn later."""
    enemy.thoughts.marked = list(cells(area))
    cost = max(READY, enemy.energy.speed * TICKS_PER_TURN)
    return Done(cost, [Shouted(figure(enemy), tactic, warning=True)])
