"""Warns of a pack's entries that can appear, but can never do what they were written to do."""

from collections.abc import Iterable, Iterator
from typing import Literal, get_args

from walkup_server.content.schema.base import Trait
from walkup_server.content.schema.creatures import DEPLOYED, Creature, Perk, Tactic
from walkup_server.content.schema.items import Item, Kit
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.progress import Prize
from walkup_server.content.schema.tower_rules import Favour, TowerRule
from walkup_shared.validation import Fault

Need = Literal[
    "a gun", "a thrown device", "a trap", "a dose", "legs", "`rules.prisoner`", "a squad"
]
_CURES: dict[Need, str] = {
    "a gun": "Put one in its `wears`. What it `carries` is not in its hands.",
    "a thrown device": "Put an item whose `device` has a fuse in its `carries`.",
    "a trap": "Put an item whose `device` has no fuse in its `carries`.",
    "a dose": "Put an item with a `benefit` in its `carries`.",
    "legs": "Take away the trait `rooted`.",
    "`rules.prisoner`": "Name an entry of `remains` there.",
    "a squad": "Give its zone a `squad`.",
}
NEEDS: dict[Tactic, Need] = {
    "reload": "a gun",
    "take_aim": "a gun",
    "shoot": "a gun",
    "suppress": "a gun",
    "sweep": "a gun",
    "close_in": "a gun",
    "flank": "a gun",
    "lie_in_wait": "a gun",
    "watch_lane": "a gun",
    "volley": "a gun",
    "hit_and_run": "a gun",
    "follow_shield": "a gun",
    "fetch_help": "legs",
    "flush_out": "a thrown device",
    "demolish": "a thrown device",
    "smoke_screen": "a thrown device",
    "lay_trap": "a trap",
    "dose_when_hurt": "a dose",
    "chase": "legs",
    "keep_distance": "legs",
    "take_cover": "legs",
    "flee_when_hurt": "legs",
    "surrender": "`rules.prisoner`",
    "summon": "a squad",
}
"""What a tactic never applies without."""
PLAYER_TRAITS: frozenset[Trait] = frozenset(
    {
        "creeps",
        "strangles",
        "tidy",
        "scavenges",
        "low_profile",
        "disguised",
        "picks_locks",
        "breaches",
        "keen_ears",
        "deaf",
    }
)
ENEMY_TRAITS: frozenset[Trait] = frozenset(
    {
        "armoured",
        "boss",
        "powered",
        "hunter",
        "captor",
        "shielded",
        "silent",
        "lieutenant",
        "dodges",
        "relays",
    }
)
"""With `PLAYER_TRAITS`, those that the rules look for on one side only."""


def warnings(pack: Pack) -> Iterator[Fault]:
    for name, item in pack.item.items():
        yield from _item(pack, name, item)
    for name, perk in pack.perk.items():
        yield from _perk(pack, name, perk)
    for name, enemy in pack.enemy.items():
        yield from _enemy(pack, name, enemy)
    for table in ("player", "enemy", "kit"):
        for name, wearer in getattr(pack, table).items():
            yield from _worn(pack, (table, name, "wears"), wearer)
    player = pack.player[pack.rules.player]
    for name, kit in list(pack.kit.items())[:1]:
        if kit != Kit(player.wears, player.carries, player.ammo, kit.family):
            cause = f"is the default, but a run has the gear of `player.{pack.rules.player}`"
            yield Fault(("kit", name), cause, "Give both the same.")
    for name, unlock in pack.unlock.items():
        if not (unlock.kit or unlock.items):
            yield Fault(("unlock", name), "unlocks nothing", "Give it a `kit` or `items`.")
    yield from _course(pack)


def _course(pack: Pack) -> Iterator[Fault]:
    for table, idle in (("tower_rule", TowerRule()), ("prize", Prize()), ("favour", Favour())):
        for name in [name for name, one in getattr(pack, table).items() if one == idle]:
            cure = f"Give it one of: {', '.join(idle.__struct_fields__)}."
            yield Fault((table, name), "does nothing", cure)
    for name, favour in pack.favour.items():
        if favour.saves and favour != Favour(saves=favour.saves):
            cause = "is never called, so only its `saves` is done"
            yield Fault(("favour", name), cause, "Make the rest another favour.")
        if any(one.to in ("other", "around") for one in favour.then):
            cause = "is done to an `other`, and a call has none"
            yield Fault(("favour", name, "then"), cause, "Choose another `to`.")


def _item(pack: Pack, name: str, item: Item) -> Iterator[Fault]:
    where = ("item", name)
    on_wearing = [key for key in ("gun", "stats", "traits", "immune") if getattr(item, key)]
    if item.inflicts.effect:
        on_wearing.append("inflicts")
    is_missile = on_wearing == ["stats"] and "attack" in item.stats
    if on_wearing and not (item.slot or is_missile):
        cure = f"Give it one of: {', '.join(pack.rules.slots)}."
        yield Fault(where, f"has no `slot`, so its `{on_wearing[0]}` can never be used", cure)
    if item.gun and not (item.gun.damage or item.gun.traits or item.inflicts.effect):
        cause = "has no `damage` and inflicts nothing, so a hit does only the least, 1"
        yield Fault((*where, "gun"), cause, "Give it `damage`, or give the item `inflicts`.")
    if item.ammo and not item.rounds:
        yield Fault(where, "is ammunition with no `rounds`", "Say how many it holds.")
    if item.rounds and not item.ammo:
        yield Fault(where, "has `rounds` of no `ammo`", "Name a pool of `rules.ammo`.")
    if item.ammo and all(not one.gun or one.gun.ammo != item.ammo for one in pack.item.values()):
        yield Fault(where, "is ammunition that no gun fires", "Make it some gun's `ammo`.")
    locks = {one.lock for one in (pack.terrain | pack.container).values()}
    is_sought = any(one.subject == name for one in pack.objective.values())
    if item.key and item.key not in locks and not is_sought:
        yield Fault(where, "is a key to nothing", "Make it a terrain's or a container's `lock`.")
    if item.benefit and item.benefit.effect and not item.benefit.turns:
        yield Fault((*where, "benefit"), "has an `effect` of no `turns`", "Say how long it lasts.")
    if item.inflicts.effect and not item.inflicts.turns:
        yield Fault((*where, "inflicts"), "has an `effect` of no `turns`", "Say how long it lasts.")
    if item.reads and not any(key.endswith(f".{item.reads}") for key in pack.fragments):
        yield Fault((*where, "reads"), "names a group with no lines", "Add numbered lines to it.")
    yield from _wrong_side(where, item.traits, ENEMY_TRAITS, "an enemy")


def _perk(pack: Pack, name: str, perk: Perk) -> Iterator[Fault]:
    where = ("perk", name)
    boosts: list[Item | Perk] = [*pack.item.values(), *pack.perk.values()]
    most = pack.player[pack.rules.player].stats.get("stamina", 0)
    most += sum(max(0, one.stats.get("stamina", 0)) for one in boosts)
    if perk.ability and not perk.stamina:
        cause = "has an `ability` of no `stamina`, which no screen lists"
        yield Fault(where, cause, "Make it cost at least 1.")
    elif perk.ability and perk.stamina > most:
        yield Fault(where, "costs more `stamina` than a player can have", f"Ask at most {most}.")
    elif perk.stamina and not perk.ability:
        yield Fault(where, "costs `stamina`, but has no `ability`", "Give it one, or no cost.")
    elif perk == Perk(family=perk.family, capstone=perk.capstone):
        yield Fault(where, "does nothing", "Give it an `ability`, `stats`, `traits` or `triggers`.")
    yield from _wrong_side(where, perk.traits, ENEMY_TRAITS, "an enemy")


def _enemy(pack: Pack, name: str, enemy: Creature) -> Iterator[Fault]:
    where, had = ("enemy", name), _means(pack, enemy)
    lacking = {tactic: NEEDS[tactic] for tactic in enemy.tactics if tactic in NEEDS}
    for need in [one for one in get_args(Need) if one in lacking.values() and not had[one]]:
        tactics = ", ".join(f"`{tactic}`" for tactic, one in lacking.items() if one == need)
        yield Fault(where, f"can never use {tactics} without {need}", _CURES[need])
    if enemy.stats.get("speed", 1) <= 0:
        cure = "Give it at least 1. The trait `rooted` keeps it in one place."
        yield Fault(where, "has no `speed`, so it never gets a turn", cure)
    if not enemy.tactics:
        yield Fault(where, "has no `tactics`, so it does nothing when alert", "Add `strike`.")
    if enemy.deploys and not DEPLOYED.keys() & enemy.tactics:
        cure = f"Add one of the tactics {', '.join(DEPLOYED)}."
        yield Fault((*where, "deploys"), "is never used", cure)
    if enemy.grabs and not any(
        name in (one.becomes, kind) for kind, one in pack.enemy.items() if one.becomes
    ):
        yield Fault((*where, "grabs"), "is never used", "It needs a form that `becomes` another.")
    yield from _wrong_side(where, enemy.traits, PLAYER_TRAITS, "a player")


def _means(pack: Pack, enemy: Creature) -> dict[Need, bool]:
    carried = [pack.item[one] for one in enemy.carries]
    fuses = [pack.device[one.device].fuse for one in carried if one.device]
    return {
        "a gun": any(pack.item[one].gun for one in enemy.wears),
        "a thrown device": any(one is not None for one in fuses),
        "a trap": None in fuses,
        "a dose": any(one.benefit for one in carried),
        "legs": "rooted" not in enemy.traits,
        "`rules.prisoner`": bool(pack.rules.prisoner),
        "a squad": any(one.squad for one in pack.zone.values()),
    }


def _worn(pack: Pack, where: tuple[str, ...], wearer: Creature | Kit) -> Iterator[Fault]:
    taken: dict[str, str] = {}
    for name in wearer.wears:
        if (other := taken.setdefault(pack.item[name].slot, name)) != name:
            yield Fault(where, f"has {other!r} and {name!r} in one slot", "Move one to `carries`.")


def _wrong_side(
    where: tuple[str, ...], traits: Iterable[Trait], useless: frozenset[Trait], owner: str
) -> Iterator[Fault]:
    for trait in [one for one in traits if one in useless]:
        yield Fault(where, f"has the trait `{trait}`, which only {owner} can use", "Remove it.")
