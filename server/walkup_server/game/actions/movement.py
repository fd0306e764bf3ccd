"""Walking, and what walking into things means."""

from walkup_server.content.schema.benefits import Benefit
from walkup_server.engine.energy import READY
from walkup_server.game.actions import fixtures, furniture, teamwork
from walkup_server.game.building import devices
from walkup_server.game.creatures import impostors
from walkup_server.game.creatures.benefits import apply_benefit
from walkup_server.game.creatures.modifiers import change_to
from walkup_server.game.creatures.stamina import pace
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import (
    Fact,
    Fate,
    Freed,
    Told,
    befell,
    subject_of,
)
from walkup_server.game.model.flavour_lines import deal_line
from walkup_server.game.model.floor import WET
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.motion import WALK, move_creature
from walkup_server.game.progress import downed, perks
from walkup_shared.geometry.grid import STEPS, Cell, Direction, has


def step(scene: Scene, walker: Entity, to: Cell, cost: int = READY) -> Outcome:
    """Walk onto a neighbouring tile, or open it if it is a door."""
    tile = scene.tile(to)
    if tile.opens_to and not scene.has_trait(walker, "no_hands"):
        return fixtures.open_door(scene, walker, to)
    creeps_in = tile.hides == "always" and walker.seat is not None
    if not (tile.walkable or creeps_in) or scene.occupant(to) or scene.has_trait(walker, "rooted"):
        return Refusal.BLOCKED
    return Done(step_cost(scene, walker, to, cost), move_creature(scene, walker, to, WALK))


def step_cost(scene: Scene, walker: Entity, to: Cell, pace: int) -> int:
    return _over_ground(scene, to, max(1, pace * change_to(scene, walker, "step").time // 100))


def _over_ground(scene: Scene, to: Cell, pace: int) -> int:
    percent = scene.tile(to).cost
    if has(scene.layer(WET), to):
        percent = max(percent, scene.pack.rules.wet_step)
    return max(1, pace * percent // 100)


def move(scene: Scene, player: Entity, toward: Direction) -> Outcome:
    to = player.at + STEPS[toward]
    other = scene.occupant(to)
    if other and other.mind:
        return teamwork.strike_together(scene, player, other)
    if handled := _attend_to(scene, player, to):
        return handled
    if player.body.sprinting and scene.tile(to).cover:
        return furniture.vault(scene, player, toward)
    if breached := furniture.breach(scene, player, to):
        return breached
    if other:
        # Only the one who pushes past pays for it, and no sprint makes it quicker.
        cost = _over_ground(scene, to, max(READY, pace(scene, player)))
        return Done(cost, move_creature(scene, player, to, WALK, past=other))
    done, seat = step(scene, player, to, pace(scene, player)), scene.seat(player)
    if isinstance(done, Done) and seat and seat.grip and player.at == to:
        return Done(max(done.cost, scene.pack.rules.crouched_step), done.facts)
    return done


def interact(scene: Scene, player: Entity, toward: Direction) -> Outcome:
    at = player.at + STEPS[toward]
    tile, seat = scene.tile(at), scene.seat(player)
    if handled := _attend_to(scene, player, at):
        return handled
    for device in scene.floor.entities.at(at):
        if device.armed and seat and device.id in seat.memory.things:
            return devices.disarm(scene, player, device)
    if tile.switches_to:
        return fixtures.switch(scene, player, at)
    if tile.closes_to:
        return fixtures.close_door(scene, player, at)
    return fixtures.open_door(scene, player, at) if tile.opens_to else Refusal.NOTHING_THERE


def _attend_to(scene: Scene, player: Entity, at: Cell) -> Outcome | None:
    """What is dealt with alike by walking into it and by using it."""
    for other in scene.floor.entities.at(at):
        if other.captive:
            return untie(scene, player, other)
        if other.is_present and not other.body.health:
            return downed.revive(scene, player, other)
        if other.contents is not None:
            return fixtures.search(scene, player, other)
    return fixtures.switch(scene, player, at) if scene.tile(at).touch else None


def untie(scene: Scene, player: Entity, hostage: Entity) -> Done:
    """Free whoever is tied up. A freed hostage pays at once, and finds their own way out."""
    seat, captive = scene.seat(player), hostage.captive
    assert seat and captive, "players untie hostages"
    if captive.impostor:
        return Done(READY, impostors.unmask(scene, hostage, player.at))
    if captive.friend:
        seat.deeds.freed += 1
    if captive.seat is not None:
        return Done(READY, downed.set_free(scene, scene.run.seats[captive.seat], Fate.FREED))
    scene.floor.entities.remove(hostage)
    if captive.friend:
        scene.run.outcome = "rescued"
        return Done(READY, [befell(player, Fate.ANSWERED)])
    run, mode = scene.run, scene.pack.mode[scene.run.mode]
    seat.deeds.rescued += 1
    run.saved.append(hostage.kind)
    if not (mode.defeat or scene.floor.exit or any(one.is_hostage for one in scene.floor.entities)):
        run.outcome = "won"
    reward = _repay(scene, seat, hostage)
    own_line = deal_line(scene, subject_of(player), f"guest.{hostage.kind}")
    return Done(
        READY,
        [
            Freed(subject_of(player), subject_of(hostage)),
            *(own_line or deal_line(scene, subject_of(player), "hostage")),
            *reward,
            *perks.reward_rescue(scene),
        ],
    )


def _repay(scene: Scene, seat: Seat, hostage: Entity) -> list[Fact]:
    """A favour, if the player has room for it and lacks it, and otherwise a gift.

    One whom the player has hurt gives nothing but any key, which the way on may need.
    """
    record, player = scene.pack.hostage[hostage.kind], scene.character(seat)
    who, key = subject_of(player), Benefit(key=record.reward.key)
    if hostage.captive and hostage.captive.wounds:
        return [Told(who, "favour_forfeit", {}, "bad"), *apply_benefit(scene, player, key)]
    if (
        not record.favour
        or record.favour in seat.favours
        or len(seat.favours) >= scene.mode.favours
    ):
        return apply_benefit(scene, player, record.reward)
    seat.favours.append(record.favour)
    owed = Told(who, "favour_owed", {"what": f"favour.{record.favour}"}, "good")
    return [owed, *apply_benefit(scene, player, key)]
