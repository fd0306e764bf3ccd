"""Checks that every name in a pack refers to something."""

from collections.abc import Collection, Iterable, Iterator

from walkup_server.content.schema import Authored, Benefit, Mark, Pack

_Use = tuple[str, Collection[str], Iterable[str]]


def faults(pack: Pack) -> Iterator[str]:
    for entry, defined, names in _uses(pack):
        for name in names:
            if name and name not in defined:
                yield f"{entry} names {name!r}, which is not defined"


def _uses(pack: Pack) -> Iterator[_Use]:
    """Each entry, the table that it looks into, and what it looks for there."""
    rules = pack.rules
    yield "rules.player", pack.player, [rules.player]
    yield "rules.captive", pack.hostage, [rules.captive]
    yield "rules.difficulty", pack.difficulty, [rules.difficulty]
    for name, tile in pack.terrain.items():
        yield f"terrain.{name}", pack.terrain, [tile.opens_to, tile.closes_to, tile.breaks_to]
    for name, item in pack.item.items():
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
        yield entry, pack.enemy, zone.enemies
        yield entry, pack.item, zone.supplies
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


def _benefit(pack: Pack, entry: str, benefit: Benefit | None) -> Iterator[_Use]:
    if benefit:
        yield entry, pack.effect, [benefit.effect]
        yield entry, pack.item, [benefit.gives]
