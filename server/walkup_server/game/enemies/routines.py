"""What an enemy does while it is not alert: patrol, guard, investigate and search.

Each action is planned one action ahead, and a sharp turn is an action of its own, so that a player
can read what is coming.
"""

from walkup_server.engine.energy import READY
from walkup_server.game.actions.fixtures import switch
from walkup_server.game.enemies.navigation import clear_ground, walk, way_to
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import CALM, SEARCHING, SUSPICIOUS, WARY, Entity
from walkup_server.game.model.outcomes import Done
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.clues import look_for_clues
from walkup_server.game.senses.enemy_awareness import idle_enemies
from walkup_shared.geometry.grid import STEPS, Cell, Direction, bearing, cells, grown, turned
from walkup_shared.geometry.routes import reachable

_PAUSE = (2, 4)
_SEARCH_REACH = 4
_A_LOOK_ROUND = 2
"""With nothing worse than a noise to go on, patience runs out this much faster."""
_AHEAD = {way: [turned(way, eighths) for eighths in (-1, 0, 1)] for way in STEPS}
_LOOKING = (SUSPICIOUS, SEARCHING)


def next_tile(enemy: Entity) -> Cell | None:
    """The tile that it will step onto or turn toward."""
    mind = enemy.enemy_mind
    if mind.route:
        return mind.route[0]
    return enemy.at + STEPS[mind.glance] if mind.glance else None


def take_calm_turn(scene: Scene, enemy: Entity) -> Done:
    mind = enemy.enemy_mind
    if mind.state in _LOOKING:
        mind.patience -= 1
    elif mind.state is WARY:
        enemy_states.relax(enemy)
    done = _restore_power(scene, enemy) or _carry_on(scene, enemy)
    if not enemy.body.health:
        return done
    facts = look_for_clues(scene, enemy)
    if mind.lead is not None or not (mind.route or mind.glance):
        _plan(scene, enemy)
    return Done(done.cost, [*done.facts, *facts]) if facts else done


def start_searching(scene: Scene, enemy: Entity) -> None:
    rules = scene.pack.rules
    enemy_states.search(enemy, None, patience=rules.search_turns, unease=rules.wary_turns)


def _restore_power(scene: Scene, enemy: Entity) -> Done | None:
    breakers = scene.tiles(scene.pack.tiles.tripped)
    breakers = breakers and breakers & grown(1 << enemy.at)
    if not breakers or enemy not in idle_enemies(scene, enemy.at):
        return None
    at = next(cells(breakers))
    return switch(scene, enemy, at) if scene.tile(at).switches_to else None


def _carry_on(scene: Scene, enemy: Entity) -> Done:
    mind = enemy.enemy_mind
    if mind.glance:
        mind.facing, mind.glance = mind.glance, None
    elif mind.route:
        toward = bearing(enemy.at, mind.route[0])
        if toward in _AHEAD[mind.facing]:
            pace = scene.pack.rules.stroll if mind.state in (CALM, WARY) else READY
            if done := walk(scene, enemy, mind.route[0], pace):
                if enemy.at == mind.route[0]:
                    del mind.route[0]
                return done
            mind.route = []
        mind.facing = toward
    return Done(READY)


def _plan(scene: Scene, enemy: Entity) -> None:
    mind = enemy.enemy_mind
    if mind.lead is not None:
        mind.route = [] if scene.has_trait(enemy, "captor") else way_to(scene, enemy, mind.lead)
        mind.glance = None if mind.route else bearing(enemy.at, mind.lead)
        mind.lead, mind.patience = None, scene.pack.rules.search_turns + len(mind.route)
    elif mind.state is SUSPICIOUS and mind.unease:
        start_searching(scene, enemy)
    elif mind.state is SUSPICIOUS and mind.patience > 0:
        mind.glance, mind.patience = _next_view(scene, enemy), mind.patience - _A_LOOK_ROUND
    elif mind.state is SEARCHING and mind.patience > 0:
        nearby = reachable(enemy.at, clear_ground(scene, enemy), _SEARCH_REACH)
        if not scene.has_trait(enemy, "captor"):
            mind.route = way_to(scene, enemy, enemy.dice.pick(list(cells(nearby))))
        mind.glance = None if mind.route else _next_view(scene, enemy)
    elif mind.state in _LOOKING:
        enemy_states.give_up(enemy)
    elif mind.patience > 0:
        mind.patience -= 1
    else:
        _resume_routine(scene, enemy)


def _resume_routine(scene: Scene, enemy: Entity) -> None:
    mind = enemy.enemy_mind
    mind.beat.append(mind.beat.pop(0))
    mind.route = way_to(scene, enemy, mind.beat[0])
    if not mind.route and mind.routine != "stand":
        mind.glance = _next_view(scene, enemy)
    mind.patience = enemy.dice.between(*_PAUSE)


def _next_view(scene: Scene, enemy: Entity) -> Direction:
    """The next quarter turn clockwise that does not face a wall."""
    views = [turned(enemy.enemy_mind.facing, eighths) for eighths in (2, 4, 6)]
    return next((view for view in views if not scene.tile(enemy.at + STEPS[view]).opaque), views[0])
