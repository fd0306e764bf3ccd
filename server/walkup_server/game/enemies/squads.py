"""Squads: who belongs to one, what it knows, and what breaks it.

Alert enemies who can hear each other, or who share a radio, are one squad. Once a turn they pool
what they have seen, and their leader reviews the plan.
"""

from walkup_server.game.creatures.effects import add_affliction
from walkup_server.game.enemies import squad_plans
from walkup_server.game.enemies.tactics.signals import tell
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import ALERT, SEARCHING, SUSPICIOUS, Entity
from walkup_server.game.model.facts import Called, Fact, Sound, Sounded, subject_at, subject_of
from walkup_server.game.model.fighting import Squad, SquadPlan
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.enemy_awareness import nearest_seen
from walkup_server.game.senses.noise import heard_in
from walkup_shared.geometry.grid import Mask, has, steps_between


def confer(scene: Scene) -> list[Fact]:
    """A turn of every squad on the floor."""
    fighters = [one for one in scene.enemies() if one.enemy_mind.state is ALERT]
    if not (fighters or scene.floor.squads):
        return []
    facts = break_plans(scene)
    earlier, scene.floor.squads = scene.floor.squads, []
    for members, earshot in _groups(scene, [one for one in fighters if _takes_orders(scene, one)]):
        members += _call_in(scene, members, earshot)
        if squad := _squad_of(scene, members, earlier):
            scene.floor.squads.append(squad)
            facts += _review(scene, squad, members)
    return facts


def break_plans(scene: Scene) -> list[Fact]:
    """End each squad whose leader is down or stunned, or whose radio is."""
    facts: list[Fact] = []
    entities = scene.floor.entities
    for squad in list(scene.floor.squads):
        lost = [
            call
            for call, number in (("leader_lost", squad.leader), ("radio_lost", squad.relay))
            if number and not ((one := entities.get(number)) and one.energy.speed)
        ]
        if not lost:
            continue
        scene.floor.squads.remove(squad)
        left = [one for one in scene.enemies() if one.id in squad.members and one.energy.speed]
        if speaker := next((one for one in left if _can_speak(scene, one)), None):
            facts += _call(scene, speaker, lost[0])
        for one in left:
            facts += add_affliction(scene, one, scene.pack.rules.squads.shaken)
    return facts


def _takes_orders(scene: Scene, enemy: Entity) -> bool:
    is_able = enemy.energy.speed and scene.pack.rules.squads.shaken.effect not in enemy.body.effects
    return bool(is_able) and "follow_plan" in scene.pack.enemy[enemy.kind].tactics


def _can_speak(scene: Scene, enemy: Entity) -> bool:
    return not scene.has_trait(enemy, "no_hands")


def _groups(scene: Scene, fighters: list[Entity]) -> list[tuple[list[Entity], Mask]]:
    """Those who are in touch, each group with the tiles that its voices reach."""
    groups: list[tuple[list[Entity], Mask]] = []
    has_radio = any(scene.has_trait(one, "relays") for one in fighters)
    for enemy in fighters:
        members, earshot = [enemy], heard_in(scene, enemy.at, scene.pack.rules.squads.voice)
        for group in [one for one in groups if has_radio or has(one[1], enemy.at)]:
            groups.remove(group)
            members, earshot = group[0] + members, group[1] | earshot
        groups.append((members, earshot))
    return groups


def _call_in(scene: Scene, members: list[Entity], earshot: Mask) -> list[Entity]:
    """While they have a foe in sight, they tell those who come to look. In retreat, anybody."""
    foe = next(filter(None, (nearest_seen(scene, one) for one in members)), None)
    fleeing = [one.enemy_mind for one in members if one.enemy_mind.tactic == SquadPlan.FALL_BACK]
    foe_at = foe.at if foe else fleeing[0].lead if fleeing else None
    if foe_at is None:
        return []
    coming = [
        one
        for one in scene.enemies()
        if one.enemy_mind.state is not ALERT
        and (fleeing or one.enemy_mind.state in (SUSPICIOUS, SEARCHING))
        and has(earshot, one.at)
        and _takes_orders(scene, one)
    ][: max(0, scene.pack.rules.squads.size - len(members))]
    tell(coming, foe_at)
    return coming


def _squad_of(scene: Scene, members: list[Entity], earlier: list[Squad]) -> Squad | None:
    """The squad of the best leader among them, or a new one. Nobody starts one alone."""
    able = [one for one in members if _can_speak(scene, one)]
    if not (ranked := sorted(able, key=lambda one: -scene.pack.enemy[one.kind].rank)):
        return None
    squad = next((old for one in ranked for old in earlier if old.leader == one.id), None)
    if squad is None:
        leads = [one.enemy_mind for one in members if one.enemy_mind.lead is not None]
        lead = min(leads, key=lambda mind: mind.stale).lead if leads else None
        if len(members) < 2 or lead is None:
            return None
        squad = Squad(ranked[0].id, [], lead)
    elif len(members) < 2 and squad.has_fallen_back:
        return None
    squad.leader, squad.members = ranked[0].id, [one.id for one in members]
    squad.relay = next((one.id for one in members if scene.has_trait(one, "relays")), 0)
    squad.strength = max(squad.strength, sum(one.body.max_health for one in members))
    return squad


def _review(scene: Scene, squad: Squad, members: list[Entity]) -> list[Fact]:
    sightings = [(one, foe) for one in members if (foe := nearest_seen(scene, one))]
    engaged = [one for one, _ in sightings]
    if sightings:
        squad.foe_at = min(sightings, key=lambda pair: steps_between(pair[0].at, pair[1].at))[1].at
        for one in [one for one in members if one not in engaged]:
            enemy_states.become_alert(one, squad.foe_at)
    if squad.camp is None or steps_between(squad.camp, squad.foe_at) > 1:
        squad.camp, squad.camped = squad.foe_at, 0
    else:
        squad.camped += 1
    squad.turns += 1

    plan = squad_plans.next_plan(scene, squad, members, engaged)
    if plan is squad.plan:
        return []
    is_first, squad.plan, squad.turns = squad.plan is None, plan, 0
    # Every other plan ends in firing at will, so that goes without saying.
    if plan is SquadPlan.OPEN_FIRE and not is_first:
        return []
    leader = scene.floor.entities.by_id[squad.leader]
    earshot = heard_in(scene, leader.at, scene.pack.rules.squads.voice)
    squad.overheard = [
        seat.number
        for seat in scene.seats()
        if has(earshot, scene.character(seat).at) or leader.id in seat.knowledge.in_view
    ]
    return _call(scene, leader, plan)


def _call(scene: Scene, speaker: Entity, call: str) -> list[Fact]:
    earshot = heard_in(scene, speaker.at, scene.pack.rules.squads.voice)
    voice = Sounded(subject_at(speaker.at), Sound.VOICE, earshot)
    return [Called(subject_of(speaker), call, earshot), voice]
