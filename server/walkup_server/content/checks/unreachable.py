"""Warns of a pack's entries that no run can meet."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from walkup_server.content.checks.references import uses
from walkup_server.content.schema.floors import Authored, Caves, District, Partitioned, Vault, Zone
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.progress import Stage
from walkup_shared.validation import Fault

_Entry: TypeAlias = tuple[str, str]
"""A table, and a name in it."""
_CURES = {
    "enemy": "Give it a weight in the `enemies` of a zone whose floor has the `threat` for it.",
    "item": "Give it a weight in the `supplies` of a zone whose floor has that budget.",
    "hostage": "Give it a weight in the `hostages` of a zone whose floor has that budget.",
    "room": "Give it a weight in the `rooms` of a zone's plan.",
    "vault": "Give it the `district` of a zone whose floor has `vaults`.",
    "zone": "Make it one of a mode's `floors`.",
    "district": "Make it the `district` of a zone that is played.",
    "objective": "Add it to a district's `objectives`.",
    "event": "Add it to a district's `events`, in a mode with a chance of `events`.",
    "device": "Make it an item's `device`, or one of a zone's `traps`.",
    "container": "Add it to the `containers` of a zone's fittings.",
    "effect": "Name it in a `benefit`, a `blast` or what something `inflicts`.",
    "remains": "Make it an enemy's `remains`.",
    "terrain": "Use it in a plan, a room or a legend.",
    "material": "Make it a terrain's `material`.",
    "tower_rule": "Add it to a district's `hazards`, or to a mode's `overtime`.",
    "prize": "Add it to a mode's `prizes`.",
    "lieutenant": "Add it to a mode's `lieutenants`.",
    "finale": "Add it to the `finales` of a mode's last floor.",
    "favour": "Make it a hostage's `favour`.",
    "player": "Make it `rules.player`.",
}
_ALWAYS_IN_PLAY = ("rules", "mode", "perk", "kit", "aid")
_BUDGETED = ("vault", "enemy", "event", "item", "hostage")


def warnings(pack: Pack) -> Iterator[Fault]:
    met, floors = _met(pack), list(_floors(pack))
    for name, vault in pack.vault.items():
        zones = [
            stage.zone for stage, _ in floors if name in _vaults(pack, stage, pack.zone[stage.zone])
        ]
        if zones and not any(fits(vault, pack.zone[one].plan) for one in zones):
            cure = "Draw it smaller: the plan's `largest` must leave a tile free on every side."
            yield Fault(("vault", name), f"is too large for any room of `zone.{zones[0]}`", cure)
            met.add(("vault", name))
    for table, cure in _CURES.items():
        for name in [one for one in getattr(pack, table) if (table, one) not in met]:
            yield Fault((table, name), "can never appear", cure)
    for name, room in pack.room.items():
        plans = [zone.plan for _, zone in floors]
        sizes = [
            _largest(one) for one in plans if isinstance(one, Partitioned) and name in one.rooms
        ]
        if sizes and not any(_is_within(room.smallest, size) for size in sizes):
            cure = "Lower its `smallest`, or raise the plan's `largest`."
            yield Fault(("room", name), "is too large for any plan that has it", cure)
    has_refuge = any(pack.container[name].refuge for table, name in met if table == "container")
    if not (has_refuge or any(mode.perk_every for mode in pack.mode.values())):
        for name in pack.perk:
            yield Fault(("perk", name), "can never be offered", "Give some floor a refuge.")
    yield from _endings(pack, met)


def fits(vault: Vault, plan: Partitioned | Caves | Authored) -> bool:
    """Whether a plan can have a room that holds a vault, turned either way, and an aisle."""
    if isinstance(plan, Authored):
        return False
    rows = vault.drawing.split("\n")
    width, height, room = max(map(len, rows)) + 2, len(rows) + 2, _largest(plan)
    return _is_within((width, height), room) or _is_within((height, width), room)


def _largest(plan: Partitioned | Caves) -> tuple[int, int]:
    """A room is left larger than `largest` if cutting it would go below `smallest`."""
    if isinstance(plan, Caves):
        return plan.size
    width, height = (max(plan.largest[axis], 2 * plan.smallest[axis]) for axis in (0, 1))
    return width, height


def _is_within(size: tuple[int, int], room: tuple[int, int]) -> bool:
    return size[0] <= room[0] and size[1] <= room[1]


def _endings(pack: Pack, met: set[_Entry]) -> Iterator[Fault]:
    endings = list(pack.ending.items())
    for place, (name, ending) in enumerate(endings):
        for earlier, other in endings[:place]:
            if other.share <= ending.share and set(other.needs) <= set(ending.needs):
                cure = "Put it first, or remove that one."
                yield Fault(("ending", name), f"always gives way to {earlier!r}", cure)
                break
        for kind in [one for one in ending.needs if ("hostage", one) not in met]:
            yield Fault(("ending", name), f"needs {kind!r}, who never appears", _CURES["hostage"])


def _floors(pack: Pack) -> Iterator[tuple[Stage, Zone]]:
    for mode in pack.mode.values():
        for stage in mode.floors:
            names = [stage.zone, stage.other, *(pack.finale[one].zone for one in stage.finales)]
            yield from ((stage, pack.zone[name]) for name in names if name)


def _vaults(pack: Pack, stage: Stage, zone: Zone) -> list[str]:
    if not (district := pack.district.get(zone.district)):
        return []
    dealt = [name for name, one in pack.vault.items() if one.district == zone.district]
    return [
        *(dealt if stage.vaults else []),
        *([district.set_piece] if stage.set_piece else []),
        *([district.refuge] if stage.refuge else []),
    ]


def _met(pack: Pack) -> set[_Entry]:
    """Every entry that the rules and the modes lead to."""
    leads = _leads(pack)
    met = {entry for entry in leads if entry[0] in _ALWAYS_IN_PLAY}
    met |= {entry for stage, zone in _floors(pack) for entry in _budgeted(pack, stage, zone)}
    met.add(("terrain", next(iter(pack.terrain))))
    waiting = list(met)
    while waiting:
        found = leads[waiting.pop()] - met
        met |= found
        waiting += found
    return met


def _leads(pack: Pack) -> defaultdict[_Entry, set[_Entry]]:
    """For each entry, those that come with it whatever a floor's budgets are."""
    tables = {id(getattr(pack, table)): table for table in (*_CURES, "deck")}
    leads = defaultdict[_Entry, set[_Entry]](set)
    for entry, defined, names in uses(pack):
        table, _, rest = entry.partition(".")
        name = rest or "." if table.endswith("legend") else rest.partition(".")[0]
        target = tables.get(id(defined), "")
        by_budget = table in ("zone", "district") and entry.count(".") == 1
        if not (by_budget and target in _BUDGETED):
            leads[table, name] |= {(target, one) for one in names if one}
    for name, vault in pack.vault.items():
        leads["vault", name] = {
            ("vault_legend" if glyph in pack.vault_legend else "legend", glyph)
            for glyph in vault.drawing
        }
    for name, room in pack.room.items():
        leads["room", name] |= {("legend", glyph) for glyph in "".join(room.motifs)}
    for name, zone in pack.zone.items():
        if isinstance(zone.plan, Authored):
            leads["zone", name] |= {("legend", glyph) for glyph in "".join(zone.plan.drawings)}
    return leads


def _budgeted(pack: Pack, stage: Stage, zone: Zone) -> Iterator[_Entry]:
    """What one floor can take from its zone and district, by a budget or for a drawing's `any`."""
    vaults = [one for one in _vaults(pack, stage, zone) if one and fits(pack.vault[one], zone.plan)]
    district = pack.district.get(zone.district, District())
    if isinstance(zone.plan, Authored):
        legend, drawn = pack.legend | zone.plan.legend, "".join(zone.plan.drawings)
    else:
        legend = pack.legend | pack.vault_legend
        drawn = "".join(pack.vault[name].drawing for name in vaults)
    wanted = {mark.any for glyph, mark in legend.items() if glyph in drawn}
    door = pack.terrain.get(zone.fittings.locked_door)
    keys = [name for name, one in pack.item.items() if door and one.key == door.lock]
    rescues = any(pack.objective[one].goal == "free" for one in district.objectives)
    eventful = any(mode.events and stage in mode.floors for mode in pack.mode.values())
    sources: list[tuple[str, Iterable[str], object]] = [
        ("vault", vaults, True),
        ("event", district.events, eventful),
        ("event", [zone.event], True),
        ("enemy", zone.squad, True),
        ("enemy", zone.enemies, "enemy" in wanted),
        ("enemy", _affordable(pack, stage, zone), True),
        ("enemy", [district.lieutenant], "lieutenant" in wanted),
        ("item", [*keys, *zone.fittings.litter, *zone.fittings.treasure], True),
        ("item", zone.supplies, stage.supplies or wanted & {"supply", "treasure"}),
        ("hostage", zone.hostages, stage.hostages or rescues or "hostage" in wanted),
        ("hostage", [district.vip], "vip" in wanted),
    ]
    return ((table, name) for table, names, is_used in sources if is_used for name in names if name)


def _affordable(pack: Pack, stage: Stage, zone: Zone) -> Iterator[str]:
    """The enemies whom a floor's threat can buy, for a lone player at the hardest."""
    budget = stage.threat * max(one.threat for one in pack.difficulty.values()) // 100
    for team in [*zone.teams, *((kind,) for kind in zone.enemies)]:
        if sum(pack.enemy[kind].threat for kind in team) <= budget:
            yield from team
