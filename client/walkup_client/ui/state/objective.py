"""What the floor's open objective still needs, as far as the player knows."""

from collections.abc import Iterator
from typing import NamedTuple

from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Mark
from walkup_shared.geometry.grid import Cell, cell, cells, distance, select, selector
from walkup_shared.language.templates import Words


class Need(NamedTuple):
    """`place` is its tile, or until that is seen its mark."""

    word: str
    place: Cell | Mark


def switches(view: Mirror) -> list[Cell]:
    """Those that have been seen, and have still to be worked."""
    if not (task := view.tally.task) or not task.terrain:
        return []
    table = selector(one.id == task.terrain for one in view.catalogue.terrain)
    return list(cells(select(view.tiles, table)))


def what_unbars(view: Mirror) -> Need | None:
    """The nearest thing to go to, while the way on is barred."""
    if not ((task := view.tally.task) and task.bars and task.left):
        return None
    needs = [Need(f"terrain.{task.terrain}", at) for at in switches(view)]
    needs += [Need(one.subject, one) for one in view.marks if one.sort == "objective"]
    needs += () if task.terrain else _keys_to_no_lock(view)
    return min(needs, key=lambda one: distance(view.here, _tile(one.place)), default=None)


def why_barred(say: Words, view: Mirror) -> str:
    """That the way on is shut, and the goal that opens it. Empty if it is open."""
    if not ((task := view.tally.task) and task.bars):
        return ""
    word = f"objective.{task.objective}." + ("goal" if task.left else "holding")
    return f"{say('refusal.barred')} {say(word, count=task.left, turns=task.turns)}."


def _keys_to_no_lock(view: Mirror) -> Iterator[Need]:
    """A task does not name its key, which is the one that fits no door or container."""
    catalogue = view.catalogue
    locks = {one.lock for one in catalogue.terrain}
    locks |= {one.key for one in catalogue.kinds.values() if one.role == "container"}
    for item in view.having_role("item"):
        if (key := view.kind(item).key) and key not in locks:
            yield Need(f"kind.{item.kind}", cell(*item.at))


def _tile(place: Cell | Mark) -> Cell:
    return cell(*place.at) if isinstance(place, Mark) else place
