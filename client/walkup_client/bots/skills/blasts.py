"""What a bot throws, and what it shoots in the building, when that beats a shot at somebody."""

from walkup_client.bots.skills.assessment import Senses, places
from walkup_protocol.actions import Action, Shoot, Throw
from walkup_protocol.catalogue import Blast
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import Cell, Mask, cell, cells, grown, has, point

_WORTH_A_THROW, _WORTH_A_ROUND = 10, 7
_BURNING, _HELPLESS = 5, 8
"""The damage that fire, and being blinded or stunned, are taken to be worth."""


def throw(senses: Senses, enemies: list[Entity]) -> Action | None:
    view, options = senses.view, []
    for index, one in enumerate(view.kit.pack):
        kind = view.catalogue.kinds[one.kind]
        if "thrown" in kind.traits and kind.blast:
            spots = grown(places(enemies)) & view.sight & senses.walkable() & ~view.hazards()
            options += [(_worth(senses, enemies, kind.blast, at), index, at) for at in cells(spots)]
    worth, index, at = max(options, default=(0, 0, 0))
    is_desperate = 2 * view.vitals.health < view.vitals.max_health
    enough = _WORTH_A_THROW // 2 if is_desperate else _WORTH_A_THROW
    return Throw(index, point(at)) if worth >= enough else None


def burst_something(senses: Senses, enemies: list[Entity]) -> Action | None:
    """Shoot a gas bottle, or the like, that is among them."""
    view, held = senses.view, senses.view.kit.worn.get(senses.view.kit.in_hand)
    options = [
        (_worth(senses, enemies, blast, at), at)
        for at in cells(senses.bursting() & view.sight)
        if (blast := view.terrain(at).blast) and "touch" not in view.terrain(at).traits
    ]
    worth, at = max(options, default=(0, 0))
    return Shoot(point(at)) if held and held.count and worth >= _WORTH_A_ROUND else None


def _worth(senses: Senses, enemies: list[Entity], blast: Blast, at: Cell) -> int:
    """The harm to enemies, or none if it could reach a friend, by itself or by what it bursts."""
    view, area = senses.view, senses.blast_area(at, blast.radius)
    danger: Mask = area
    for other in cells(area & senses.bursting() & ~(1 << at)) if blast.damage or blast.fire else ():
        danger |= senses.blast_area(other, (view.terrain(other).blast or blast).radius)
    friends = view.having_role("player") + (view.having_role("hostage") if blast.damage else [])
    if danger & (1 << view.here | places(friends)):
        return 0
    return sum(_harm(senses, one, blast) for one in enemies if has(area, cell(*one.at)))


def _harm(senses: Senses, enemy: Entity, blast: Blast) -> int:
    if blast.effect in ("blinded", "stunned"):
        is_new = blast.effect not in enemy.effects and enemy.state == "alert"
        return (_HELPLESS // 2 if blast.smoke else _HELPLESS) if is_new else 0
    return min(enemy.health, blast.damage + (_BURNING if blast.fire else 0))
