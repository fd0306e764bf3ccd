"""Checks that a pack's tables can yield something, and that nothing in it goes round for ever."""

from collections import Counter
from collections.abc import Iterator, Mapping

from walkup_server.content.checks.course import may_never_fall, zones_of
from walkup_server.content.schema.base import KINDS
from walkup_server.content.schema.creatures import DEPLOYED
from walkup_server.content.schema.floors import Caves, Partitioned
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.progress import Stage
from walkup_shared.validation import Fault

_MOST_TERRAINS = 256


def faults(pack: Pack) -> Iterator[Fault]:
    for name in ("terrain", "mode", "difficulty"):
        if not getattr(pack, name):
            yield Fault((name,), "is empty", "Add an entry.")
    if len(pack.terrain) > _MOST_TERRAINS:
        yield Fault(("terrain",), f"has more than {_MOST_TERRAINS} entries", "Remove some.")
    short = Counter(one.unlabelled for one in pack.item.values() if one.unlabelled)
    for group in short - Counter(one.group for one in pack.guise.values()):
        yield Fault(("guise",), f"has fewer looks in the group {group!r} than items", "Add one.")
    yield from _blank_names(pack)
    yield from _shared_names(pack)
    yield from _plans(pack)
    yield from _modes(pack)
    yield from _circles("enemy", "becomes", {name: one.becomes for name, one in pack.enemy.items()})
    yield from _circles(
        "effect", "then", {name: one.then.effect for name, one in pack.effect.items()}
    )
    wrecks = {
        name: one.breaks_to
        or (pack.material[one.material].wreck if one.material in pack.material else "")
        for name, one in pack.terrain.items()
        if one.bursts
    }
    yield from _circles("terrain", "bursts", wrecks)


def _blank_names(pack: Pack) -> Iterator[Fault]:
    """The names that are left empty where one is needed. Elsewhere, no name means none."""
    rules = pack.rules
    needed: dict[tuple[str, ...], tuple[str, str]] = {
        ("rules", "player"): (rules.player, "player"),
        ("rules", "difficulty"): (rules.difficulty, "difficulty"),
        ("rules", "captive"): (rules.captive, "hostage"),
    }
    for name, mode in pack.mode.items():
        needed["mode", name, "onward"] = (mode.onward, "terrain")
        needed["mode", name, "back"] = (mode.back, "terrain")
        for number, stage in enumerate(mode.floors, 1):
            needed["mode", name, "floors", str(number), "zone"] = (stage.zone, "zone")
    for name, enemy in pack.enemy.items():
        for tactic in [one for one in enemy.tactics if one in DEPLOYED]:
            needed["enemy", name, "deploys"] = (enemy.deploys, DEPLOYED[tactic])
    for name, finale in pack.finale.items():
        needed["finale", name, "zone"] = (finale.zone, "zone")
        needed["finale", name, "defeat"] = (finale.defeat, "enemy")
        if finale.turns:
            needed["finale", name, "parting"] = (finale.parting, "device")
    for name, lieutenant in pack.lieutenant.items():
        needed["lieutenant", name, "rule"] = (lieutenant.rule, "tower_rule")
        needed["lieutenant", name, "room"] = (lieutenant.room, "vault")
    for where, (value, table) in needed.items():
        if not value:
            yield Fault(where, "is needed", f"Name an entry of `{table}`.")


def _shared_names(pack: Pack) -> Iterator[Fault]:
    owners: dict[str, str] = {}
    for table in KINDS:
        for name in getattr(pack, table):
            if owners.setdefault(name, table) != table:
                yield Fault((table, name), f"is also an entry of `{owners[name]}`", "Rename one.")


def _plans(pack: Pack) -> Iterator[Fault]:
    for name, zone in pack.zone.items():
        plan, where = zone.plan, ("zone", name, "plan")
        if isinstance(plan, Partitioned):
            for key in [key for key in ("doors", "rooms") if not getattr(plan, key)]:
                yield Fault((*where, key), "can yield nothing", "Give at least one entry a weight.")
        if isinstance(plan, Partitioned | Caves):
            walls = [pack.terrain[one] for one in (plan.wall, plan.facade) if one in pack.terrain]
            if any(one.walkable for one in walls):
                yield Fault(where, "has a wall that can be walked on", "Choose another terrain.")


def _modes(pack: Pack) -> Iterator[Fault]:
    for name, mode in pack.mode.items():
        ways = [pack.terrain[one].stairs for one in (mode.onward, mode.back) if one in pack.terrain]
        if len(ways) == 2 and set(ways) != {"up", "down"}:
            cure = 'Give them terrains with stairs = "up" and stairs = "down".'
            yield Fault(
                ("mode", name), "has an `onward` and a `back` that are not opposite stairs", cure
            )
        if any(stage.fork for stage in mode.floors) and not (mode.service and mode.sealed):
            yield Fault(
                ("mode", name), "has a fork", "Give it the terrains `service` and `sealed`."
            )
        if mode.way_out == "first" and not mode.defeat:
            yield Fault(("mode", name, "way_out"), "needs somebody to `defeat`", "Name an enemy.")
        yield from may_never_fall(("mode", name, "defeat"), pack.enemy.get(mode.defeat))
        for stage in mode.floors:
            for zone in zones_of(pack, stage):
                yield from _budgets(pack, stage, zone)


def _budgets(pack: Pack, stage: Stage, name: str) -> Iterator[Fault]:
    zone = pack.zone[name]
    for table, wanted in (
        ("enemies", stage.threat),
        ("supplies", stage.supplies),
        ("hostages", stage.hostages),
    ):
        if wanted and not getattr(zone, table):
            cure = "Give at least one entry a weight, or take that budget off its floors."
            yield Fault(("zone", name, table), "can yield nothing, but a floor draws on it", cure)
    threats = [pack.enemy[one].threat for one in zone.enemies if one in pack.enemy]
    if threats and 0 < stage.threat < min(threats):
        cause = f"can yield nothing for a threat of {stage.threat}"
        yield Fault(("zone", name, "enemies"), cause, f"Raise that to {min(threats)}.")
    if not all(stage.finds):
        yield Fault(("mode",), "has a group of `finds` that can yield nothing", "Remove the [].")
    if stage.captors and not pack.rules.captor:
        yield Fault(("rules", "captor"), "is empty, but a floor has captors", "Name an enemy.")


def _circles(table: str, key: str, follows: Mapping[str, str]) -> Iterator[Fault]:
    for name in follows:
        at = name
        for _ in follows:
            if (at := follows.get(at, "")) == name:
                yield Fault((table, name, key), "leads back to itself", "Let the chain end.")
                break
