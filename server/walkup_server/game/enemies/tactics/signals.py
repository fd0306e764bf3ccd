"""Tactics that bring others into it: a shout, a run for help, the radio, the alarm, a hostage."""

from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.enemies.navigation import clear_ground
from walkup_server.game.enemies.tactics.plans import Plan, going, turns_worked, waiting
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Announced, Fact, News, Shouted, Sound, subject_of
from walkup_server.game.model.fighting import Act
from walkup_server.game.model.outcomes import Done
from walkup_server.game.model.scene import Scene
from walkup_server.game.progress import heat, hostage_countdown
from walkup_server.game.senses.enemy_awareness import idle_enemies
from walkup_server.game.senses.light import is_powered
from walkup_server.game.senses.noise import disturb, heard_in, make_noise
from walkup_shared.geometry.grid import Cell, grown, has, mask_of
from walkup_shared.geometry.routes import route

_ANSWERING, _PANEL_REACH, _ERRAND, _BETWEEN_CALLS = 3, 12, 24, 14


def call_out(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Tell friends within earshot exactly where the foe is. It takes no time."""
    if not foe or "call_out" in enemy.enemy_mind.spent:
        return None

    def do() -> Done:
        enemy.enemy_mind.spent.append("call_out")
        told = _idle_in_earshot(scene, enemy)
        tell(told, foe.at)
        return Done(0, [Shouted(subject_of(enemy), "call_out")] if told else [])

    return Plan(Act.WORK, do, cost=0)


def fetch_help(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Run to the nearest post that is out of earshot, and tell whoever is there. Once a fight."""
    mind, lead = enemy.enemy_mind, enemy.enemy_mind.lead
    if "fetch_help" in mind.spent or lead is None:
        return None
    if mind.tactic == "fetch_help" and (told := _idle_in_earshot(scene, enemy)):

        def do() -> Done:
            mind.spent.append("fetch_help")
            tell(told, lead)
            return Done(READY, [Shouted(subject_of(enemy), "call_out")])

        return Plan(Act.WORK, do)
    posts = mask_of(one.enemy_mind.beat[0] for one in idle_enemies(scene, enemy.at))
    way = route(enemy.at, posts, (clear_ground(scene, enemy) | posts) & ~grown(1 << lead))
    return going(scene, enemy, way) if len(way) <= _ERRAND else None


def tell(friends: list[Entity], foe_at: Cell) -> None:
    for friend in friends:
        enemy_states.become_alert(friend, foe_at)
        friend.energy.delay(TICKS_PER_TURN)


def radio(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Count down to a call for the nearest help, which can be stopped meanwhile. Once a fight."""
    mind, lead = enemy.enemy_mind, enemy.enemy_mind.lead
    if "radio" in mind.spent or lead is None:
        return None
    left = scene.pack.rules.fight.radio_turns - turns_worked(enemy, "radio")
    if left > 0:
        return waiting(act=Act.WORK, count=left + 1)

    def do() -> Done:
        mind.spent.append("radio")
        facts: list[Fact] = [Announced(subject_of(enemy), News.RADIO)]
        answering = idle_enemies(scene, lead)[:_ANSWERING]
        if scene.has_trait(enemy, "relays"):
            tell(answering, lead)
        facts += [fact for other in answering for fact in disturb(other, lead)]
        return Done(READY, facts + heat.report(scene, lead, scene.pack.rules.heat.radio))

    return Plan(Act.WORK, do, count=1)


def raise_alarm(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Ring the alarm.

    It needs a working panel. A machine is wired to one; anybody else has to run to it.
    """
    mind, lead, rules = enemy.enemy_mind, enemy.enemy_mind.lead, scene.pack.rules
    panels = scene.tiles(scene.pack.tiles.alarms) if is_powered(scene) else 0
    if not panels or "raise_alarm" in mind.spent or lead is None:
        return None
    if not (scene.has_trait(enemy, "machine") or panels & grown(1 << enemy.at)):
        way = route(enemy.at, panels, clear_ground(scene, enemy))
        return going(scene, enemy, way[:-1]) if len(way) <= _PANEL_REACH else None
    if mind.tactic != "raise_alarm":
        return waiting(act=Act.WORK, count=2)

    def do() -> Done:
        mind.spent.append("raise_alarm")
        facts: list[Fact] = [Announced(subject_of(enemy), News.ALARM)]
        facts += make_noise(scene, enemy.at, rules.alarm_noise, Sound.ALARM, about=lead)
        return Done(READY, facts + heat.report(scene, lead, rules.heat.alarm))

    return Plan(Act.WORK, do, count=1)


def summon(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Call a squad, again and again."""
    mind = enemy.enemy_mind
    if mind.cooldown or mind.lead is None:
        return None

    def do() -> Done:
        mind.cooldown, scene.floor.reported = _BETWEEN_CALLS, mind.lead
        return Done(READY, [Shouted(subject_of(enemy), "summon"), *heat.send_squad(scene)])

    return Plan(Act.WORK, do)


def threaten(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Begin a hostage's countdown, but only in a player's view."""
    if not (hostage := foe and hostage_countdown.within_reach(scene, enemy)):
        return None
    return Plan(Act.WORK, lambda: Done(READY, hostage_countdown.threaten(scene, enemy, hostage)))


def _idle_in_earshot(scene: Scene, enemy: Entity) -> list[Entity]:
    near = heard_in(scene, enemy.at, scene.pack.rules.squads.voice)
    return [one for one in idle_enemies(scene, enemy.at) if has(near, one.at)]
