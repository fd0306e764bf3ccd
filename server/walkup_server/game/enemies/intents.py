"""An alert enemy's turn: it shows what it will do, and then does that or nothing worse.

Intents are made whenever the clock stops for the players. One that has become impossible gives way
to something harmless, or to a pause until the next has been shown.
"""

from msgspec.structs import replace

from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.creatures import zeroing
from walkup_server.game.enemies.navigation import escape
from walkup_server.game.enemies.routines import start_searching
from walkup_server.game.enemies.tactics import attacks, positioning, throws
from walkup_server.game.enemies.tactics.choice import choose_foe, instant_plan, plans
from walkup_server.game.enemies.tactics.plans import (
    Plan,
    actions_within,
    claimed,
    going,
    next_turn_in,
    waiting,
)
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
    """Give each alert enemy an intent, seen or not, so that being watched changes nothing."""
    alert = [one for one in scene.enemies() if one.enemy_mind.state is ALERT]
    earlier = [one.enemy_mind.intent for one in alert]
    for enemy in alert:
        enemy.enemy_mind.intent = None
        zeroing.review(scene, enemy)
    for enemy, last in zip(alert, earlier, strict=True):
        enemy.enemy_mind.intent = _next_intent(scene, enemy, last)


def take_alert_turn(scene: Scene, enemy: Entity) -> Done:
    """Do the first of these that applies.

    1. Hold a marked attack until whoever stands there has had a move.
    2. Call out or give up, which takes no time.
    3. Carry on with the intent, once its target has been `warned`.
    4. Having `begun` it, do nothing else `until` the time that it was shown for.
    5. Do something harmless, or else wait for the next intent.
    """
    mind, foe = enemy.enemy_mind, choose_foe(scene, enemy)
    zeroing.review(scene, enemy)
    if mind.marked and scene.would_surprise(mask_of(mind.marked)):
        return Done(READY // 2)
    instant = None if mind.marked else instant_plan(scene, enemy, foe)
    if instant and isinstance(done := instant.do(), Done):
        return done

    intent = None if mind.marked else mind.intent
    if intent and (plan := _as_shown(scene, enemy, foe, intent)):
        if not intent.warned:
            return _pause(scene, enemy)
        intent.begun = True
        return _carry_out(scene, enemy, foe, plan)
    if intent and intent.begun and scene.floor.ticks <= intent.until:
        return _pause(scene, enemy)
    # What was shown is called off for good: from another tile, its odds would be others.
    if intent and intent.act in ATTACKS:
        mind.intent = None
    if plan := next(plans(scene, enemy, foe), None):
        return _pause(scene, enemy) if plan.act in ATTACKS else _carry_out(scene, enemy, foe, plan)
    mind.tactic, mind.marked = "", []
    if not foe:
        start_searching(scene, enemy)
    return Done(READY)


def _next_intent(scene: Scene, enemy: Entity, last: Intent | None) -> Intent:
    plan, foe = _next_plan(scene, enemy, last)
    ticks = max([next_turn_in(one) for one in _at_the_keys(scene)], default=TICKS_PER_TURN)
    path = _path_within(scene, enemy, plan, ticks)
    act = Act.WAIT if plan.act is Act.MOVE and not path else plan.act
    target = foe if act in (*ATTACKS, Act.AIM) else None
    intent = Intent(
        plan.tactic,
        act,
        plan.cost,
        scene.floor.ticks + ticks,
        target.id if target else 0,
        path,
        plan.at,
        plan.item,
        plan.count,
    )
    # In a party, the clock also stops when the target has already made their move.
    if act in ATTACKS and target and _is_played(scene, target) and not target.energy.ready:
        is_same = last and (last.act, last.target, last.at) == (act, target.id, plan.at)
        intent.warned = bool(last and is_same and last.warned)
    return intent


def _next_plan(scene: Scene, enemy: Entity, last: Intent | None) -> tuple[Plan, Entity | None]:
    """The plan, and whom it is about. An attack that has been shown and is still to come stays."""
    mind = enemy.enemy_mind
    is_pending = last and last.act in ATTACKS and last.warned and not (last.begun or mind.marked)
    # It is put back for the moment, so that the foe and the shot are the ones that were shown.
    mind.intent = last if is_pending else None
    foe = choose_foe(scene, enemy)
    plan = _as_shown(scene, enemy, foe, mind.intent) if mind.intent else None
    mind.intent = None
    if way_out := escape(scene, enemy):
        return replace(waiting(act=Act.MOVE), path=way_out, tactic="evade"), foe
    return plan or next(plans(scene, enemy, foe), None) or waiting(), foe


def _path_within(scene: Scene, enemy: Entity, plan: Plan, ticks: int) -> list[Cell]:
    """As far as it can get in some time, short of where a friend means to stop."""
    path = list(plan.path[: max(1, actions_within(enemy, ticks, plan.cost))])
    doors = [number for number, at in enumerate(path) if scene.tile(at).opens_to]
    path = path[: doors[0] + 1] if doors else path
    taken = claimed(scene, enemy) if plan.act is Act.MOVE else 0
    while path and has(taken, path[-1]):
        path.pop()
    return path


def _as_shown(scene: Scene, enemy: Entity, foe: Entity | None, intent: Intent) -> Plan | None:
    """The plan that carries on with an intent, if that is still possible and has more to do."""
    if intent.act is Act.MOVE:
        plan = _next_step(scene, enemy, intent)
    elif intent.act is Act.THROW and intent.at is not None and not intent.begun:
        plan = throws.throwing(scene, enemy, intent.at, intent.tactic)
    elif intent.target and not (foe and foe.id == intent.target):
        plan = None
    elif intent.act is Act.SHOOT and foe:
        plan = _shot(scene, enemy, foe, intent)
    elif intent.act is Act.STRIKE or not intent.begun:
        shown, proposed = (intent.tactic, intent.act), plans(scene, enemy, foe)
        plan = next((one for one in proposed if (one.tactic, one.act) == shown), None)
        plan = plan or (waiting() if intent.act is Act.WAIT and (foe or intent.tactic) else None)
    else:
        plan = None
    return plan and replace(plan, tactic=intent.tactic)


def _next_step(scene: Scene, enemy: Entity, intent: Intent) -> Plan | None:
    ahead = (
        intent.path[intent.path.index(enemy.at) + 1 :] if enemy.at in intent.path else intent.path
    )
    is_on_course = ahead and steps_between(enemy.at, ahead[0]) == 1
    return going(scene, enemy, ahead, intent.cost) if is_on_course else None


def _shot(scene: Scene, enemy: Entity, foe: Entity, intent: Intent) -> Plan | None:
    """Only being pinned down stops the first. A second needs it to have nothing better to do."""
    if "duck" in scene.pack.enemy[enemy.kind].tactics and positioning.duck(scene, enemy, foe):
        return None
    if intent.begun and next(plans(scene, enemy, foe), waiting()).act is not Act.SHOOT:
        return None
    return attacks.firing(scene, enemy, foe, pinning=intent.tactic == "suppress")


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
    ticks = min([one.energy.ticks_to() for one in _at_the_keys(scene)], default=0)
    enemy.energy.delay(1 + min(ticks, TICKS_PER_TURN))
    return Done(0)


def _at_the_keys(scene: Scene) -> list[Entity]:
    return [scene.character(seat) for seat in scene.seats() if seat.in_play]


def _is_played(scene: Scene, player: Entity) -> bool:
    seat = scene.seat(player)
    return seat is not None and seat.in_play
