"""Standing orders: the next step of a run, an exploration or a journey.

They are worked out from the player's memory and view alone, never from the floor itself.
"""

from typing import assert_never

from msgspec.structs import replace

from walkup_protocol.actions import Explore, Follow, Run, Travel
from walkup_server.engine.layers import unpacked
from walkup_server.game.building.hazards import hazards
from walkup_server.game.enemies.routines import next_tile
from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.outcomes import Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Condition, Control, Seat
from walkup_server.game.players import choices, exploring
from walkup_server.game.players.ways import Ways
from walkup_server.game.senses.player_vision import enemies_in_view, known_cone, view_of
from walkup_server.game.senses.sentries import guarded
from walkup_shared.geometry.grid import (
    STEPS,
    Cell,
    Direction,
    Mask,
    bearing,
    grown,
    has,
    mask_of,
    select,
    steps_between,
    turned,
)
from walkup_shared.geometry.routes import route


def next_step(
    scene: Scene, seat: Seat, order: Run | Explore | Travel | Follow, *, first: bool
) -> Direction | Refusal:
    enemies = enemies_in_view(scene, seat)
    if any(enemy.enemy_mind.state is ALERT for enemy in enemies):
        return Refusal.HUNTED
    at, memory = scene.character(seat).at, seat.memory
    passable = select(memory.tiles, scene.pack.tiles.passable) & ~choices.every_choice(scene, seat)
    perils = known_perils(scene, seat)
    watched = mask_of(enemy.at for enemy in enemies)
    for enemy in enemies:
        watched |= known_cone(scene, seat, enemy) | coming_cone(scene, seat, enemy)
        watched |= 0 if scene.character(seat).body.crouched else grown(1 << enemy.at)
    ways = Ways(at, passable, perils, watched, guarded(scene, seat))

    match order:
        case Run(toward):
            if has(perils, at + STEPS[toward]):
                return Refusal.HAZARD
            return _run(scene, seat, toward, passable, watched | ways.guarded, first=first)
        case Follow(number):
            goal = trail(scene, seat, scene.run.seats[number])
            avoiding = (watched | ways.guarded) & ~(1 << goal)
            return step_toward(scene, seat, goal, avoiding) or Refusal.WATCHED
        case Explore(toward=(x, y)):
            return exploring.toward_mark(scene, seat, ways, (x, y))
        case Explore(hands_off=True):
            return exploring.hands_off(scene, seat, ways, first=first)
        case Explore():
            return exploring.opening_the_way(scene, seat, ways)
        case Travel(place):
            goal_tile = scene.cell_at(*place)
            if goal_tile is None:
                return Refusal.NO_ROUTE
            return _travel(scene, seat, goal_tile, ways, first=first)
        case _:
            assert_never(order)


def _travel(scene: Scene, seat: Seat, to: Cell, ways: Ways, *, first: bool) -> Direction | Refusal:
    """The next step to a tile. It stops beside whatever is there to use, but unties a hostage."""
    if to == ways.at:
        return Refusal.ARRIVED
    if not first and steps_between(ways.at, to) == 1:
        # Two who make for one tile would otherwise push each other off it for ever.
        taken = any(one.at == to for one in scene.players())
        if taken or not has(ways.passable | choices.hostages(scene, seat), to):
            return Refusal.ARRIVED
    doors = choices.unlockable_doors(scene, seat)
    things = mask_of(one.at for one in seat.memory.things.values())
    goal = 1 << to & (ways.passable | doors | things)
    step = ways.toward(goal, otherwise=Refusal.NO_ROUTE)
    if step is Refusal.NO_ROUTE and doors and route(ways.at, goal, ways.passable | doors):
        return Refusal.LOCKED
    return step


def known_perils(scene: Scene, seat: Seat) -> Mask:
    """The tiles that the player knows would hurt to step on, at their present gait."""
    me = scene.character(seat)
    traps = mask_of(one.at for one in seat.memory.things.values() if one.kind in scene.pack.device)
    found = hazards(scene)
    if me.body.sprinting and not scene.is_immune(me, scene.pack.rules.bleeding.effect):
        traps |= select(seat.memory.tiles, scene.pack.tiles.sharp)
    # If live water were forgotten, the way through it would open each time it went out of sight.
    return (
        traps
        | unpacked(seat.memory.live)
        | seat.memory.burning(seat.ticks)
        | (found and found & view_of(scene, me))
    )


def trail(scene: Scene, seat: Seat, leader: Seat) -> Cell:
    """Where the leader is, or the stairs toward their floor, which they are taken to call out."""
    if leader.floor == seat.floor:
        return scene.character(leader).at
    exit_ = scene.floor.exit
    return exit_ if leader.floor > seat.floor and exit_ is not None else scene.floor.start


def lags(scene: Scene, seat: Seat, leader: Seat) -> bool:
    """Whether a follower has fallen behind.

    Each member has a distance of their own, so two in a corridor never keep swapping.
    """
    if leader.absent or leader.floor != seat.floor:
        return not leader.absent
    if leader.condition is Condition.DOWN:
        return True
    rank = sum(one is not leader for one in scene.run.members if one.number < seat.number)
    return steps_between(scene.character(seat).at, scene.character(leader).at) > 2 + rank


def heading(scene: Scene, seat: Seat) -> Direction | None:
    """The step that a character will next take without a key: by an order, or as a bot."""
    order = seat.order
    if seat.control is Control.BOT and seat.unattended:
        leader = next((one for one in scene.seats() if one.attended), None)
        return (
            step_toward(scene, seat, trail(scene, seat, leader))
            if leader and lags(scene, seat, leader)
            else None
        )
    if not isinstance(order, Run | Explore | Travel | Follow):
        return None
    if isinstance(order, Follow) and not lags(scene, seat, scene.run.seats[order.seat]):
        return None
    toward = next_step(scene, seat, order, first=False)
    return None if isinstance(toward, Refusal) else toward


def must_queue(scene: Scene, seat: Seat, toward: Direction) -> bool:
    """Whether to wait behind a teammate.

    Two who are going the same way would push past each other in turn, and get nowhere.
    """
    other = scene.occupant(scene.character(seat).at + STEPS[toward])
    ahead = scene.seat(other) if other else None
    return bool(ahead and heading(scene, ahead) not in (None, turned(toward, 4)))


def step_toward(scene: Scene, seat: Seat, goal: Cell, avoiding: Mask = 0) -> Direction | None:
    """The first step of the way to a tile.

    A teammate may be beyond what is known, so what has not been seen is taken to be open.
    """
    at, memory, tiles = scene.character(seat).at, seat.memory.tiles, scene.pack.tiles
    hopeful = select(memory, tiles.passable) | scene.bounds & ~select(memory, tiles.known)
    hopeful &= ~known_perils(scene, seat) & ~choices.every_choice(scene, seat)
    others = mask_of(one.at for one in scene.floor.entities if one.id in seat.knowledge.in_view)
    # Round others only if that is no longer, or the way would flip as they come and go from view.
    way = route(at, 1 << goal, hopeful & ~avoiding)
    around = route(at, 1 << goal, hopeful & ~avoiding & ~others)
    way = around if len(around) == len(way) else way
    return bearing(at, way[0]) if way else None


def coming_cone(scene: Scene, seat: Seat, enemy: Entity) -> Mask:
    """What an enemy will see after the step or turn that the player can see it is about to make."""
    ahead, mind = next_tile(enemy), enemy.enemy_mind
    if ahead is None or not has(view_of(scene, scene.character(seat)), ahead):
        return 0
    turned_mind = replace(mind, facing=bearing(enemy.at, ahead))
    turning, stepping = (replace(enemy, at=at, mind=turned_mind) for at in (enemy.at, ahead))
    return known_cone(scene, seat, turning) | known_cone(scene, seat, stepping)


def _run(
    scene: Scene, seat: Seat, toward: Direction, passable: Mask, watched: Mask, *, first: bool
) -> Direction | Refusal:
    at, memory, tiles = scene.character(seat).at, seat.memory, scene.pack.tiles
    ahead = at + STEPS[toward]
    if has(watched, ahead):
        return Refusal.WATCHED
    if first:
        return toward if has(passable, ahead) else Refusal.BLOCKED
    doors, walls = select(memory.tiles, tiles.doors), select(memory.tiles, tiles.opaque)
    sides = [at + STEPS[turned(toward, eighths)] for eighths in (-2, 2)]
    opening = any(
        has(doors, side) or (has(passable, side) and has(walls, side - STEPS[toward]))
        for side in sides
    )
    underfoot = scene.tile(at).stairs or any(
        one.at == at and one.kind in scene.pack.item for one in memory.things.values()
    )
    blocked = not has(passable & select(memory.tiles, tiles.walkable), ahead)
    return Refusal.ARRIVED if opening or underfoot or blocked else toward
