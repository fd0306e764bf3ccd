"""Where to fight from: what a firefight would cost in health, from each tile within a dash."""

from math import ceil
from typing import NamedTuple

from walkup_client.bots.skills.assessment import Senses
from walkup_protocol.catalogue import Gun
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import Cell, cell, cells, distance, has, line, steps_between
from walkup_shared.geometry.routes import rings

_BESIDE, _ON_LINE = 0.5, 0.8
"""What cover is taken to leave of a chance."""
_DASH, _STROLL, _WEIGHT_A_POINT = 4, 2, 3
_STEADY_AFTER = 3
"""From this turn on a fight is taken to cost the same anywhere, since all will have moved."""
_TO_FIND_A_LINE = 1.5
"""The turns that an enemy needs to come round a corner and take aim."""
_A_MARKED_BLOW, _A_NUISANCE = 3.0, 1.5
"""The damage a turn that is put down to an enemy who must be dodged, or who only helps others."""
_STAMINA_WORTH, _WORTH_MOVING = 0.15, 0.6


class Exchange(NamedTuple):
    """How it would go with one enemy, from one tile."""

    enemy: Entity
    turns: float
    """To bring it down."""
    chance: float
    damage: float
    """Its odds before zeroing, and its damage a turn if it never missed."""
    pips: int
    delay: float
    """The turns before it can do any."""


def best_place(senses: Senses, alert: list[Entity], *, must_move: bool = False) -> Cell | None:
    """The tile to go to, or None to stay."""
    view = senses.view
    perils = view.hazards() | senses.landing_zones()
    free = senses.free_ground()
    stamina = view.vitals.stamina // _effort(senses)
    best, least = None, float("inf") if must_move else _cost(senses, alert, view.here, 0)
    least -= _WORTH_MOVING
    crossing = view.layers.get("marked", 0) if must_move else 0
    ways = rings(1 << view.here, free & ~(view.hazards() & ~crossing))
    for steps, ring in zip(range(max(_STROLL, min(_DASH, stamina)) + 1), ways, strict=False):
        for at in cells(ring & ~perils) if steps else ():
            if (cost := _cost(senses, alert, at, steps)) < least:
                best, least = at, cost
        if must_move and best is not None and steps >= _STROLL:
            break
    return best


def should_dash(senses: Senses, steps: int) -> bool:
    return senses.view.vitals.stamina >= steps * _effort(senses)


def _effort(senses: Senses) -> int:
    """The stamina that a sprinting step takes."""
    return max(1, 1 + senses.view.vitals.stats["weight"] // _WEIGHT_A_POINT)


def exchanges(senses: Senses, alert: list[Entity], at: Cell) -> list[Exchange]:
    """In the order in which to shoot: the most harm stopped for the least time first."""
    found = [_exchange(senses, one, at) for one in alert]
    return sorted(found, key=lambda one: -_urgency(one) / one.turns)


def _urgency(exchange: Exchange) -> float:
    enemy = exchange.enemy
    is_counting = enemy.intent and enemy.intent.count
    harm = min(0.95, exchange.chance + 0.2) * exchange.damage / (1 + exchange.delay / 2)
    return harm + (3 if is_counting else 0) + (1 if enemy.leads else 0)


def _cost(senses: Senses, alert: list[Entity], at: Cell, steps: int) -> float:
    """The health to be lost in going to a tile, and in fighting from it to the end."""
    figures, is_dash = senses.view.catalogue.figures, should_dash(senses, steps)
    journey = steps / 2 if is_dash else steps
    dodge = (figures.dash_dodge if is_dash else figures.step_dodge) / 100 if steps else 0
    total, clock = _STAMINA_WORTH * steps * _effort(senses) if is_dash else 0, journey
    for one in exchanges(senses, alert, at):
        clock += one.turns
        for turn in range(ceil(clock)):
            share = min(1, clock - turn) * min(1, max(0, turn + 1 - one.delay))
            pips = min(figures.zeroing_shots, one.pips + turn)
            chance = one.chance + figures.zeroing * pips / 100
            if turn >= _STEADY_AFTER:
                chance = (chance + 0.6) / 2
            elif turn < journey:
                chance -= dodge
            total += share * one.damage * max(0.05, min(0.95, chance))
    return total


def _exchange(senses: Senses, enemy: Entity, at: Cell) -> Exchange:
    view, source = senses.view, cell(*enemy.at)
    kind, figures = view.kind(enemy), view.catalogue.figures
    pace = kind.stats.get("speed", 10) / 10
    has_line = senses.has_line(at, enemy) and has(view.sight, source)
    turns = _turns_to_stop(senses, enemy, at, has_line)
    if not (gun := kind.gun):
        blow = kind.stats.get("attack", 0) - view.vitals.stats["defense"]
        harm = max(_A_NUISANCE, min(_A_MARKED_BLOW, blow) * pace)
        return Exchange(enemy, turns, 1, harm, 0, max(0, steps_between(source, at) - 1) / pace)
    hit = max(1, gun.damage - view.vitals.stats["armour"])
    if at == view.here and enemy.intent and enemy.intent.odds:
        hit = enemy.intent.odds.damage
    harm = hit * gun.burst * pace * 100 / gun.time
    if not has_line:
        return Exchange(enemy, turns, 0.5, harm, 0, _TO_FIND_A_LINE)
    chance = _chance(senses, gun, kind.stats.get("aim", 0), source, at)
    is_near = steps_between(at, view.here) < figures.zeroing_reach
    is_busy = enemy.intent and enemy.intent.act not in ("shoot", "hit_marked")
    return Exchange(enemy, turns, chance, harm, enemy.zeroed if is_near else 0, 1 if is_busy else 0)


def _turns_to_stop(senses: Senses, enemy: Entity, at: Cell, has_line: bool) -> float:
    view, target = senses.view, cell(*enemy.at)
    kind, odds = view.kind(enemy), enemy.odds
    has_cover = odds and (odds.flanking or _is_sheltered(senses, target, view.here))
    is_flanked = has_line and has_cover and not _is_sheltered(senses, target, at)
    bonus = (view.catalogue.figures.flanking if is_flanked else 0) - kind.stats.get("armour", 0)
    best = 12.0
    for gun, rounds in senses.guns().values():
        if not (rounds or view.kit.ammo.get(gun.ammo)):
            continue
        if at == view.here:
            chance = senses.chance(gun, enemy) / 100
        elif has_line:
            chance = _chance(senses, gun, view.vitals.stats["aim"], at, target)
            chance *= odds.cover / 100 if odds and "shielded" in kind.traits else 1
        else:
            chance = 0.5
        hits = ceil(enemy.health / max(1, gun.damage + bonus))
        shots = max(1, hits / (gun.burst * max(0.05, min(0.95, chance))))
        best = min(best, shots * gun.time / 100 + (0 if rounds else gun.reload_time / 100))
    blow = view.vitals.stats["attack"] - kind.stats.get("defense", 0)
    if steps_between(at, target) == 1 and blow > 0:
        best = min(best, 1 if view.can_take_down(enemy) else ceil(enemy.health / blow))
    return best + (0 if has_line else _TO_FIND_A_LINE)


def _chance(senses: Senses, gun: Gun, aim: int, source: Cell, target: Cell) -> float:
    chance = (
        gun.base + aim - gun.falloff * max(0, distance(source, target) - gun.best_range)
    ) / 100
    between, left = line(source, target), 1.0
    for at in between[1:]:
        if senses.view.terrain(at).cover:
            left *= _BESIDE if at == between[-1] else _ON_LINE
    return max(0.05, chance * ((1 + left) / 2 if "pierces" in gun.traits else left))


def _is_sheltered(senses: Senses, at: Cell, shooter: Cell) -> bool:
    between = line(shooter, at)
    return len(between) > 1 and senses.view.terrain(between[-1]).cover
