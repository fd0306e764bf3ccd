"""What only a party can do: swapping places, dragging, tossing, pinging and striking together."""

from walkup_protocol.actions import Poise
from walkup_server.engine.energy import READY
from walkup_server.game import melee
from walkup_server.game.components import Entity
from walkup_server.game.effects import capacity
from walkup_server.game.facts import (
    Done,
    Fact,
    Fate,
    Moved,
    Outcome,
    Refusal,
    Tossed,
    befell,
    figure,
)
from walkup_server.game.scene import Scene
from walkup_server.game.spawn import lying
from walkup_server.game.state import Condition, Seat
from walkup_shared.grid import STEPS, Cell, Direction, Point, cell, steps_between


def swap_places(scene: Scene, player: Entity, other: Entity) -> Done:
    """Only the one who pushes past pays for it."""
    player.at, other.at = other.at, player.at
    player.body.aimed = other.body.aimed = False
    pace = scene.pack.rules.crouched_step if player.body.crouched else READY
    facts = [Moved(figure(player), other.at), Moved(figure(other), player.at)]
    return Done(pace * scene.tile(player.at).cost // 100, facts)


def take_hold(scene: Scene, seat: Seat) -> Outcome:
    """Begin to drag a neighbour who is down, or let go."""
    if seat.dragging is not None:
        seat.dragging = None
        return Done(0)
    here = scene.character(seat).at
    for other in scene.seats():
        if (
            other.condition is Condition.DOWN
            and steps_between(here, scene.character(other).at) == 1
        ):
            seat.dragging = other.number
            return Done(0, [befell(scene.character(other), Fate.DRAGGED)])
    return Refusal.NO_TEAMMATE


def haul(scene: Scene, seat: Seat, vacated: Cell, step: Done) -> Done:
    """Whoever is being dragged takes the tile just left, unless it has come between them."""
    if seat.dragging is None or scene.character(seat).at == vacated:
        return step
    load = scene.character(scene.run.seats[seat.dragging])
    if steps_between(load.at, vacated) > 1 or scene.occupant(vacated):
        seat.dragging = None
        return step
    source, load.at = load.at, vacated
    return Done(
        max(step.cost, scene.pack.rules.crouched_step), [*step.facts, Moved(figure(load), source)]
    )


def toss(scene: Scene, seat: Seat, index: int, to: int) -> Outcome:
    """To a teammate in view. If their pack is full, it lands at their feet."""
    me = scene.character(seat)
    catcher = next(
        (one for one in scene.players() if one.seat == to and one.id in seat.in_view), None
    )
    if catcher is None:
        return Refusal.NO_TEAMMATE
    if index >= len(me.gear.pack):
        return Refusal.NO_ITEM
    thing = me.gear.pack.pop(index)
    if len(catcher.gear.pack) < capacity(scene, catcher):
        catcher.gear.pack.append(thing)
    else:
        scene.floor.entities.add(lying(thing, catcher.at))
    return Done(READY, [Tossed(figure(me), figure(catcher), thing.kind)])


def ping(scene: Scene, seat: Seat, at: Point) -> Outcome:
    """A captive pings on the floor of the teammate whom they are watching."""
    floor = scene.run.floors[scene.run.eyes_of(seat).floor]
    if not scene.run.is_party:
        return Refusal.NO_TEAMMATE
    if at[0] >= floor.width or at[1] >= floor.height:
        return Refusal.NOTHING_THERE
    seat.ping = floor.number, cell(*at), scene.run.eyes_of(seat).turn
    return Done(0, [befell(scene.character(seat), Fate.PINGED)])


def poise(scene: Scene, seat: Seat, toward: Direction) -> Outcome:
    if not scene.run.is_party:
        return Refusal.NO_TEAMMATE
    return Done(0) if _quarry(scene, scene.character(seat), toward) else Refusal.NO_TARGET


def strike_together(scene: Scene, player: Entity, target: Entity) -> Done:
    """A takedown sets off every teammate who is poised. Two on one overcome armour."""
    helpers = []
    for seat in scene.seats() if melee.is_unaware(scene, target, player) else ():
        mate = scene.character(seat)
        if isinstance(seat.order, Poise) and mate is not player and mate.energy.ready:
            helpers.append((seat, mate, _quarry(scene, mate, seat.order.toward)))
    helped = any(quarry is target for *_, quarry in helpers)
    facts: list[Fact] = list(melee.strike(scene, player, target, helped=helped).facts)
    for seat, mate, quarry in helpers:
        seat.order = None
        if quarry:
            mate.energy.stored -= READY
            seat.deeds.actions += 1
            if quarry is not target and quarry.body.health:
                facts += melee.strike(scene, mate, quarry).facts
    return Done(READY, facts)


def _quarry(scene: Scene, player: Entity, toward: Direction) -> Entity | None:
    enemy = scene.occupant(player.at + STEPS[toward])
    return enemy if enemy and melee.is_unaware(scene, enemy, player) else None
