"""Tactics that bring others into it: the radio, the alarm, and a hostage."""

from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.enemies.navigation import clear_ground, walk
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Announced, Fact, News, Shouted, Sound, subject_of
from walkup_server.game.model.outcomes import Done
from walkup_server.game.model.scene import Scene
from walkup_server.game.progress import heat, hostage_countdown
from walkup_server.game.senses.enemy_awareness import idle_enemies
from walkup_server.game.senses.light import is_powered
from walkup_server.game.senses.noise import disturb, heard_in, make_noise
from walkup_shared.geometry.grid import grown, has
from walkup_shared.geometry.routes import route

_ANSWERING, _PANEL_REACH, _VOICE = 3, 12, 12


def call_out(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Tell friends within earshot exactly where the foe is. It takes no time."""
    if not foe or "call_out" in enemy.enemy_mind.spent:
        return None
    enemy.enemy_mind.spent.append("call_out")
    near = heard_in(scene, enemy.at, _VOICE)
    told = [one for one in idle_enemies(scene, enemy.at) if has(near, one.at)]
    for friend in told:
        enemy_states.become_alert(friend, foe.at)
        friend.energy.delay(TICKS_PER_TURN)
    return Done(0, [Shouted(subject_of(enemy), "call_out")]) if told else None


def radio(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Call the nearest for help.

    Once a fight. It takes an action to reach for the set, so the call can be stopped.
    """
    mind = enemy.enemy_mind
    if "radio" in mind.spent or mind.lead is None:
        return None
    if mind.tactic != "radio":
        return Done(READY, [Shouted(subject_of(enemy), "radio")])
    mind.spent.append("radio")
    facts: list[Fact] = [Announced(subject_of(enemy), News.RADIO)]
    for other in idle_enemies(scene, mind.lead)[:_ANSWERING]:
        facts += disturb(other, mind.lead)
    return Done(READY, facts + heat.report(scene, mind.lead, scene.pack.rules.heat.radio))


def raise_alarm(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Ring the alarm.

    It needs a working panel. A machine is wired to one; anybody else has to run to it.
    """
    mind, rules = enemy.enemy_mind, scene.pack.rules
    panels = scene.tiles(scene.pack.tiles.alarms) if is_powered(scene) else 0
    if not panels or "raise_alarm" in mind.spent or mind.lead is None:
        return None
    shout = [] if mind.tactic == "raise_alarm" else [Shouted(subject_of(enemy), "raise_alarm")]
    if not (scene.has_trait(enemy, "machine") or panels & grown(1 << enemy.at)):
        way = route(enemy.at, panels, clear_ground(scene, enemy))
        done = walk(scene, enemy, way[0]) if 0 < len(way) <= _PANEL_REACH else None
        return done and Done(done.cost, [*shout, *done.facts])
    if shout:
        return Done(READY, shout)
    mind.spent.append("raise_alarm")
    facts: list[Fact] = [Announced(subject_of(enemy), News.ALARM)]
    facts += make_noise(scene, enemy.at, rules.alarm_noise, Sound.ALARM, about=mind.lead)
    return Done(READY, facts + heat.report(scene, mind.lead, rules.heat.alarm))


def threaten(scene: Scene, enemy: Entity, foe: Entity | None) -> Done | None:
    """Begin a hostage's countdown, but only in a player's view."""
    facts = hostage_countdown.threaten(scene, enemy) if foe else []
    return Done(READY, facts) if facts else None
