"""Fits what a pack inherits to what it has, so that it outlives changes to its parent.

A parent may come to name something that a child has removed or never took, and may give up a key
that a child removes. Neither is the child's fault.
"""

from collections.abc import Iterator
from typing import Any

from walkup_server.content.folder import DEALT_TABLES, PackFolder, table_at
from walkup_shared.validation import Fault, Table, Where

_DEPENDENT = ("item", "perk", "device", "effect", "enemy", "container", *DEALT_TABLES)
"""An entry of these tables goes with whatever it cannot do without."""
_WHOLE = ("triggers", "modifiers", "teams")
"""The lists whose elements make sense only whole."""
_SHAKEN = ("rules", "squads", "shaken", "effect")
_OPTIONAL = ("favour", "rule", "event", "cache")
"""The keys that an entry does as well without."""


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


def drop_inherited_use(source: PackFolder, entry: Where, name: str) -> bool:
    """Take a name out of whatever an entry inherits. Returns whether anything went."""
    entry = entry[: 1 if entry[0] in ("rules", "deck") else 2]
    table = table_at(source.tables, *entry)
    uses = [one for one in _uses(table, entry, name) if not source.is_own(one[0])]
    is_needed = entry[0] in ("perk", *DEALT_TABLES) or any(
        holder[where[-1]] == name for where, holder in uses
    )
    # A lieutenant's entry has the name of his enemy.
    is_namesake = entry == ("lieutenant", name) and not source.is_own(entry)
    if is_namesake or (uses and is_needed and entry[0] in _DEPENDENT):
        del source.tables[entry[0]][entry[1]]
        return True
    uses = [(at, holder) for at, holder in uses if holder[at[-1]] != name or _is_optional(at)]
    for (*_, key), holder in uses:
        if isinstance(holder[key], list):
            holder[key] = [one for one in holder[key] if not _holds(one, name)]
        else:
            del holder[key]
    return bool(uses)


def _is_optional(where: Where) -> bool:
    return where == _SHAKEN or where[-1] in _OPTIONAL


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
