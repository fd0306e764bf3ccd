"""Dragging a fallen teammate, or a body."""

from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Did, Fate, Moved, befell, subject_of
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.run import Condition, Seat
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.clues import bodies
from walkup_shared.geometry.grid import Cell, cells, grown, steps_between


def take_hold(scene: Scene, seat: Seat) -> Outcome:
    """Take hold of a fallen teammate or a body, or let go.

    A body that is let go of beside a locker or a vent is put inside.
    """
    me = scene.character(seat)
    if load := _load(scene, seat):
        seat.dragging = seat.hauling = None
        hideouts = grown(1 << me.at | 1 << load.at) & scene.tiles(scene.pack.tiles.hideouts)
        if load.actor or not hideouts:
            return Done(0, [Did(subject_of(me), Deed.LET_GO)])
        scene.floor.entities.remove(load)
        return Done(
            0, [Did(subject_of(me), Deed.STOWED, scene.terrain_word(next(cells(hideouts))))]
        )
    for other in scene.seats():
        fallen = scene.character(other)
        if other.condition is Condition.DOWN and steps_between(me.at, fallen.at) == 1:
            seat.dragging = other.number
            return Done(0, [befell(fallen, Fate.DRAGGED)])
    within_reach = [one for one in bodies(scene) if steps_between(me.at, one.at) <= 1]
    if not within_reach:
        return Refusal.NOTHING_THERE
    body = min(within_reach, key=lambda one: one.at != me.at)
    for other in scene.seats():
        other.hauling = None if other.hauling == body.id else other.hauling
    seat.hauling = body.id
    return Done(0, [Did(subject_of(me), Deed.GRABBED, f"kind.{body.kind}")])


def haul(scene: Scene, seat: Seat, vacated: Cell, step: Done) -> Done:
    """The load takes the tile just left, unless something has come between them."""
    load = _load(scene, seat)
    if load is None or scene.character(seat).at == vacated:
        return step
    if steps_between(load.at, vacated) > 1 or scene.occupant(vacated):
        seat.dragging = seat.hauling = None
        return step
    source, load.at = load.at, vacated
    facts = [*step.facts, Moved(subject_of(load), source)]
    return Done(max(step.cost, scene.pack.rules.crouched_step), facts)


def _load(scene: Scene, seat: Seat) -> Entity | None:
    if seat.dragging is not None:
        return scene.character(scene.run.seats[seat.dragging])
    return None if seat.hauling is None else scene.floor.entities.get(seat.hauling)
