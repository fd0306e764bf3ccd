"""When a bot uses an ability in place of an ordinary step or shot."""

from walkup_client.bots.skills.assessment import Senses
from walkup_protocol.actions import Ability, Action, Aim
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import STEPS, Cell, Point, bearing, has, point

_RESERVE = 2
"""The stamina that it keeps for getting off a marked tile."""
_TO_SURRENDER = 6


def usable(view: Mirror, ability: str, at: Point | None = None) -> Ability | None:
    """The action for a perk that has this ability, if there is stamina to spare for it."""
    burden = max(0, view.vitals.stats["weight"] // 3)
    for name in view.vitals.perks:
        perk = view.catalogue.perks[name]
        # A released tower names no abilities, but its perks have their names.
        if (perk.ability or name) == ability:
            can_afford = view.vitals.stamina >= perk.stamina + burden + _RESERVE
            return Ability(name, at) if can_afford else None
    return None


def tumble(senses: Senses, way: list[Cell]) -> Action | None:
    """A dive or a slide, if a way is straight and of just the length for one."""
    view, free = senses.view, senses.free_ground()
    step = STEPS[bearing(view.here, way[0])]
    line = [view.here + step * n for n in range(1, len(way) + 1)]
    if line[-1] != way[-1] or not all(has(free, at) for at in line):
        return None
    ability = {2: "dive", 3: "slide"}.get(len(way))
    return usable(view, ability, point(way[0])) if ability else None


def at_close_quarters(senses: Senses, target: Entity) -> Action | None:
    """Take a neighbour's gun, or shove one who would outlast a blow or a shot."""
    view, kind = senses.view, senses.view.kind(target)
    if senses.range_to(target) > 1 or target.state != "alert" or view.can_take_down(target):
        return None
    if target.odds and target.odds.damage >= target.health:
        return None
    can_lose_gun = target.threat and not {"machine", "boss"} & {*kind.traits}
    snatch = usable(view, "snatch", target.at) if can_lose_gun else None
    is_steady = {"stunned", "braced"} & {*target.effects}
    return snatch or (None if is_steady else usable(view, "shove", target.at))


def demand_surrender(senses: Senses, alert: list[Entity]) -> Action | None:
    """Aim, if that sets something off, when a person near is wounded or shaken."""
    view = senses.view
    if view.vitals.aimed or "suppressed" in view.vitals.effects or not view.gun:
        return None
    makers = [view.catalogue.perks[name] for name in view.vitals.perks]
    if not any("aim" in one.needs and "surrender" in one.makes for one in makers):
        return None
    for one in alert:
        kind = view.kind(one)
        is_weak = 2 * one.health <= kind.health or "shaken" in one.effects
        is_person = not {"machine", "no_hands", "boss", "lieutenant"} & {*kind.traits}
        if is_weak and is_person and senses.range_to(one) <= _TO_SURRENDER:
            return usable(view, "snap_aim") or Aim()
    return None
