"""The co-op clock's questions: who may act, who moves the clock, and whom it stops for."""

from walkup_protocol.actions import Follow, Hold, Poise
from walkup_server.content.schema.pack import Pack
from walkup_server.engine.energy import READY
from walkup_server.game.building.hazards import marked
from walkup_server.game.model.floor import FIRE
from walkup_server.game.model.run import Run
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Condition, Seat
from walkup_server.game.players.standing_orders import lags
from walkup_server.game.progress.hostage_countdown import countdown
from walkup_server.game.senses.player_vision import enemies_in_view, is_hunted, view_of
from walkup_shared.geometry.grid import distance
from walkup_shared.geometry.sight import RADIUS, disc

SPARE_TURNS = 50
IN_DEBT = READY // 2


def is_resting(scene: Scene, seat: Seat) -> bool:
    """Whether a seat's order has no step to take. The clock neither waits nor runs for it."""
    order = seat.order
    return isinstance(order, (Hold, Poise)) or (
        isinstance(order, Follow) and not lags(scene, seat, scene.run.seats[order.seat])
    )


def has_a_step(scene: Scene, seat: Seat) -> bool:
    """Whether a seat's standing order can take a step now."""
    return bool(seat.order) and not is_resting(scene, seat) and scene.character(seat).energy.ready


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
        if seat.pacing.engaged
        and seat.in_play
        and scene.character(seat).energy.ready
        and not is_resting(scene, seat)
    ]


def can_act(scene: Scene, seat: Seat) -> bool:
    """Whether a player may act now.

    While the clock is stopped, a fighter may borrow half a turn, so all can think at once.
    """
    energy = scene.character(seat).energy
    may_borrow = seat.pacing.engaged and energy.speed > 0 and energy.stored >= IN_DEBT
    return energy.ready or (may_borrow and bool(stoppers(scene)))


def laggards(scene: Scene) -> list[Seat]:
    """Those who are keeping a teammate waiting."""
    kept_waiting = any(not can_act(scene, seat) for seat in movers(scene))
    kept_waiting |= any(one.attended and one.condition is Condition.DOWN for one in scene.seats())
    return stoppers(scene) if kept_waiting else []


def awaited(pack: Pack, run: Run) -> set[int]:
    """The numbers of the laggards' seats, on every floor."""
    floors = {seat.floor for seat in run.seats if run.is_party and not seat.absent}
    return {seat.number for at in floors for seat in laggards(Scene(pack, run, run.floors[at]))}


def engaged_seats(scene: Scene) -> list[Seat]:
    seats = scene.seats()
    if countdown(scene) or any(
        seat.condition is Condition.DOWN or (seat.away and is_hunted(scene, seat)) for seat in seats
    ):
        return seats
    troubled = [scene.character(seat).at for seat in seats if _is_in_trouble(scene, seat)]
    return [
        seat
        for seat in seats
        if any(distance(scene.character(seat).at, at) <= RADIUS for at in troubled)
    ]


def _is_in_trouble(scene: Scene, seat: Seat) -> bool:
    me = scene.character(seat)
    if enemies_in_view(scene, seat) or is_hunted(scene, seat):
        return True
    looming = marked(scene) | scene.layer(FIRE) & disc(me.at, 2)
    return any(effect.harm for effect in scene.effects(me)) or bool(looming & view_of(scene, me))
