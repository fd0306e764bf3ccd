"""Fits what a pack inherits to what it has, so that it outlives changes to its parent.

A parent may come to name something that a child has removed or never took, and may give up a key
that a child removes. Neither is the child's fault.
"""

from collections.abc import Callable, Iterator
from typing import Any

from walkup_server.content.folder import DEALT_TABLES, PackFolder, table_at
from walkup_shared.validation import Fault, Table, Where

_DEPENDENT = ("item", "perk", "device", "effect", "enemy", "container", *DEALT_TABLES)
"""An entry of these tables goes with whatever it cannot do without."""
_WHOLE = ("triggers", "modifiers", "teams")
"""The lists whose elements make sense only whole."""
_SHAKEN = ("rules", "squads", "shaken", "effect")
_OPTIONAL = ("favour", "rule", "event", "cache", "cabinet")
"""The keys that an entry does as well without."""
_DRAWN_ON = {"enemy": "enemies", "hostage": "hostages", "supply": "supplies"}
"""The zone's table for each `any` of a mark."""


def give_way_to_changes(source: PackFolder) -> None:
    """Take out whatever is inherited and would hide a change, or was measured for other floors."""
    for name, mode in _entries(source.tables, "mode"):
        if not source.is_changed(("mode", name, "floors")):
            _keep_own_cast(source, name, mode)
            continue
        for key in ("midnight", "heat", "earned_perks"):
            if not source.is_changed(("mode", name, key)):
                mode.pop(key, None)
    for name, hostage in _entries(source.tables, "hostage"):
        if _changes_only(source, ("hostage", name), "reward", "favour"):
            hostage.pop("favour", None)
    for name, zone in _entries(source.tables, "zone"):
        for glyph, mark in _entries(table_at(zone, "plan"), "legend"):
            sort = "item" if mark.get("any") == "supply" else str(mark.get("any"))
            if _changes_only(source, ("zone", name, "plan", "legend", glyph), sort, "any"):
                mark.pop("any", None)


def _changes_only(source: PackFolder, entry: Where, key: str, rival: str) -> bool:
    return source.is_changed((*entry, key)) and not source.is_changed((*entry, rival))


def _keep_own_cast(source: PackFolder, name: str, mode: Table) -> None:
    """Inherited floors deal no lieutenant or finale in place of those that a pack has made."""
    stages, changed = _stages(mode), source.is_changed
    has_own_end = changed(("mode", name, "defeat")) or changed(("mode", name, "way_out"))
    has_own_end_or_men = has_own_end or any(_has_own_lieutenant(source, one) for one in stages)
    deals_lieutenants = changed(("lieutenant",)) or changed(("mode", name, "lieutenants"))
    for stage in stages:
        if has_own_end_or_men and not deals_lieutenants:
            stage.pop("lieutenant", None)
        has_own_map = changed(("zone", str(stage.get("zone")), "plan"))
        if (has_own_end or has_own_map) and not changed(("finale",)):
            stage.pop("finales", None)


def _has_own_lieutenant(source: PackFolder, stage: Table) -> bool:
    """Or its own set piece, on a floor where a dealt lieutenant's room would replace it."""
    keys: list[Where] = []
    for zone in (str(stage.get("zone")), str(stage.get("other"))):
        district = str(table_at(source.tables, "zone", zone).get("district"))
        keys.append(("district", district, "lieutenant"))
        if stage.get("lieutenant"):
            piece = str(table_at(source.tables, "district", district).get("set_piece"))
            keys += [("zone", zone, "district"), ("district", district, "set_piece")]
            keys.append(("vault", piece, "drawing"))
    return any(map(source.is_changed, keys))


def drop_unfit(source: PackFolder, fault: Fault) -> bool:
    """Leave out an inherited extra that has a fault here. Returns whether anything went."""
    match fault.where:
        case ("mode", mode, "floors", number, "lieutenant") if not source.is_own(fault.where):
            stages = _stages(source.tables["mode"][mode])[int(number) - 1 : int(number)]
            return any(one.pop("lieutenant", None) for one in stages)
        case ("mode", mode, "cache" | "cabinet" | "prizes" as key) if not source.is_own(
            fault.where
        ):
            return bool(source.tables["mode"][mode].pop(key, None))
        case ("zone", zone, "plan", "drawing", number) if not source.is_own(fault.where):
            drawings = source.tables["zone"][zone]["plan"]["drawing"]
            return len(drawings) > 1 and bool(drawings.pop(int(number) - 1))
        case (table, name, *_) if not _is_touched(source, table, name):
            is_extra = table in DEALT_TABLES or name in source.recent
            return is_extra and table_at(source.tables, table).pop(name, None) is not None
    return False


def _is_touched(source: PackFolder, table: str, name: str) -> bool:
    """Changing a lieutenant's recent room, or a finale's recent zone, is changing that entry."""
    entry = table_at(source.tables, table, name)
    parts = {"lieutenant": ("vault", "room"), "finale": ("zone", "zone")}
    if table in parts and (part := str(entry.get(parts[table][1]))) in source.recent:
        return source.is_own((table, name)) or source.is_own((parts[table][0], part))
    return source.is_own((table, name))


def drop_unfilled_marks(source: PackFolder) -> None:
    """An inherited mark leaves nothing to a zone that has nothing left to give."""
    for name, zone in _entries(source.tables, "zone"):
        for glyph, mark in _entries(table_at(zone, "plan"), "legend"):
            table = _DRAWN_ON.get(str(mark.get("any")))
            is_own = source.is_own(("zone", name, "plan", "legend", glyph, "any"))
            if table and not (is_own or zone.get(table)):
                del mark["any"]


def drop_idle_removal(source: PackFolder, fault: Fault) -> bool:
    """Forget a `false` that has nothing to remove, unless its key looks misspelt."""
    *path, key = fault.where
    holder = table_at(source.tables, *path)
    is_idle = (
        fault.cause == "cannot be false"
        and len(path) > 1
        and bool(source.parent)
        and holder.get(key) is False
        and key in _keys_in_use(source.tables)
    )
    if is_idle:
        del holder[key]
    return is_idle


def drop_inherited_use(
    source: PackFolder, entry: Where, name: str, is_own: Callable[[Where], bool]
) -> bool:
    """Take a name out of whatever an entry inherits. Returns whether anything went."""
    entry = entry[: 1 if entry[0] in ("rules", "deck") else 2]
    table = table_at(source.tables, *entry)
    uses = [one for one in _uses(table, entry, name) if not is_own(one[0])]
    is_needed = entry[0] in ("perk", *DEALT_TABLES) or any(
        holder[where[-1]] == name for where, holder in uses
    )
    # A lieutenant's entry has the name of his enemy.
    is_namesake = entry == ("lieutenant", name) and not is_own(entry) and bool(table)
    if is_namesake or (uses and is_needed and entry[0] in _DEPENDENT):
        del source.tables[entry[0]][entry[1]]
        return True
    uses = [
        (at, holder) for at, holder in uses if holder[at[-1]] != name or _is_optional(source, at)
    ]
    for (*_, key), holder in uses:
        if isinstance(holder[key], list):
            holder[key] = [one for one in holder[key] if not _holds(one, name)]
        else:
            del holder[key]
    return bool(uses)


def _is_optional(source: PackFolder, where: Where) -> bool:
    match where:
        case ("zone", zone, "plan", "legend", glyph, key):
            return key != "terrain" or f"{zone}.{glyph}" in source.recent
    return where == _SHAKEN or where[-1] in _OPTIONAL


def _stages(mode: Table) -> list[Table]:
    floors = mode.get("floors")
    return [one for one in floors if isinstance(one, dict)] if isinstance(floors, list) else []


def _entries(tables: Table, name: str) -> list[tuple[str, Table]]:
    return [(key, one) for key, one in table_at(tables, name).items() if isinstance(one, dict)]


def _uses(table: Table, where: Where, name: str) -> Iterator[tuple[Where, Table]]:
    """Each key that is a name or holds it, with its table."""
    for key, value in table.items():
        inner = value if isinstance(value, list) and key not in _WHOLE else [value]
        if tables := [one for one in inner if isinstance(one, dict)]:
            yield from (use for one in tables for use in _uses(one, (*where, key), name))
        elif key == name or _holds(value, name):
            yield (*where, key), table


def _holds(value: Any, name: str) -> bool:
    if isinstance(value, dict | list):
        return any(
            _holds(one, name) for one in (value.values() if isinstance(value, dict) else value)
        )
    return isinstance(value, str) and name in (value, value.removeprefix("not_"))


def _keys_in_use(table: Table) -> set[str]:
    inner = [_keys_in_use(one) for one in table.values() if isinstance(one, dict)]
    return {key for key, value in table.items() if value is not False}.union(*inner)
