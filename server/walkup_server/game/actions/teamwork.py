"""What only a party can do: tossing, pinging and striking together."""

from walkup_protocol.actions import Poise
from walkup_server.engine.energy import READY
from walkup_server.game.actions import melee
from walkup_server.game.creatures.benefits import hand_over
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact, Fate, Tossed, befell, subject_of
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_shared.geometry.grid import STEPS, Direction, Point, cell


def toss(scene: Scene, seat: Seat, index: int, to: int) -> Outcome:
    """Throw an item to a teammate in view. If their pack is full, it lands at their feet."""
    me = scene.character(seat)
    catcher = next(
        (one for one in scene.players() if one.seat == to and one.id in seat.knowledge.in_view),
        None,
    )
    if catcher is None:
        return Refusal.NO_TEAMMATE
    if index >= len(me.gear.pack):
        return Refusal.NO_ITEM
    thing = me.gear.pack.pop(index)
    hand_over(scene, catcher, thing)
    return Done(READY, [Tossed(subject_of(me), subject_of(catcher), thing.kind)])


def ping(scene: Scene, seat: Seat, at: Point) -> Outcome:
    """Mark a tile for the party.

    A captive pings on the floor of the teammate whom they are watching.
    """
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
    """Strike an enemy.

    A takedown sets off every teammate who is poised. Two on one overcome armour.
    """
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
