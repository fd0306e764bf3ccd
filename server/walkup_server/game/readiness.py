"""The co-op clock's questions: who may act, who moves the clock, and whom it stops for."""

from walkup_protocol.actions import Follow, Hold, Poise
from walkup_server.content.schema import Pack
from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.components import Awareness
from walkup_server.game.orders import lags
from walkup_server.game.perception import enemies_in_view
from walkup_server.game.scene import Scene
from walkup_server.game.state import Condition, Run, Seat
from walkup_shared.grid import distance
from walkup_shared.sight import RADIUS

SPARE_TURNS = 50
IN_DEBT = READY // 2


def is_resting(scene: Scene, seat: Seat) -> bool:
    """Under an order that has no step to take. The clock neither waits nor runs for them."""
    order = seat.order
    return isinstance(order, Hold | Poise) or (
        isinstance(order, Follow) and not lags(scene, seat, scene.run.seats[order.seat])
    )


def movers(scene: Scene) -> list[Seat]:
    """Those who have acted, and lack the energy to act again. Nobody else moves the clock."""
    return [
        seat
        for seat in scene.seats()
        if seat.attended and not scene.character(seat).energy.ready and not is_resting(scene, seat)
    ]


def stoppers(scene: Scene) -> list[Seat]:
    return [
        seat
        for seat in scene.seats()
        if seat.engaged
        and seat.in_play
        and scene.character(seat).energy.ready
        and not is_resting(scene, seat)
    ]


def can_act(scene: Scene, seat: Seat) -> bool:
    """While the clock is stopped, a fighter may borrow half a turn, so all can think at once."""
    stored = scene.character(seat).energy.stored
    return stored >= READY or (seat.engaged and stored >= IN_DEBT and bool(stoppers(scene)))


def laggards(scene: Scene) -> list[Seat]:
    """Those who are keeping a teammate waiting."""
    kept_waiting = any(not can_act(scene, seat) for seat in movers(scene))
    kept_waiting |= any(one.attended and one.condition is Condition.DOWN for one in scene.seats())
    return stoppers(scene) if kept_waiting else []


def awaited(pack: Pack, run: Run) -> set[int]:
    """The numbers of the laggards' seats, on every floor."""
    floors = {seat.floor for seat in run.seats if run.is_party and not seat.absent}
    return {seat.number for at in floors for seat in laggards(Scene(pack, run, run.floors[at]))}


def is_hunted(scene: Scene, seat: Seat) -> bool:
    attacked = seat.attacked is not None and seat.ticks - seat.attacked <= TICKS_PER_TURN
    return attacked or any(
        one.thoughts.state is Awareness.ALERT for one in enemies_in_view(scene, seat)
    )


def engaged_seats(scene: Scene) -> list[Seat]:
    seats = scene.seats()
    if any(
        seat.condition is Condition.DOWN or (seat.away and is_hunted(scene, seat)) for seat in seats
    ):
        return seats
    troubled = [
        scene.character(seat).at
        for seat in seats
        if enemies_in_view(scene, seat) or is_hunted(scene, seat)
    ]
    return [
        seat
        for seat in seats
        if any(distance(scene.character(seat).at, at) <= RADIUS for at in troubled)
    ]
