"""How a bot fights, once it has decided to."""

from walkup_client.bots.skills import inventory
from walkup_client.bots.skills.assessment import Senses, places
from walkup_protocol.actions import Ability, Action, Aim, Fire, Move, Reload, Swap, Throw
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import bearing, cell, cells, grown, has
from walkup_shared.geometry.routes import route

_WORTH_A_ROUND = {"alert": 25, "other": 55}
_THRIFT, _WORTH_AIMING = 15, 70
_RESERVE = 8
_WORTH_A_STEP = 130
"""The expected damage, in hundredths, that a step must save each turn."""


def dodge(senses: Senses) -> Action | None:
    """Get off a tile that is burning, or about to be hit."""
    view = senses.view
    hazards = view.hazards() & ~places(view.having_role("device")) | view.layers.get("marked", 0)
    if not has(hazards, view.here):
        return None
    enemies = view.having_role("enemy")
    if safe := list(cells(senses.free_steps() & ~view.hazards())):
        return Move(bearing(view.here, min(safe, key=lambda at: senses.exposure(at, enemies))))
    open_ = senses.passable() & ~places(enemies + view.having_role("hostage"))
    way = route(view.here, open_ & ~hazards, open_)
    return Move(bearing(view.here, way[0])) if way else None


def choose_target(senses: Senses, enemies: list[Entity]) -> Entity:
    view = senses.view

    def urgency(enemy: Entity) -> tuple[bool, bool, int]:
        kind = view.kind(enemy)
        harmless = not (kind.gun or kind.stats.get("attack"))
        guarded = 0 if enemy.odds is None else (100 - enemy.odds.cover) // 10
        return enemy.state != "alert", harmless, enemy.health + 2 * senses.range_to(enemy) + guarded

    return min(enemies, key=urgency)


def brace(senses: Senses, alert: list[Entity]) -> Action | None:
    """A dose, or a grenade, if the fight calls for one."""
    view, vitals = senses.view, senses.view.vitals
    if 5 * vitals.health <= 2 * vitals.max_health and (dose := inventory.heal(view, urgent=True)):
        return dose
    if len(alert) > 2 or any("boss" in view.kind(one).traits for one in alert):
        return inventory.stimulant(view) or _grenade(senses, alert)
    return None


def take_cover(senses: Senses, alert: list[Entity], target: Entity) -> Move | None:
    """A step that saves enough, and keeps the target in view."""
    view = senses.view
    steps = [
        at for at in cells(senses.free_steps() & ~view.hazards()) if senses.has_line(at, target)
    ]
    best = min(steps, key=lambda at: senses.exposure(at, alert), default=view.here)
    saved = senses.exposure(view.here, alert) - senses.exposure(best, alert)
    return Move(bearing(view.here, best)) if saved >= _WORTH_A_STEP else None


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
    if best != view.kit.in_hand:
        return Swap()
    gun, rounds = guns[best]
    if target.state != "alert" and 2 * rounds < gun.magazine and view.kit.ammo.get(gun.ammo):
        return Reload()
    enough = _WORTH_A_ROUND.get(target.state, _WORTH_A_ROUND["other"])
    if thrifty:
        enough += _THRIFT
    steady = view.vitals.aimed or "suppressed" in view.vitals.effects
    chance, spare = senses.chance(gun, target), view.vitals.stamina > _RESERVE
    if not steady and chance < _WORTH_AIMING and spare and "snap_aim" in view.vitals.perks:
        return Ability("snap_aim")
    shielded = "shielded" in view.kind(target).traits and chance < enough
    if not steady and (shielded or (thrifty and enough <= chance < _WORTH_AIMING)):
        return Aim()
    if chance >= enough and spare and not thrifty and "double_tap" in view.vitals.perks:
        return Ability("double_tap", target.at)
    if chance >= enough or not senses.step_toward(places([target])):
        return Fire(target.id)
    return None


def _grenade(senses: Senses, alert: list[Entity]) -> Throw | None:
    view = senses.view
    friends = grown(1 << view.here | places(view.having_role("player")))
    targets = [one for one in alert if not has(grown(friends), cell(*one.at))]
    for index, one in enumerate(view.kit.pack):
        kind = view.catalogue.kinds[one.kind]
        if targets and "thrown" in kind.traits and kind.blast and kind.blast.damage:
            crowded = max(targets, key=lambda at: (grown(places([at])) & places(alert)).bit_count())
            return Throw(index, crowded.at)
    return None
