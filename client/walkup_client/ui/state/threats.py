"""What enemies have shown that they will do, in words, and the odds of being hit on each tile."""

from math import prod

from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity, Intent
from walkup_shared.geometry.grid import DIRECTIONS, Direction, bearing, cell
from walkup_shared.language.templates import Words

_ATTACKS = ("shoot", "strike")


def is_attacking(enemy: Entity) -> bool:
    """Whether it means to shoot or strike the viewer before their next turn."""
    intent = enemy.intent
    return bool(intent and intent.act in _ATTACKS and intent.odds and intent.times)


def intent_in_brief(say: Words, intent: Intent) -> str:
    """A few words, for a narrow list."""
    if intent.act in _ATTACKS and not intent.times:
        return say("intends.readying")
    if intent.act in _ATTACKS and not intent.odds:
        return say(f"intends.{intent.act}_mate", who=f"seat.{intent.seat}")
    if odds := intent.odds:
        word = "flank_shot" if odds.flanking else intent.act
        text = say(f"intends.{word}", chance=odds.chance, damage=odds.damage)
        return text + (f" x{intent.times}" if intent.times > 1 else "")
    words = (f"intends.{intent.act}_{intent.tactic}", f"intends.{intent.act}", "intends.work")
    return say(next(one for one in words if one in say), count=intent.count)


def intent_details(say: Words, enemy: Entity) -> list[str]:
    """Where it will go, what it will throw, its aim, and what its squad is doing."""
    facts = []
    if intent := enemy.intent:
        if intent.path:
            way = say(f"compass.{bearing(cell(*enemy.at), cell(*intent.path[-1]))}")
            facts.append(say("survey.leg", count=len(intent.path), way=way))
        if intent.item:
            facts.append(say(f"kind.{intent.item}.a"))
    if enemy.zeroed:
        facts.append(say("facts.zeroed", count=enemy.zeroed))
    if f"squad.{enemy.plan}.name" in say:
        facts.append(
            say("facts.leads" if enemy.leads else "facts.follows", what=f"squad.{enemy.plan}")
        )
    return facts


def threat_after(enemy: Entity, step: Direction | None) -> int:
    """An enemy's chance to hit the viewer after a step, or where they stand."""
    if step is None:
        return enemy.threat
    return enemy.step_threats[DIRECTIONS.index(step)] if enemy.step_threats else 0


def shooters(view: Mirror) -> list[Entity]:
    enemies = view.having_role("enemy")
    return [one for one in enemies if is_attacking(one) and one.step_threats]


def chance_of_a_hit(view: Mirror, step: Direction | None) -> int:
    """That of at least one of the shots that have been shown."""
    misses = [
        (1 - threat_after(one, step) / 100) ** (one.intent.times * gun.burst)
        for one in shooters(view)
        if one.intent and (gun := view.kind(one).gun)
    ]
    return min(99, round(100 * (1 - prod(misses))))
