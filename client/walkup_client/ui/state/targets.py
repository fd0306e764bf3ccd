"""Who is shot at, unless the player has chosen somebody."""

from collections.abc import Sequence

from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import cell, distance, steps_between

_CLEARLY = 1.5
"""How many times as harmful, or as near, a rival must be to take the target's place."""


def default_target(view: Mirror, enemies: Sequence[Entity], last: int) -> Entity | None:
    """The most pressing of `enemies`, who are nearest first. Of near equals, the `last` one."""
    best = max(enemies, key=lambda one: (_urgency(view, one), _harm(view, one)), default=None)
    kept = next((one for one in enemies if one.id == last), None)
    return kept if best and kept and not _outranks(view, best, kept) else best


def _outranks(view: Mirror, best: Entity, kept: Entity) -> bool:
    if _urgency(view, best) != _urgency(view, kept):
        return True
    if harm := _harm(view, best):
        return harm > _CLEARLY * _harm(view, kept)
    near, far = (distance(view.here, cell(*one.at)) for one in (best, kept))
    return far > _CLEARLY * near


def _urgency(view: Mirror, enemy: Entity) -> tuple[bool, ...]:
    """The weightiest first."""
    is_beside, is_alert = steps_between(view.here, cell(*enemy.at)) == 1, enemy.state == "alert"
    can_be_hit = bool(enemy.odds and enemy.odds.chance)
    return can_be_hit, is_beside and is_alert, _harm(view, enemy) > 0, is_beside, is_alert


def _harm(view: Mirror, enemy: Entity) -> int:
    """Chance times damage: of the attack that it shows, or else of the shot that it has."""
    intent, gun = enemy.intent, view.kind(enemy).gun
    if intent and intent.odds and intent.times:
        rounds = gun.burst if gun and intent.act == "shoot" else 1
        return intent.odds.chance * intent.odds.damage * intent.times * rounds
    return enemy.threat * gun.damage * gun.burst if gun and enemy.state == "alert" else 0
