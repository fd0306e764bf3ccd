"""Taking hold of a fallen teammate or a body, which then follows each step."""

from walkup_server.game.model.facts import Deed, Did, Fate, befell, subject_of
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Condition, Grip, Load, Seat, release
from walkup_server.game.senses.clues import bodies
from walkup_shared.geometry.grid import cells, grown, steps_between


def take_hold(scene: Scene, seat: Seat) -> Outcome:
    """Take hold of a fallen teammate or a body, or let go.

    A body that is let go of beside a locker or a vent is put inside.
    """
    me = scene.character(seat)
    if load := scene.load_of(seat):
        seat.grip = None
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
            seat.grip = Grip(Load.TEAMMATE, other.number)
            return Done(0, [befell(fallen, Fate.DRAGGED)])
    within_reach = [one for one in bodies(scene) if steps_between(me.at, one.at) <= 1]
    if not within_reach:
        return Refusal.NOTHING_THERE
    body = min(within_reach, key=lambda one: one.at != me.at)
    release(scene.seats(), grip := Grip(Load.BODY, body.id))
    seat.grip = grip
    return Done(0, [Did(subject_of(me), Deed.GRABBED, f"kind.{body.kind}")])
