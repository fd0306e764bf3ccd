"""Walking, and what walking into things means."""

from walkup_server.engine.energy import READY
from walkup_server.game import fates, teamwork
from walkup_server.game.components import Entity
from walkup_server.game.effects import confer
from walkup_server.game.facts import (
    Done,
    Fact,
    Fate,
    Freed,
    Moved,
    Outcome,
    Refusal,
    befell,
    figure,
)
from walkup_server.game.items import step_on
from walkup_server.game.scene import Scene
from walkup_server.game.terrain import reshape
from walkup_shared.grid import STEPS, Cell, Direction


def step(scene: Scene, walker: Entity, to: Cell, cost: int = READY) -> Outcome:
    """Walk onto a neighbouring tile, or open it if it is a door."""
    tile = scene.tile(to)
    if tile.opens_to and not scene.has_trait(walker, "no_hands"):
        walker.body.aimed = False
        return Done(READY, [reshape(scene, walker, to, tile.opens_to)])
    if not tile.walkable or scene.occupant(to) or scene.has_trait(walker, "rooted"):
        return Refusal.BLOCKED
    source, walker.at, walker.body.aimed = walker.at, to, False
    facts: list[Fact] = [Moved(figure(walker), source)]
    if walker.seat is not None:
        facts += step_on(scene, walker)
    if walker.body.crouched:
        cost = scene.pack.rules.crouched_step
    return Done(cost * tile.cost // 100, facts)


def move(scene: Scene, player: Entity, toward: Direction) -> Outcome:
    to = player.at + STEPS[toward]
    other = scene.occupant(to)
    if other and other.mind:
        return teamwork.strike_together(scene, player, other)
    if other and other.captive:
        return untie(scene, player, other)
    if other and not other.body.health:
        return fates.revive(scene, player, other)
    vacated, seat = player.at, scene.seat(player)
    done = teamwork.swap_places(scene, player, other) if other else step(scene, player, to)
    if other and isinstance(done, Done):
        done = Done(done.cost, [*done.facts, *step_on(scene, player)])
    return teamwork.haul(scene, seat, vacated, done) if seat and isinstance(done, Done) else done


def interact(scene: Scene, player: Entity, toward: Direction) -> Outcome:
    at = player.at + STEPS[toward]
    tile, other = scene.tile(at), scene.occupant(at)
    if other and other.captive:
        return untie(scene, player, other)
    if other and other.seat is not None and not other.body.health:
        return fates.revive(scene, player, other)
    if tile.closes_to and any(one.solid or one.thing for one in scene.floor.entities.at(at)):
        return Refusal.DOORWAY_BLOCKED
    if into := tile.opens_to or tile.closes_to:
        return Done(READY, [reshape(scene, player, at, into)])
    return Refusal.NOTHING_THERE


def untie(scene: Scene, player: Entity, hostage: Entity) -> Done:
    """A freed hostage pays at once, and finds their own way out."""
    seat, captive = scene.seat(player), hostage.captive
    assert seat and captive, "players untie hostages"
    seat.deeds.freed += captive.friend
    if captive.seat is not None:
        return Done(READY, fates.set_free(scene, scene.run.seats[captive.seat], Fate.FREED))
    scene.floor.entities.remove(hostage)
    if captive.friend:
        scene.run.outcome = "rescued"
        return Done(READY, [befell(player, Fate.ANSWERED)])
    seat.deeds.rescued += 1
    reward = confer(scene, player, scene.pack.hostage[hostage.kind].reward)
    return Done(READY, [Freed(figure(player), figure(hostage)), *reward])
