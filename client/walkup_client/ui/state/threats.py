"""What enemies have shown that they will do, in words, and the odds of being hit on each tile."""

from math import prod

from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity, Intent
from walkup_shared.geometry.grid import DIRECTIONS, STEPS, Cell, Direction, Mask, bearing, cell, has
from walkup_shared.geometry.sight import disc
from walkup_shared.language.templates import Words

_ATTACKS = ("shoot", "strike")


def is_attacking(enemy: Entity) -> bool:
    """Whether it means to shoot or strike the viewer before their next turn."""
    intent = enemy.intent
    return bool(intent and intent.act in _ATTACKS and intent.odds and intent.times)


def blast_of(view: Mirror, intent: Intent) -> Mask:
    """The tiles in sight that its throw will catch. None of them, if it throws nothing."""
    thrown = view.catalogue.kinds.get(intent.item)
    if not (intent.at and thrown and thrown.blast):
        return 0
    return disc(cell(*intent.at), thrown.blast.radius) & view.sight


def intent_in_brief(say: Words, intent: Intent, burst: int) -> str:
    """A few words, for a narrow list. Each round of a `burst` counts as a shot."""
    if intent.act in _ATTACKS and not intent.times:
        return say("intends.readying")
    if intent.act in _ATTACKS and not intent.odds:
        return say(f"intends.{intent.act}_mate", who=f"seat.{intent.seat}")
    if odds := intent.odds:
        word = "flank_shot" if odds.flanking else intent.act
        text = say(f"intends.{word}", chance=odds.chance, damage=odds.damage)
        count = intent.times * (burst if intent.act == "shoot" else 1)
        return text + (f" x{count}" if count > 1 else "")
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


def threat_after(enemy: Entity, step: Direction) -> int:
    """The chance of an enemy's next shot at the viewer, after a step."""
    return enemy.step_threats[DIRECTIONS.index(step)] if enemy.step_threats else 0


def landing(view: Mirror, step: Direction) -> Cell | None:
    """Where a step or a vault would end, unless something is in the way."""
    at = view.here + STEPS[step] * (2 if view.terrain(view.here + STEPS[step]).cover else 1)
    is_taken = any(cell(*one.at) == at for one in view.having_role("enemy"))
    return at if view.terrain(at).walkable and not is_taken else None


def is_under_attack(view: Mirror) -> bool:
    """Whether the viewer's tile is marked, or an enemy has shown a shot or a blow at them."""
    intents = _attacks(view)
    is_shown = any(one.risk or any(one.step_risks) for one in intents)
    return is_shown or has(view.layers.get("marked", 0), view.here)


def chance_of_a_hit(view: Mirror, step: Direction | None) -> int:
    """That of at least one of the shots and blows that have been shown."""
    risks = [one.step_risks[DIRECTIONS.index(step)] if step else one.risk for one in _attacks(view)]
    return min(99, round(100 * (1 - prod(1 - risk / 100 for risk in risks))))


def _attacks(view: Mirror) -> list[Intent]:
    return [one.intent for one in view.having_role("enemy") if one.intent and one.intent.step_risks]
