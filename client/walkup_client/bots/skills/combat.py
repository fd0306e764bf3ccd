"""How a bot fights, once it has decided to."""

from walkup_client.bots.skills import abilities, inventory, positions
from walkup_client.bots.skills.assessment import Senses, places
from walkup_protocol.actions import Action, Aim, Fire, Move, Reload, Sprint, Swap
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import Cell, bearing, cell, has
from walkup_shared.geometry.routes import route

_WORTH_A_ROUND = {"alert": 25, "other": 55}
_THRIFT, _WORTH_AIMING = 15, 70


def is_endangered(senses: Senses) -> bool:
    """Whether the bot's tile is burning, or about to be hit."""
    view = senses.view
    hazards = view.hazards() & ~places(view.having_role("device")) | view.layers.get("marked", 0)
    return has(hazards, view.here)


def dodge(senses: Senses) -> Action | None:
    """Get off a dangerous tile: to the best place to fight from, or else by the shortest way."""
    view = senses.view
    if not is_endangered(senses):
        return None
    enemies = view.having_role("enemy")
    open_ = senses.passable() & ~places(enemies + view.having_role("hostage"))
    alert = [one for one in enemies if one.state == "alert"]
    way = route(view.here, open_ & ~view.hazards(), open_)
    best = positions.best_place(senses, alert, must_move=True) if alert else None
    if best is not None and len(better := route(view.here, 1 << best, open_)) <= len(way) + 1:
        is_straight_out = len(way) > 1 or not has(view.hazards(), better[0])
        way = better if is_straight_out else way
    return advance(senses, way) if way and alert else _step(senses, way)


def advance(senses: Senses, way: list[Cell]) -> Action | None:
    """The next of some steps under fire, at a sprint if there is stamina for them all."""
    if not senses.view.hazards() and (tumble := abilities.tumble(senses, way)):
        return tumble
    if positions.should_dash(senses, len(way)) and not senses.view.vitals.sprinting:
        return Sprint()
    return _step(senses, way)


def _step(senses: Senses, way: list[Cell]) -> Move | None:
    return Move(bearing(senses.view.here, way[0])) if way else None


def choose_target(senses: Senses, enemies: list[Entity]) -> Entity:
    view = senses.view
    if alert := [one for one in enemies if one.state == "alert"]:
        return positions.exchanges(senses, alert, view.here)[0].enemy

    def urgency(enemy: Entity) -> tuple[bool, int]:
        kind = view.kind(enemy)
        harmless = not (kind.gun or kind.stats.get("attack"))
        guarded = 0 if enemy.odds is None else (100 - enemy.odds.cover) // 10
        return harmless, enemy.health + 2 * senses.range_to(enemy) + guarded

    return min(enemies, key=urgency)


def brace(senses: Senses, alert: list[Entity]) -> Action | None:
    """A dose, if the fight calls for one."""
    view, vitals = senses.view, senses.view.vitals
    if 2 * vitals.health <= vitals.max_health and (dose := inventory.heal(view, urgent=True)):
        return dose
    if len(alert) > 2 or any("boss" in view.kind(one).traits for one in alert):
        return inventory.stimulant(view)
    return None


def attack(senses: Senses, target: Entity, *, thrifty: bool = False) -> Action | None:
    """The best way to hurt a target now.

    None if it would be better to get closer. To be `thrifty` is to make each round count.
    """
    view, guns = senses.view, senses.guns()
    loaded = {
        slot: senses.harm(gun, target) // (gun.burst if thrifty else 1)
        for slot, (gun, rounds) in guns.items()
        if rounds
    }
    if senses.range_to(target) == 1:
        blow = min(
            view.vitals.stats["attack"] - view.kind(target).stats.get("defense", 0), target.health
        )
        if view.can_take_down(target) or (150 if thrifty else 100) * blow >= max(
            [100, *loaded.values()]
        ):
            return Move(bearing(view.here, cell(*target.at)))
    if not loaded:
        return inventory.top_up(senses)
    best = max(loaded, key=lambda slot: loaded[slot])
    if senses.has_just_swapped and view.kit.in_hand in loaded:
        best = view.kit.in_hand
    if best != view.kit.in_hand:
        return Swap()
    gun, rounds = guns[best]
    if target.state != "alert" and 2 * rounds < gun.magazine and view.kit.ammo.get(gun.ammo):
        return Reload()
    enough = _WORTH_A_ROUND.get(target.state, _WORTH_A_ROUND["other"])
    if thrifty:
        enough += _THRIFT
    steady = view.vitals.aimed or "suppressed" in view.vitals.effects
    chance, is_tough = senses.chance(gun, target), target.health > gun.damage * gun.burst
    if not steady and chance < _WORTH_AIMING and (snap := abilities.usable(view, "snap_aim")):
        return snap
    shielded = "shielded" in view.kind(target).traits and chance < enough
    if not steady and (shielded or (thrifty and enough <= chance < _WORTH_AIMING)):
        return Aim()
    twice = abilities.usable(view, "double_tap", target.at)
    if chance >= enough and twice and rounds > gun.burst and (is_tough or chance < _WORTH_AIMING):
        return twice
    if chance >= enough or not senses.step_toward(places([target])):
        return Fire(target.id)
    return None
