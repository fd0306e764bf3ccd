"""Checks that every name in a pack refers to something."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from walkup_server.content.cast import Benefit
from walkup_server.content.plans import Authored, Mark
from walkup_server.content.schema import Pack

_Use = tuple[str, Collection[str], Iterable[str]]


def faults(pack: Pack) -> Iterator[str]:
    for entry, defined, names in _uses(pack):
        for name in names:
            if name and name not in defined:
                yield f"{entry} names {name!r}, which is not defined"
    short = Counter(one.unlabelled for one in pack.item.values() if one.unlabelled)
    for group in short - Counter(one.group for one in pack.guise.values()):
        yield f"there are more unlabelled items than guises in the group {group!r}"


def _uses(pack: Pack) -> Iterator[_Use]:
    """Each entry, the table that it looks into, and what it looks for there."""
    rules = pack.rules
    yield "rules.player", pack.player, [rules.player]
    yield "rules.captive", pack.hostage, [rules.captive]
    yield "rules.captor", pack.enemy, [rules.captor]
    yield "rules.prisoner", pack.remains, [rules.prisoner]
    afflictions = (rules.bleeding, rules.burning, rules.stunned, rules.pinned)
    yield "rules", pack.effect, [one.effect for one in afflictions]
    yield "rules.difficulty", pack.difficulty, [rules.difficulty]
    for name, tile in pack.terrain.items():
        changes = [tile.opens_to, tile.closes_to, tile.breaks_to, tile.flips_to, tile.switches_to]
        yield f"terrain.{name}", pack.terrain, changes
        yield f"terrain.{name}", pack.material, [tile.material]
        yield f"terrain.{name}", pack.device, [tile.bursts]
    for name, material in pack.material.items():
        yield f"material.{name}", pack.terrain, [material.wreck]
    for name, device in pack.device.items():
        yield f"device.{name}", pack.effect, [device.blast.effect]
        yield f"device.{name}", pack.item, [device.salvage]
    for name, container in pack.container.items():
        yield f"container.{name}", pack.terrain, container.on
    for name, item in pack.item.items():
        yield f"item.{name}", pack.device, [item.device]
        yield f"item.{name}", {one.group for one in pack.guise.values()}, [item.unlabelled]
        yield f"item.{name}", rules.slots, [item.slot]
        yield f"item.{name}", rules.ammo, [item.ammo, item.gun.ammo if item.gun else ""]
        yield from _benefit(pack, f"item.{name}", item.benefit)
    for name, creature in (pack.player | pack.enemy).items():
        yield name, pack.item, [*creature.wears, *creature.carries, *creature.drops]
        yield name, rules.ammo, creature.ammo
        yield name, pack.remains, [creature.remains]
        yield from _benefit(pack, name, creature.inflicts)
    for name, hostage in pack.hostage.items():
        yield from _benefit(pack, f"hostage.{name}", hostage.reward)
    for name, room in pack.room.items():
        yield f"room.{name}", pack.terrain, [room.floor, room.front, *room.along_walls]
        yield f"room.{name}", [*pack.legend, ".", "\n"], "".join(room.motifs)
    yield from _legend(pack, "legend", pack.legend)
    yield from _zones(pack)
    for name, mode in pack.mode.items():
        yield f"mode.{name}", pack.terrain, [mode.onward, mode.back]
        yield f"mode.{name}", pack.enemy, [mode.defeat]
        for stage in mode.floors:
            yield f"mode.{name}", pack.zone, [stage.zone]
            yield f"mode.{name}", pack.item, [item for group in stage.finds for item in group]


def _zones(pack: Pack) -> Iterator[_Use]:
    for name, zone in pack.zone.items():
        entry, plan = f"zone.{name}", zone.plan
        fittings = zone.fittings
        yield entry, pack.enemy, [*zone.enemies, *zone.squad]
        yield entry, pack.item, [*zone.supplies, *fittings.treasure]
        yield entry, pack.terrain, [fittings.lamp, fittings.vent, *fittings.fixtures]
        yield entry, pack.terrain, [fittings.foliage, fittings.roots]
        yield entry, pack.terrain, [fittings.locked_door, fittings.safe_stand]
        yield entry, pack.device, fittings.traps
        if door := pack.terrain.get(fittings.locked_door):
            yield entry, {item.key for item in pack.item.values()}, [door.lock]
        yield entry, pack.container, [*fittings.containers, fittings.safe]
        yield entry, pack.hostage, zone.hostages
        if isinstance(plan, Authored):
            yield entry, pack.terrain, [plan.floor]
            yield entry, [*pack.legend, *plan.legend, ".", "\n"], sorted(set(plan.drawing))
            yield from _legend(pack, entry, plan.legend)
        else:
            yield entry, pack.room, plan.rooms
            built_of = [plan.wall, plan.facade, plan.window, plan.corridor, *plan.doors]
            yield entry, pack.terrain, built_of


def _legend(pack: Pack, entry: str, legend: dict[str, Mark]) -> Iterator[_Use]:
    for mark in legend.values():
        yield entry, pack.terrain, [mark.terrain]
        yield entry, pack.enemy, [mark.enemy]
        yield entry, pack.item, [mark.item]
        yield entry, pack.hostage, [mark.hostage]
        yield entry, pack.device, [mark.device]
        yield entry, pack.container, [mark.container]


def _benefit(pack: Pack, entry: str, benefit: Benefit | None) -> Iterator[_Use]:
    if benefit:
        yield entry, pack.effect, [benefit.effect, *benefit.cures]
        yield entry, pack.item, [benefit.gives]
