"""Carries out a player's action, translating from what their seat knows to what is there."""

from typing import assert_never

from walkup_protocol import actions
from walkup_server.engine.energy import READY
from walkup_server.game.actions import (
    abilities,
    dragging,
    furniture,
    inventory,
    movement,
    shooting,
    teamwork,
    throwing,
)
from walkup_server.game.creatures import stamina
from walkup_server.game.creatures.identification import is_known
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.players import choices, favours, gathering, waiting
from walkup_server.game.players.foresight import Harm, foresee, is_plain_step
from walkup_server.game.players.standing_orders import must_queue, next_step, trail
from walkup_server.game.progress import perks
from walkup_server.game.progress.stairs import known_stairs, take_stairs
from walkup_shared.geometry.grid import STEPS, point


def resolve(scene: Scene, seat: Seat, action: actions.Action) -> actions.Action | Refusal:
    """What an action means here. Asking for stairs that are elsewhere means travelling to them."""
    if isinstance(action, actions.Wait):
        return actions.Wait(min(action.up_to, waiting.LONGEST))
    if not isinstance(action, actions.Stairs):
        return action
    at = known_stairs(scene, seat, action.way)
    if isinstance(at, Refusal):
        return at
    return action if at == scene.character(seat).at else actions.Travel(point(at))


def perform(scene: Scene, seat: Seat, action: actions.Action) -> Outcome:
    me = scene.character(seat)
    match action:
        case actions.Move(toward):
            return movement.move(scene, me, toward)
        case actions.Wait(up_to):
            return waiting.pass_turn(scene, seat) if up_to else Done(READY)
        case actions.Fire(alias):
            for enemy in scene.enemies():
                if seat.knowledge.in_view.get(enemy.id) == alias:
                    return shooting.fire(scene, me, enemy)
            return Refusal.NO_TARGET
        case actions.Aim():
            return shooting.aim(scene, me)
        case actions.Reload():
            return shooting.reload(scene, me)
        case actions.Swap():
            return shooting.swap(scene, me)
        case actions.Crouch():
            return stamina.crouch(me)
        case actions.Sprint():
            return stamina.sprint(scene, me)
        case actions.Choose(perk):
            return perks.choose(scene, seat, perk)
        case actions.Ability(perk, where):
            return abilities.use(scene, me, perk, where)
        case actions.CallFavour(name):
            return favours.call(scene, seat, name)
        case actions.Press():
            return stamina.press(scene, me)
        case actions.Vault(toward):
            return furniture.vault(scene, me, toward)
        case actions.Push(toward):
            return furniture.push(scene, me, toward)
        case actions.Flip(toward):
            return furniture.flip(scene, me, toward)
        case actions.Shoot(place):
            at = scene.cell_at(*place)
            return Refusal.UNSEEN if at is None else shooting.shoot(scene, me, at)
        case actions.Throw(index, place):
            at = scene.cell_at(*place)
            return Refusal.UNSEEN if at is None else throwing.throw(scene, me, index, at)
        case actions.PickUp(alias) | actions.UseHere(alias):
            entity = _underfoot(scene, seat, me, alias)
            if not entity or not entity.thing:
                return Refusal.NO_ITEM
            handle = inventory.pick_up if isinstance(action, actions.PickUp) else inventory.use_here
            return handle(scene, me, entity, entity.thing)
        case actions.Use(index):
            return inventory.use(scene, me, index)
        case actions.Drop(index):
            return inventory.drop(scene, me, index)
        case actions.Remove(slot):
            return inventory.remove(scene, me, slot)
        case actions.Interact(toward):
            return movement.interact(scene, me, toward)
        case actions.Stairs():
            return take_stairs(scene, seat, me)
        case actions.Run() | actions.Explore() | actions.Travel():
            return follow(scene, seat, action, first=True)
        case actions.Stop():
            return Done(0)
        case actions.Follow(number):
            return _begin_following(scene, seat, number)
        case actions.Hold():
            return Done(0) if scene.run.is_party else Refusal.NO_TEAMMATE
        case actions.Poise(toward):
            return teamwork.poise(scene, seat, toward)
        case actions.Drag():
            return dragging.take_hold(scene, seat)
        case actions.Toss(index, number):
            return teamwork.toss(scene, seat, index, number)
        case actions.Ping(place):
            return teamwork.ping(scene, seat, place)
        case actions.Surrender():
            return Refusal.UNHURT
        case _:
            assert_never(action)


def harm_of(scene: Scene, seat: Seat, action: actions.Action) -> Harm | None:
    """What an action can do to the player or a teammate, as far as the seat knows.

    A standing order has none, since it stops short of any step that has.
    """
    me = scene.character(seat)
    match action:
        case actions.Move(toward) if is_plain_step(scene, seat, me.at + STEPS[toward]):
            return None
        case actions.Use(index) if index < len(me.gear.pack):
            if not is_known(scene, me.gear.pack[index].kind):
                return None
        case actions.UseHere(alias) if item := _underfoot(scene, seat, me, alias):
            if item.thing and not is_known(scene, item.kind):
                return None
    if isinstance(
        action, actions.Order | actions.Free | actions.Stairs | actions.Wait | actions.CallFavour
    ):
        return None
    return foresee(scene, seat, lambda known, player: perform(known, player, action))


def follow(scene: Scene, seat: Seat, order: actions.Order, *, first: bool) -> Outcome:
    assert not isinstance(order, actions.Hold | actions.Poise), "these never have a step to take"
    me = scene.character(seat)
    if isinstance(order, actions.Follow):
        leader = scene.run.seats[order.seat]
        if leader.floor != seat.floor and me.at == trail(scene, seat, leader):
            return take_stairs(scene, seat, me)
    toward = next_step(scene, seat, order, first=first)
    if toward is Refusal.CHOICE:
        choices.note_approach(scene, seat, me.at)
    if isinstance(toward, Refusal):
        return toward
    if must_queue(scene, seat, toward):
        return Done(READY)
    if harm_of(scene, seat, actions.Move(toward)):
        return Refusal.HAZARD
    if not first and choices.leaves_door_to_player(order, scene.tile(me.at + STEPS[toward])):
        return Refusal.CHOICE
    source, outcome = me.at, movement.move(scene, me, toward)
    if isinstance(order, actions.Explore) and isinstance(outcome, Done):
        if order.hands_off:
            choices.note_approach(scene, seat, source)
        return gathering.gather(scene, seat, order, outcome)
    return outcome


def _begin_following(scene: Scene, seat: Seat, number: int) -> Outcome:
    """Check an order to follow. A circle, in which each keeps the other walking, is refused."""
    seats = scene.run.seats
    if number >= len(seats) or seats[number].gone or number == seat.number:
        return Refusal.NO_TEAMMATE
    while number != seat.number and isinstance(order := seats[number].order, actions.Follow):
        number = order.seat
    return Refusal.FOLLOWED if number == seat.number else Done(0)


def _underfoot(scene: Scene, seat: Seat, me: Entity, alias: int) -> Entity | None:
    for number, remembered in seat.memory.things.items():
        if remembered.alias == alias and remembered.at == me.at:
            return scene.floor.entities.get(number)
    return None
