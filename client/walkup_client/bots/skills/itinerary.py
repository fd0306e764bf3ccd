"""How a bot spends the time until midnight: which marks it goes to, and when it moves on."""

from collections.abc import Collection
from itertools import takewhile

from walkup_client.bots.skills.assessment import Senses, places
from walkup_protocol.actions import Move
from walkup_protocol.mirror import Mirror
from walkup_shared.geometry.grid import Mask, grown, has, mask_of
from walkup_shared.geometry.routes import route

_TO_THE_STAIRS = 130
"""The turns that it allows for getting from anywhere to the stairs, with a fight on the way."""
_MARGIN = 3
"""The minutes before midnight at which it means to be on the last floor."""


def spare_turns(view: Mirror) -> int | None:
    """What is left of this floor's share of the time. None if there is no need to hurry."""
    clock, place = view.tally.clock, view.place
    if not (clock and place.onward):
        return None
    # The first floor is short, and gets half a share.
    due = (clock.budget - _MARGIN) * clock.turns * (2 * place.floor - 1) // (2 * place.floors - 3)
    return due - (clock.budget - clock.minutes) * clock.turns - _TO_THE_STAIRS


def unseen(senses: Senses, sorts: Collection[str]) -> Mask:
    """The tiles that are worth a look, for the marks of some sorts."""
    view, area = senses.view, 0
    for mark in view.marks:
        area |= view.area_of(mark) if mark.sort in sorts else 0
    return area and area & ~senses.seen & (senses.unknown() | grown(senses.passable()))


def step_to_any(senses: Senses, known: Mask, marked: Mask) -> Move | None:
    """Toward the nearest of some known places and some marks, over whatever lies between."""
    step = senses.step_toward(known | marked, hopeful=True) if marked else None
    return step or senses.step_toward(known)


def edge_toward(senses: Senses, marked: Mask) -> Mask:
    """The last known tile of the way to the nearest of some marks."""
    view = senses.view
    known = senses.passable() & ~senses.hazards() & ~places(view.having_role("hostage"))
    way = route(view.here, marked, known | senses.unknown())
    return mask_of(list(takewhile(lambda at: has(known, at), way))[-1:])


def last_enemy(senses: Senses) -> Mask:
    """Where he may be, once there is a count until he gets away."""
    view, area = senses.view, 0
    for mark in view.marks if view.tally.takeoff else ():
        area |= view.area_of(mark) if mark.sort == "enemy" else 0
    return area and area & ~view.sight & (senses.unknown() | senses.passable())
