"""Checks that whatever a mode deals to a run can be built, and leaves the run winnable."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from walkup_server.content.checks.unreachable import fits
from walkup_server.content.schema.creatures import Creature
from walkup_server.content.schema.floors import Authored, Mark, Zone
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.progress import Finale, Mode, Stage
from walkup_server.content.schema.terrain import Terrain
from walkup_shared.validation import Fault, Where

_DRAW_A_POST = 'Draw a character whose legend says any = "lieutenant".'
_WEIGHTS = "Give at least one entry a weight there."


def faults(pack: Pack) -> Iterator[Fault]:
    yield from _blanks(pack)
    yield from _tower_rules(pack)
    yield from _lieutenants(pack)
    for name, finale in pack.finale.items():
        yield from _finale(pack, ("finale", name), finale)
    for name, prize in pack.prize.items():
        if not all(prize.finds):
            cause = "has a group that can yield nothing"
            yield Fault(("prize", name, "finds"), cause, "Remove the [].")
    for name, mode in pack.mode.items():
        yield from _prizes(pack, ("mode", name), mode)
        yield from _posts(pack, ("mode", name), mode)
        yield from _last_floor(pack, ("mode", name), mode)


def unfilled_vaults(pack: Pack) -> Iterator[Fault]:
    """The vaults that leave something to a zone of their district which has none to give."""
    for name, vault in pack.vault.items():
        for zone in [one for one in pack.zone.values() if one.district == vault.district != ""]:
            for table in empty_tables(zone, _vault_marks(pack, name)):
                yield Fault(("vault", name), f"draws on `{table}` that can yield nothing", _WEIGHTS)


def empty_tables(zone: Zone, marks: Iterable[Mark]) -> list[str]:
    """The tables of a zone that some marks draw on in vain."""
    tables = {
        "enemy": ("enemies", zone.enemies),
        "hostage": ("hostages", zone.hostages),
        "supply": ("supplies", zone.supplies),
        "treasure": ("supplies", zone.fittings.treasure or zone.supplies),
    }
    drawn_on = [tables[one.any] for one in marks if one.any in tables]
    return sorted({name for name, weights in drawn_on if not weights})


def may_never_fall(where: Where, enemy: Creature | None) -> Iterator[Fault]:
    if enemy and (enemy.becomes or "surrender" in enemy.tactics):
        cure = "Name one with no `becomes` and no tactic `surrender`."
        yield Fault(where, "names an enemy who may never fall", cure)


def zones_of(pack: Pack, stage: Stage) -> dict[str, Zone]:
    """Those that a floor can turn out to be."""
    finales = [pack.finale[one].zone for one in stage.finales if one in pack.finale]
    return {one: pack.zone[one] for one in finales or (stage.zone, stage.other) if one in pack.zone}


def _blanks(pack: Pack) -> Iterator[Fault]:
    """Empty names, in the lists where an empty name cannot mean none."""
    lists: dict[Where, Iterable[str]] = {}
    for name, rule in pack.tower_rule.items():
        lists["tower_rule", name, "adds"] = rule.adds
        lists["tower_rule", name, "traps"] = rule.traps
        lists["tower_rule", name, "retiles"] = [*rule.retiles, *rule.retiles.values()]
    for name, prize in pack.prize.items():
        lists["prize", name, "finds"] = [item for group in prize.finds for item in group]
    for name, mode in pack.mode.items():
        lists["mode", name, "lieutenants"] = mode.lieutenants
        lists["mode", name, "overtime"] = mode.overtime
        lists["mode", name, "floors", str(len(mode.floors)), "finales"] = mode.floors[-1].finales
    for where in [where for where, names in lists.items() if "" in names]:
        yield Fault(where, "has an empty name", "Fill it in, or remove it.")


def _tower_rules(pack: Pack) -> Iterator[Fault]:
    for name, rule in pack.tower_rule.items():
        if (effect := pack.effect.get(rule.player_effect)) and not effect.speed:
            cause, cure = "would never let a player move", "Name an effect with some `speed`."
            yield Fault(("tower_rule", name, "player_effect"), cause, cure)
        for old, new in rule.retiles.items():
            where = ("tower_rule", name, "retiles", old)
            if old in pack.terrain and not _can_be_spared(pack.terrain[old]):
                cure = "Change only floors, doors and what can be broken."
                yield Fault(where, "would take away stairs, a switch or a solid wall", cure)
            elif new in pack.terrain and not _lets_through(pack, pack.terrain[new]):
                cure = "Name a terrain that can be walked on, or opened with no key."
                yield Fault(where, f"could block the way with {new!r}", cure)


def _can_be_spared(tile: Terrain) -> bool:
    is_soft = tile.walkable or tile.opens_to or tile.material
    return bool(is_soft) and not (tile.stairs or tile.switches_to)


def _lets_through(pack: Pack, tile: Terrain) -> bool:
    """It may have to be opened several times."""
    for _ in pack.terrain:
        if tile.walkable or tile.lock or tile.opens_to not in pack.terrain:
            break
        tile = pack.terrain[tile.opens_to]
    return tile.walkable and not tile.stairs


def _lieutenants(pack: Pack) -> Iterator[Fault]:
    for name, lieutenant in pack.lieutenant.items():
        where, enemy = ("lieutenant", name), pack.enemy.get(name)
        if enemy and "lieutenant" not in enemy.traits:
            cure = f"Give `enemy.{name}` the trait `lieutenant`."
            yield Fault(where, "would keep his rule in force after he falls", cure)
        yield from may_never_fall(where, enemy)
        if lieutenant.room in pack.vault and not _has_a_post(_vault_marks(pack, lieutenant.room)):
            yield Fault((*where, "room"), "has nowhere for him to stand", _DRAW_A_POST)


def _posts(pack: Pack, where: Where, mode: Mode) -> Iterator[Fault]:
    """Each floor that is dealt a lieutenant has to be able to take any of the mode's."""
    for name in [name for name, count in Counter(mode.lieutenants).items() if count > 1]:
        yield Fault((*where, "lieutenants"), f"names {name!r} twice", "Keep one.")
    posts = [pair for pair in enumerate(mode.floors, 1) if pair[1].lieutenant]
    for place, (number, stage) in enumerate(posts):
        post = (*where, "floors", str(number), "lieutenant")
        if place >= len(mode.lieutenants):
            cure = "List one under the mode's `lieutenants` for each such floor."
            yield Fault(post, "has nobody left to be dealt", cure)
        for name, zone in zones_of(pack, stage).items():
            if not isinstance(zone.plan, Authored):
                yield from _rooms(pack, mode, name)
            elif not all(map(_has_a_post, _floor_marks(pack, zone.plan))):
                yield Fault(post, f"has nowhere to stand on the map of `zone.{name}`", _DRAW_A_POST)


def _rooms(pack: Pack, mode: Mode, zone: str) -> Iterator[Fault]:
    rooms = {one: pack.lieutenant[one].room for one in mode.lieutenants if one in pack.lieutenant}
    for name, room in [pair for pair in rooms.items() if pair[1] in pack.vault]:
        where = ("lieutenant", name, "room")
        if not fits(pack.vault[room], pack.zone[zone].plan):
            cure = "Draw it smaller: the plan's `largest` must leave a tile free on every side."
            yield Fault(where, f"is too large for any room of `zone.{zone}`", cure)
        for table in empty_tables(pack.zone[zone], _vault_marks(pack, room)):
            yield Fault(where, f"draws on `zone.{zone}.{table}`, which is empty", _WEIGHTS)


def _prizes(pack: Pack, where: Where, mode: Mode) -> Iterator[Fault]:
    for key in ("cache", "cabinet"):
        if (container := pack.container.get(getattr(mode, key))) and not container.on:
            yield Fault((*where, key), "has nothing to stand on", "Give it an `on`.")
    signed = [stage for stage in mode.floors if stage.signed]
    bare = [one for stage in signed for one in zones_of(pack, stage) if not pack.zone[one].hostages]
    for name in [one for one in mode.prizes if signed and one in pack.prize]:
        if pack.prize[name].finds and not mode.cache:
            cure = "Give the mode a container as its `cache`."
            yield Fault((*where, "prizes"), f"has {name!r}, with nothing to lie in", cure)
        for zone in bare[:1] if pack.prize[name].hostages else ():
            cause = f"draws on `zone.{zone}.hostages`, which is empty, for {name!r}"
            yield Fault((*where, "prizes"), cause, _WEIGHTS)


def _finale(pack: Pack, where: Where, finale: Finale) -> Iterator[Fault]:
    yield from may_never_fall((*where, "defeat"), pack.enemy.get(finale.defeat))
    if not (zone := pack.zone.get(finale.zone)):
        return
    if not isinstance(zone.plan, Authored):
        cure = 'Name a zone with generator = "authored", and draw its enemy there.'
        yield Fault((*where, "zone"), "is generated, so its enemy would not be there", cure)
        return
    for marks in _floor_marks(pack, zone.plan):
        if finale.defeat in pack.enemy and finale.defeat not in _forms(pack, marks):
            cure = f"Draw {finale.defeat!r} there, or an enemy who `becomes` that."
            yield Fault((*where, "defeat"), f"is not on the map of `zone.{finale.zone}`", cure)
        for table in empty_tables(zone, marks):
            cause = f"draws on `zone.{finale.zone}.{table}`, which is empty"
            yield Fault((*where, "zone"), cause, _WEIGHTS)


def _last_floor(pack: Pack, where: Where, mode: Mode) -> Iterator[Fault]:
    if any(stage.finales for stage in mode.floors[:-1]):
        yield Fault((*where, "floors"), "has `finales` below its last", "Move them there.")
    finales = mode.floors[-1].finales
    if finales and not mode.defeat:
        cure = "Name the enemy of one of them."
        yield Fault((*where, "defeat"), "is needed in a mode with `finales`", cure)
    if mode.way_out and any(pack.finale[one].turns for one in finales if one in pack.finale):
        cause = "would leave a finale's `turns` running after its enemy falls"
        yield Fault((*where, "way_out"), cause, "Remove one or the other.")


def _marks(drawing: str, legend: Mapping[str, Mark]) -> list[Mark]:
    return [mark for glyph, mark in legend.items() if glyph in drawing]


def _vault_marks(pack: Pack, name: str) -> list[Mark]:
    return _marks(pack.vault[name].drawing, pack.legend | pack.vault_legend)


def _floor_marks(pack: Pack, plan: Authored) -> list[list[Mark]]:
    return [_marks(one, pack.legend | plan.legend) for one in plan.drawings]


def _has_a_post(marks: Iterable[Mark]) -> bool:
    return any(one.any == "lieutenant" for one in marks)


def _forms(pack: Pack, marks: Iterable[Mark]) -> set[str]:
    """The enemies who are drawn, and all that they become."""
    found = {one.enemy for one in marks}
    while later := {pack.enemy[one].becomes for one in found if one in pack.enemy} - found:
        found |= later
    return found
