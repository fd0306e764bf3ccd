"""An alert enemy's turn: it shows what it will do, and then does that or nothing worse.

Intents are made whenever the clock stops for the players. One that has become impossible gives way
to something harmless, or to a pause until the next has been shown.
"""

from msgspec.structs import replace

from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.creatures import zeroing
from walkup_server.game.enemies.navigation import escape
from walkup_server.game.enemies.routines import start_searching
from walkup_server.game.enemies.tactics import attacks, throws
from walkup_server.game.enemies.tactics.choice import choose_foe, instant_plan, plans
from walkup_server.game.enemies.tactics.plans import Plan, actions_before, claimed, going, waiting
from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.facts import Fact, Fled, Shouted, subject_of
from walkup_server.game.model.fighting import ATTACKS, Act, Intent
from walkup_server.game.model.outcomes import Done
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import Cell, bearing, has, mask_of, steps_between

SHOUTED = (
    "suppress",
    "take_cover",
    "flank",
    "duck",
    "lie_in_wait",
    "radio",
    "raise_alarm",
    "fetch_help",
    "build",
    "revive",
)
"""Called out as they begin. The big attacks make their own announcements."""
_RUNNING_AWAY = ("flee_when_hurt", "fetch_help")


def show_intents(scene: Scene) -> None:
    """Give each alert enemy in view an intent. An attack that is still to come is kept."""
    alert = [one for one in scene.enemies() if one.enemy_mind.state is ALERT]
    shown = {one.id: one.enemy_mind.intent for one in alert}
    for enemy in alert:
        enemy.enemy_mind.intent = None
        zeroing.review(scene, enemy)
    for enemy in alert:
        if watchers := _watchers(scene, enemy):
            enemy.enemy_mind.intent = _next_intent(scene, enemy, shown[enemy.id], watchers[0])


def take_alert_turn(scene: Scene, enemy: Entity) -> Done:
    mind, foe = enemy.enemy_mind, choose_foe(scene, enemy)
    zeroing.review(scene, enemy)
    if mind.marked and scene.would_surprise(mask_of(mind.marked)):
        return Done(READY // 2)
    instant = None if mind.marked else instant_plan(scene, enemy, foe)
    if instant and isinstance(done := instant.do(), Done):
        return done

    intent = mind.intent
    if intent and not mind.marked and (plan := _as_shown(scene, enemy, foe, intent)):
        if plan.act in ATTACKS and not intent.warned:
            return _pause(scene, enemy)
        intent.begun = True
        return _carry_out(scene, enemy, foe, plan)
    if not (plan := next(plans(scene, enemy, foe), None)):
        mind.tactic, mind.marked = "", []
        if not foe:
            start_searching(scene, enemy)
        return Done(READY)
    is_watched = _watchers(scene, enemy) or (foe and _is_played(scene, foe))
    if is_watched and not mind.marked and (plan.act in ATTACKS or (intent and intent.begun)):
        return _pause(scene, enemy)
    return _carry_out(scene, enemy, foe, plan)


def _next_intent(scene: Scene, enemy: Entity, last: Intent | None, watcher: Entity) -> Intent:
    mind = enemy.enemy_mind
    is_pending = last and last.act in ATTACKS and not last.begun and last.warned
    mind.intent = last if is_pending else None
    foe = choose_foe(scene, enemy)
    plan: Plan | None = None
    if way_out := escape(scene, enemy):
        plan = replace(waiting(act=Act.MOVE), path=way_out, tactic="evade")
    elif last and is_pending and not mind.marked:
        plan = _as_shown(scene, enemy, foe, last)
    mind.intent = None
    plan = plan or next(plans(scene, enemy, foe), None) or waiting()
    path = _path_this_turn(scene, enemy, plan, foe or watcher)
    if plan.act is Act.MOVE and not path:
        plan = replace(waiting(), tactic=plan.tactic)
    target = foe.id if foe and plan.act in (*ATTACKS, Act.AIM) else 0
    is_same = last and (last.act, last.target, last.at) == (plan.act, target, plan.at)
    is_unready = foe and target and _is_played(scene, foe) and not foe.energy.ready
    warned = not is_unready or bool(last and is_same and last.warned)
    return Intent(
        plan.tactic, plan.act, plan.cost, target, path, plan.at, plan.item, plan.count, warned
    )


def _path_this_turn(scene: Scene, enemy: Entity, plan: Plan, player: Entity) -> list[Cell]:
    """As far as it can get before a player's next turn, short of where a friend means to stop."""
    path = list(plan.path[: max(1, actions_before(player, enemy, max(1, plan.cost)))])
    doors = [number for number, at in enumerate(path) if scene.tile(at).opens_to]
    path = path[: doors[0] + 1] if doors else path
    taken = claimed(scene, enemy) if plan.act is Act.MOVE else 0
    while path and has(taken, path[-1]):
        path.pop()
    return path


def _as_shown(scene: Scene, enemy: Entity, foe: Entity | None, intent: Intent) -> Plan | None:
    """The plan that carries on with an intent, if that is still possible and has more to do."""
    plan: Plan | None = None
    if intent.act is Act.MOVE:
        if intent.path[:1] == [enemy.at]:
            del intent.path[0]
        if intent.path and steps_between(enemy.at, intent.path[0]) == 1:
            plan = going(scene, enemy, intent.path, intent.cost)
    elif intent.act is Act.THROW and intent.at is not None and not intent.begun:
        plan = throws.throwing(scene, enemy, intent.at, intent.tactic)
    elif intent.target and not (foe and foe.id == intent.target):
        return None
    elif intent.act is Act.SHOOT and foe:
        plan = attacks.firing(scene, enemy, foe, pinning=intent.tactic == "suppress")
    elif intent.act is Act.STRIKE or not intent.begun:
        shown = intent.tactic, intent.act
        plan = next(
            (one for one in plans(scene, enemy, foe) if (one.tactic, one.act) == shown), None
        )
        plan = plan or (waiting() if intent.act is Act.WAIT and foe else None)
    return plan and replace(plan, tactic=intent.tactic)


def _carry_out(scene: Scene, enemy: Entity, foe: Entity | None, plan: Plan) -> Done:
    mind, name = enemy.enemy_mind, plan.tactic
    facts: list[Fact] = []
    if name != mind.tactic:
        mind.streak = 0
        if name in SHOUTED:
            facts.append(Shouted(subject_of(enemy), name))
        elif name == "flee_when_hurt":
            mind.spent.append(name)
            facts.append(Fled(subject_of(enemy)))
    if not isinstance(done := plan.do(), Done):
        return Done(READY)
    # A walk to some work is no part of it.
    is_progress = plan.act is not Act.MOVE or name == "flee_when_hurt"
    mind.tactic, mind.streak = name, mind.streak + 1 if is_progress else 0
    mind.stale, mind.cooldown = mind.stale + 1, max(0, mind.cooldown - 1)
    if foe and name not in _RUNNING_AWAY:
        mind.facing = bearing(enemy.at, foe.at)
    return Done(done.cost, [*facts, *done.facts])


def _pause(scene: Scene, enemy: Entity) -> Done:
    """Wait until just after a player's next move, by when a new intent will have shown."""
    players = [scene.character(seat) for seat in scene.seats() if seat.in_play]
    ticks = min([one.energy.ticks_to() for one in players], default=0)
    enemy.energy.delay(1 + min(ticks, TICKS_PER_TURN))
    return Done(0)


def _watchers(scene: Scene, enemy: Entity) -> list[Entity]:
    """The players at the keys who have it in view."""
    seats = [one for one in scene.seats() if one.in_play and enemy.id in one.knowledge.in_view]
    return [scene.character(one) for one in seats]


def _is_played(scene: Scene, player: Entity) -> bool:
    seat = scene.seat(player)
    return seat is not None and seat.in_play
