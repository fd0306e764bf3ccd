"""Checks that every name in a pack refers to something."""

from collections.abc import Collection, Iterable, Iterator
from typing import get_args

from walkup_server.content.schema.benefits import Benefit
from walkup_server.content.schema.creatures import DEPLOYED
from walkup_server.content.schema.floors import Authored, Caves, Mark
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.triggers import NOT, Condition, Reaction
from walkup_shared.validation import Fault, Where, did_you_mean

_Use = tuple[str, Collection[str], Iterable[str]]


def faults(pack: Pack, left_out: Collection[str] = ()) -> Iterator[Fault]:
    for entry, name, defined in undefined(pack, left_out):
        yield Fault(entry, f"names {name!r}, which is not defined", did_you_mean(name, defined))


def undefined(
    pack: Pack, left_out: Collection[str]
) -> Iterator[tuple[Where, str, Collection[str]]]:
    """Each name that refers to nothing: its entry, the name, and those that are defined."""
    for entry, defined, names in uses(pack):
        for name in [one for one in names if one and one not in defined and one not in left_out]:
            yield tuple(entry.split(".")), name, defined


def users(pack: Pack, table: str, name: str) -> list[Where]:
    """The entries that name one of a table's."""
    return [
        tuple(entry.split("."))
        for entry, defined, names in uses(pack)
        if defined is getattr(pack, table, None) and name in names
    ]


def uses(pack: Pack) -> Iterator[_Use]:
    """Each entry, the table that it looks into, and what it looks for there."""
    rules = pack.rules
    yield "rules.player", pack.player, [rules.player]
    yield "rules.captive", pack.hostage, [rules.captive]
    yield "rules.captor", pack.enemy, [rules.captor, rules.impostor]
    yield "rules.prisoner", pack.remains, [rules.prisoner]
    afflictions = (rules.bleeding, rules.burning, rules.stunned, rules.pinned, rules.squads.shaken)
    yield "rules", pack.effect, [one.effect for one in afflictions]
    yield "rules.difficulty", pack.difficulty, [rules.difficulty]
    for name, tile in pack.terrain.items():
        changes = [tile.opens_to, tile.closes_to, tile.breaks_to, tile.flips_to, tile.switches_to]
        yield f"terrain.{name}", pack.terrain, changes
        yield f"terrain.{name}", pack.material, [tile.material]
        yield f"terrain.{name}", pack.device, [tile.bursts]
    for name, effect in pack.effect.items():
        yield f"effect.{name}", pack.effect, [*effect.immune, effect.then.effect]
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
        yield f"item.{name}", pack.effect, [item.inflicts.effect, *item.immune]
        yield f"item.{name}.slot", rules.slots, [item.slot]
        yield f"item.{name}", rules.ammo, [item.ammo, item.gun.ammo if item.gun else ""]
        yield from _benefit(pack, f"item.{name}", item.benefit)
    for kind, creature in (pack.player | pack.enemy).items():
        name = f"{'enemy' if kind in pack.enemy else 'player'}.{kind}"
        yield name, pack.item, [*creature.wears, *creature.carries, *creature.drops]
        yield name, rules.ammo, creature.ammo
        yield name, pack.remains, [creature.remains]
        yield name, pack.effect, creature.immune
        yield name, pack.device, [creature.leaves]
        for tactic in [one for one in creature.tactics if one in DEPLOYED]:
            yield f"{name}.deploys", getattr(pack, DEPLOYED[tactic]), [creature.deploys]
        yield name, pack.enemy, [creature.becomes, creature.counts_as]
        yield name, pack.hostage, [creature.grabs]
        yield from _benefit(pack, name, creature.inflicts)
    for name, remains in pack.remains.items():
        yield f"remains.{name}", pack.item, [remains.gun]
    for name, hostage in pack.hostage.items():
        yield from _benefit(pack, f"hostage.{name}", hostage.reward)
        yield f"hostage.{name}", pack.favour, [hostage.favour]
    for name, room in pack.room.items():
        yield f"room.{name}", pack.terrain, [room.floor, room.front, *room.along_walls]
    yield from _legend(pack, "legend", pack.legend)
    yield from _legend(pack, "vault_legend", pack.vault_legend)
    yield from _zones(pack)
    yield from _districts(pack)
    yield from _progression(pack)
    yield from _triggers(pack)
    yield from _tower_rules(pack)
    yield from _dealt(pack)
    for name, mode in pack.mode.items():
        yield f"mode.{name}", pack.terrain, [mode.onward, mode.back, mode.service, mode.sealed]
        yield f"mode.{name}", pack.enemy, [mode.defeat]
        yield f"mode.{name}", pack.container, [mode.cabinet]
        decks = [*mode.cabinet_decks, *(deck for stage in mode.floors for deck in stage.dealt)]
        yield f"mode.{name}", pack.deck, decks
        yield from ((f"deck.{one}", pack.item, pack.deck.get(one, ())) for one in decks)
        for stage in mode.floors:
            yield f"mode.{name}", pack.zone, [stage.zone, stage.other]
            yield f"mode.{name}", pack.item, [item for group in stage.finds for item in group]


def _zones(pack: Pack) -> Iterator[_Use]:
    for name, zone in pack.zone.items():
        entry, plan = f"zone.{name}", zone.plan
        fittings = zone.fittings
        yield entry, pack.enemy, [*zone.enemies, *zone.squad]
        yield entry, pack.item, [*zone.supplies, *fittings.treasure]
        yield entry, pack.terrain, [fittings.lamp, fittings.vent, *fittings.fixtures]
        yield entry, pack.terrain, [fittings.foliage, fittings.roots, *zone.beside_teams]
        yield entry, pack.terrain, [fittings.locked_door, fittings.safe_stand]
        yield entry, pack.device, fittings.traps
        if door := pack.terrain.get(fittings.locked_door):
            yield entry, {item.key for item in pack.item.values()}, [door.lock]
        yield entry, pack.container, [*fittings.containers, fittings.safe]
        yield entry, pack.hostage, zone.hostages
        yield entry, pack.district, [zone.district]
        yield entry, pack.event, [zone.event]
        yield entry, pack.item, fittings.litter
        yield entry, pack.enemy, [kind for team in zone.teams for kind in team]
        if isinstance(plan, Authored):
            yield entry, pack.terrain, [plan.floor]
            yield from _legend(pack, f"{entry}.plan.legend", plan.legend)
        elif isinstance(plan, Caves):
            yield entry, pack.terrain, [plan.wall, plan.facade, plan.floor, *plan.patches]
        else:
            yield entry, pack.room, plan.rooms
            built_of = [plan.wall, plan.facade, plan.window, plan.corridor, *plan.doors]
            yield entry, pack.terrain, built_of


def _districts(pack: Pack) -> Iterator[_Use]:
    for name, district in pack.district.items():
        entry = f"district.{name}"
        yield entry, pack.vault, [district.set_piece, district.refuge]
        yield entry, pack.enemy, [district.lieutenant]
        yield entry, pack.hostage, [district.vip]
        yield entry, pack.objective, district.objectives
        yield entry, pack.event, district.events
        yield entry, pack.tower_rule, district.hazards
    for name, vault in pack.vault.items():
        yield f"vault.{name}", pack.district, [vault.district]
    for name, objective in pack.objective.items():
        subjects: dict[str, Collection[str]] = {"collect": pack.item, "switch": pack.terrain}
        yield f"objective.{name}", subjects.get(objective.goal, pack.enemy), [objective.subject]
        yield f"objective.{name}", pack.item, [objective.reward]
    for name, event in pack.event.items():
        yield f"event.{name}", pack.device, [event.device]
        yield f"event.{name}", pack.item, [event.item]
        yield f"event.{name}", pack.effect, [event.inflicts.effect]


def _progression(pack: Pack) -> Iterator[_Use]:
    for name, perk in pack.perk.items():
        yield f"perk.{name}", pack.effect, perk.immune
    for name, kit in pack.kit.items():
        yield f"kit.{name}", pack.item, [*kit.wears, *kit.carries]
        yield f"kit.{name}", pack.rules.ammo, kit.ammo
    for name, unlock in pack.unlock.items():
        yield f"unlock.{name}", pack.kit, [unlock.kit]
        yield f"unlock.{name}", pack.item, unlock.items
        yield f"unlock.{name}", ("runs", "wins", "best_floor", "rescued", "kills"), unlock.needs
    for name, aid in pack.aid.items():
        yield from _benefit(pack, f"aid.{name}", aid.benefit)
    for name, ending in pack.ending.items():
        yield f"ending.{name}", pack.hostage, ending.needs


def _triggers(pack: Pack) -> Iterator[_Use]:
    conditions = [*get_args(Condition), *pack.effect]
    for table in ("player", "enemy", "item", "perk", "effect"):
        for name, source in getattr(pack, table).items():
            entry = f"{table}.{name}"
            for one in (*source.triggers, *source.modifiers):
                # A preview that changed with `hunted` would tell of enemies who are unseen.
                known = conditions if one in source.triggers else set(conditions) - {"hunted"}
                yield entry, known, [each.removeprefix(NOT) for each in one.when + one.other]
            for trigger in source.triggers:
                yield from _reactions(pack, entry, trigger.then)


def _reactions(pack: Pack, entry: str, reactions: Iterable[Reaction]) -> Iterator[_Use]:
    conditions = [*get_args(Condition), *pack.effect]
    for reaction in reactions:
        yield entry, conditions, [each.removeprefix(NOT) for each in reaction.only]
        yield entry, pack.device, [reaction.device]
        yield entry, pack.remains, [reaction.ally]
        yield from _benefit(pack, entry, reaction.benefit)


def _tower_rules(pack: Pack) -> Iterator[_Use]:
    for name, rule in pack.tower_rule.items():
        entry = f"tower_rule.{name}"
        yield entry, pack.effect, [rule.enemy_effect, rule.player_effect]
        yield entry, pack.event, [rule.event]
        yield entry, pack.enemy, rule.adds
        yield entry, pack.terrain, [*rule.retiles, *rule.retiles.values()]
        yield entry, pack.device, rule.traps
    for name, favour in pack.favour.items():
        yield f"favour.{name}", pack.event, [favour.event]
        yield from _reactions(pack, f"favour.{name}", favour.then)


def _dealt(pack: Pack) -> Iterator[_Use]:
    """What a mode deals to a run, and imposes on it."""
    for name, prize in pack.prize.items():
        yield f"prize.{name}", pack.item, [item for group in prize.finds for item in group]
    for name, lieutenant in pack.lieutenant.items():
        yield f"lieutenant.{name}", pack.enemy, [name]
        yield f"lieutenant.{name}", pack.tower_rule, [lieutenant.rule]
        yield f"lieutenant.{name}", pack.vault, [lieutenant.room]
    for name, finale in pack.finale.items():
        yield f"finale.{name}", pack.zone, [finale.zone]
        yield f"finale.{name}", pack.enemy, [finale.defeat]
        yield f"finale.{name}", pack.tower_rule, [finale.rule]
        yield f"finale.{name}", pack.device, [finale.parting]
    for name, mode in pack.mode.items():
        entry, own = f"mode.{name}", [stage.rule for stage in mode.floors]
        yield entry, pack.tower_rule, [mode.midnight.rule, *mode.heat.rules, *mode.overtime, *own]
        yield entry, pack.prize, mode.prizes
        yield entry, pack.container, [mode.cache]
        yield entry, pack.lieutenant, mode.lieutenants
        yield entry, pack.finale, [one for stage in mode.floors for one in stage.finales]


def _legend(pack: Pack, table: str, legend: dict[str, Mark]) -> Iterator[_Use]:
    for glyph, mark in legend.items():
        entry = table if glyph == "." else f"{table}.{glyph}"
        yield entry, pack.terrain, [mark.terrain]
        yield entry, pack.enemy, [mark.enemy]
        yield entry, pack.item, [mark.item]
        yield entry, pack.hostage, [mark.hostage]
        yield entry, pack.device, [mark.device]
        yield entry, pack.container, [mark.container]
        yield entry, pack.remains, [mark.remains]


def _benefit(pack: Pack, entry: str, benefit: Benefit | None) -> Iterator[_Use]:
    if benefit:
        yield entry, pack.effect, [benefit.effect, *benefit.cures]
        yield entry, pack.item, [benefit.gives]
