"""Turns a pack into a game of one floor, on which chosen entries are certain to appear."""

from collections.abc import Sequence

from msgspec.structs import replace

from walkup_server.content.checks.unreachable import fits
from walkup_server.content.schema.creatures import Creature
from walkup_server.content.schema.floors import Authored, District, Partitioned, Zone
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.progress import Stage
from walkup_shared.errors import UsageError
from walkup_shared.validation import did_you_mean, normalised_key

TABLES = ("enemy", "item", "hostage", "perk", "vault", "room", "event", "objective", "zone")
_NAMESAKES = ("tower_rule", "lieutenant")
"""Tables whose entries are often named after an event or an enemy, which the bare name means."""
_ENEMIES = 3
_TRIAL = "on trial"
"""No pack's own district has this name, since it holds a space."""


def trial_of(pack: Pack, names: Sequence[str], mode_name: str = "") -> Pack:
    """The pack with one mode of one floor. A name may follow its table, as in `vault.armoury`."""
    chosen, mode_name = _by_table(pack, names), pack.mode_named(mode_name)
    stage = _stage(pack, chosen, mode_name)
    zone = pack.zone[stage.zone]
    usual = pack.district.get(zone.district, District())
    district = replace(
        usual,
        set_piece=next(iter(chosen["vault"]), ""),
        objectives=tuple(chosen["objective"]),
        events=tuple(chosen["event"]),
    )
    if kinds := chosen["enemy"]:
        zone = replace(zone, enemies=dict.fromkeys(kinds, 1), teams=())
        stage = replace(stage, threat=_ENEMIES * pack.enemy[kinds[0]].threat, captors=0)
    if kinds := chosen["hostage"]:
        zone = replace(zone, hostages=dict.fromkeys(kinds, 1), impostors=0)
        stage = replace(stage, hostages=max(stage.hostages, len(kinds)))
    if chosen["room"] and isinstance(zone.plan, Partitioned):
        zone = replace(zone, plan=replace(zone.plan, rooms=dict.fromkeys(chosen["room"], 1)))
    rules = chosen["tower_rule"] + [pack.lieutenant[one].rule for one in chosen["lieutenant"]]
    stage = replace(
        stage,
        vaults=0,
        set_piece=bool(chosen["vault"]),
        refuge=bool(chosen["perk"]),
        finds=tuple((name,) for name in chosen["item"]),
        dealt=(),
        size=100,
        signed=False,
        rule=next(iter(rules), ""),
        lieutenant=100 if chosen["lieutenant"] else 0,
        finales=(),
    )
    mode = replace(
        pack.mode[mode_name],
        floors=(stage,),
        defeat="",
        way_out="",
        events=100,
        cabinet="",
        lieutenants=tuple(chosen["lieutenant"]),
    )
    return replace(
        pack,
        mode={mode_name: replace(mode, daily=False, practice=False)},
        zone=pack.zone | {stage.zone: replace(zone, district=_TRIAL)},
        district=pack.district | {_TRIAL: district},
        player=pack.player | {pack.rules.player: _equipped(pack, chosen["item"])},
        perk={name: replace(pack.perk[name], capstone=False) for name in chosen["perk"]}
        or pack.perk,
        unlock={},
    )


def _by_table(pack: Pack, names: Sequence[str]) -> dict[str, list[str]]:
    chosen: dict[str, list[str]] = {table: [] for table in (*TABLES, *_NAMESAKES)}
    entries = [(table, name) for table in chosen for name in getattr(pack, table)]
    for typed in map(normalised_key, names):
        meant = [(table, name) for table, name in entries if typed in (name, f"{table}.{name}")]
        meant = [one for one in meant if one[0] in TABLES] or meant
        if not meant:
            cure = did_you_mean(typed, [name for _, name in entries])
            raise UsageError(f"The pack has no {typed!r} to try.\n{cure}")
        if len(meant) > 1:
            choices = " or ".join(map(".".join, meant))
            raise UsageError(f"Several entries are called {typed!r}.\nWrite {choices}.")
        chosen[meant[0][0]].append(meant[0][1])
    for table in ("enemy", "hostage", "vault", "event", "objective", "zone", *_NAMESAKES):
        if len(set(chosen[table])) > 1:
            raise UsageError(f"A trial takes one {table}.\nTry the others afterwards.")
    if chosen["lieutenant"] and chosen["vault"]:
        raise UsageError("A lieutenant brings his own room.\nTry the vault afterwards.")
    return chosen


def _stage(pack: Pack, chosen: dict[str, list[str]], mode_name: str) -> Stage:
    """The first floor that can hold all that was chosen, in its own district if it has one."""
    stages = [
        replace(stage, zone=zone, other="", fork=False)
        for mode in (pack.mode[mode_name], *pack.mode.values())
        for stage in mode.floors
        for zone in filter(None, (stage.zone, stage.other))
    ]
    if named := chosen["zone"]:
        stages = [one for one in stages if one.zone in named] or [Stage(named[0])]
    homes = {pack.vault[name].district for name in chosen["vault"]} - {""}
    stages = [one for one in stages if _can_hold(pack, pack.zone[one.zone], chosen)]
    if not stages:
        raise UsageError("No floor of the pack can hold that.\n`walkup check` may say why.")
    return min(
        stages,
        key=lambda one: (
            isinstance(pack.zone[one.zone].plan, Authored),
            pack.zone[one.zone].district not in homes,
        ),
    )


def _can_hold(pack: Pack, zone: Zone, chosen: dict[str, list[str]]) -> bool:
    refuge = pack.district.get(zone.district, District()).refuge
    vaults = chosen["vault"] + [pack.lieutenant[one].room for one in chosen["lieutenant"]]
    return (
        all(fits(pack.vault[name], zone.plan) for name in vaults)
        and (not chosen["room"] or isinstance(zone.plan, Partitioned))
        and (not chosen["perk"] or (bool(refuge) and fits(pack.vault[refuge], zone.plan)))
    )


def _equipped(pack: Pack, items: Sequence[str]) -> Creature:
    """The player, also carrying each item that goes in a pack, and rounds for each gun."""
    player, records = pack.player[pack.rules.player], {name: pack.item[name] for name in items}
    carried = [name for name, one in records.items() if not (one.ammo or one.key or one.reads)]
    pools = [one.gun.ammo for one in records.values() if one.gun and one.gun.ammo]
    ammo = {pool: pack.rules.ammo[pool] for pool in pools}
    return replace(player, carries=(*player.carries, *carried), ammo=player.ammo | ammo)
