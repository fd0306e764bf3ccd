"""An enemy or a teammate in view, as one seat is told of them."""

from itertools import takewhile

from walkup_protocol import view
from walkup_server.game.actions.melee import blow_damage
from walkup_server.game.actions.odds import odds
from walkup_server.game.actions.shooting import gun_of
from walkup_server.game.creatures.zeroing import pips
from walkup_server.game.enemies.routines import next_tile
from walkup_server.game.enemies.tactics.plans import actions_within, next_turn_in
from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.fighting import Act, Intent
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.senses.player_vision import known_cone
from walkup_server.view.risks import risks, step_threats, worst_odds
from walkup_shared.geometry.grid import Mask, has, point

_SHOWN = (
    "radio",
    "raise_alarm",
    "threaten",
    "flank",
    "suppress",
    "duck",
    "take_cover",
    "build",
    "patch_up",
)
"""The tactics that `doing` names, for clients that read no intents."""


def describe_actor(scene: Scene, seat: Seat, actor: Entity, alias: int, seen: Mask) -> view.Entity:
    me, body, at, mind = scene.character(seat), actor.body, point(actor.at), actor.mind
    if not mind:
        return view.Entity(alias, actor.kind, at, health=body.health)
    mine, theirs, ahead = gun_of(scene, me), gun_of(scene, actor), next_tile(actor)
    delay = actor.energy.ticks_to()
    threat = odds(scene, actor, theirs, me, delay=delay, seen=seen) if theirs else None
    is_alert = mind.state is ALERT
    squad = scene.floor.squad_of(actor) if is_alert else None
    if squad and seat.number not in squad.overheard:
        squad = None
    return view.Entity(
        alias,
        actor.kind,
        at,
        health=body.health,
        state=mind.state.value,
        doing=_doing(actor),
        effects=(*body.effects, *body.lasting),
        cone=view.Area.of(known_cone(scene, seat, actor)),
        next=point(ahead) if ahead is not None and has(seen, ahead) else None,
        odds=odds(scene, me, mine, actor, seen=seen) if mine else None,
        threat=threat.chance if threat else 0,
        facing=mind.facing,
        intent=_intent(scene, seat, actor, mind.intent, seen) if mind.intent else None,
        step_threats=step_threats(scene, seat, actor, theirs, seen) if is_alert and theirs else (),
        zeroed=pips(scene, actor, me),
        plan=squad.plan.value if squad and squad.plan else "",
        leads=squad is not None and squad.leader == actor.id,
    )


def _doing(enemy: Entity) -> str:
    mind, gun = enemy.enemy_mind, enemy.gear.gun
    if mind.glimpsed:
        return "peering"
    if mind.marked:
        return mind.tactic
    if enemy.body.aimed:
        return "aiming"
    if mind.state is ALERT and mind.tactic == "flee_when_hurt":
        return "fleeing"
    if mind.state is ALERT and mind.tactic in _SHOWN and mind.tactic not in mind.spent:
        return mind.tactic
    return "unloaded" if gun and not gun.count else ""


def _intent(scene: Scene, seat: Seat, enemy: Entity, intent: Intent, seen: Mask) -> view.Intent:
    """The odds on a teammate rest on tiles that the viewer may not see, and so are left out."""
    me = scene.character(seat)
    target, held = scene.floor.entities.get(intent.target), enemy.gear.gun
    times = actions_within(enemy, next_turn_in(me), intent.cost)
    chance = None
    if intent.act is Act.SHOOT and held and (gun := gun_of(scene, enemy)):
        times = min(times, -(-held.count // gun.burst))
        chance = worst_odds(scene, enemy, gun, me, seen)
    elif intent.act is Act.STRIKE:
        times = max(0, times - len(intent.path))
        chance = view.Odds(100, 100, damage=blow_damage(scene, enemy, me))
    staying, *stepping = risks(scene, seat, enemy, intent, seen) if chance and target is me else [0]
    return view.Intent(
        intent.act.value,
        str(intent.tactic),
        times if intent.act in (Act.SHOOT, Act.STRIKE) else min(1, times),
        target.seat if target else None,
        chance if target is me else None,
        tuple(map(point, takewhile(lambda at: has(seen, at), intent.path))),
        point(intent.at) if intent.at is not None and has(seen, intent.at) else None,
        intent.item,
        intent.count,
        staying,
        tuple(stepping),
    )
