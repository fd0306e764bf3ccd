"""Where exploring goes next."""

from msgspec.structs import replace

from walkup_server.engine.layers import unpacked
from walkup_server.game.model.outcomes import Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.players import choices
from walkup_server.game.players.ways import Ways
from walkup_server.game.senses.marks import MARK_SIZE, open_marks, roughly
from walkup_shared.geometry.grid import (
    STEPS,
    Direction,
    Mask,
    Point,
    grown,
    has,
    mask_of,
    select,
    square_round,
)

_DETOUR = 6
"""The most steps that the way to a mark adds to keep out of sight. More is a decision."""


def hands_off(scene: Scene, seat: Seat, ways: Ways, *, first: bool) -> Direction | Refusal:
    """Explore, and stop once beside each thing that is the player's to decide."""
    every, beside = choices.every_choice(scene, seat), grown(1 << ways.at)
    fresh = every & ~unpacked(seat.memory.approached)
    if fresh & beside and not first:
        return Refusal.CHOICE
    goals = _unexplored(scene, seat, ways) & ~every | grown(fresh & ~beside) & ways.passable
    step = _shunning(seat, ways).toward(goals, otherwise=Refusal.EXPLORED)
    if step is not Refusal.EXPLORED:
        return step
    locks = select(seat.memory.tiles, scene.pack.tiles.locked)
    return Refusal.CHOICES_LEFT if every | locks else step


def opening_the_way(scene: Scene, seat: Seat, ways: Ways) -> Direction | Refusal:
    """Explore for a program, which counts on this to do whatever opens the way on.

    It unties, unlocks doors and works an objective's switches. With nothing else left, it walks
    toward a remembered sentry who keeps it from the rest.
    """
    ways = replace(ways, passable=ways.passable | choices.unlockable_doors(scene, seat))
    ways = _shunning(seat, ways)
    goals = _unexplored(scene, seat, ways) & ~choices.reserved_containers(scene, seat)
    goals |= choices.switches(scene, seat)
    step = ways.toward(goals, otherwise=Refusal.EXPLORED)
    if not (isinstance(step, Refusal) and ways.guarded):
        return step
    stairs = scene.floor.exit
    known = 1 << stairs if stairs is not None and seat.memory.tiles[stairs] else 0
    if ways.toward(known, otherwise=Refusal.NO_ROUTE) is Refusal.WATCHED:
        goals |= known
    return replace(ways, guarded=0).toward(goals, otherwise=Refusal.EXPLORED)


def toward_mark(scene: Scene, seat: Seat, ways: Ways, place: Point) -> Direction | Refusal:
    """Make for the unseen tiles of a mark's square, taking all that is unseen to be open."""
    if not any(roughly(scene, one.at) == place for one in open_marks(scene, seat)):
        return Refusal.ARRIVED
    memory = seat.memory
    unknown = scene.bounds & ~select(memory.tiles, scene.pack.tiles.known)
    square = square_round(place, MARK_SIZE) & scene.bounds
    goals = square & (unknown | memory.hearsay & grown(ways.passable))
    hopeful = replace(_shunning(seat, ways), passable=ways.passable | unknown)
    step = hopeful.toward(goals, otherwise=Refusal.NO_ROUTE, detour=_DETOUR)
    is_open = isinstance(step, Refusal) or has(ways.passable, ways.at + STEPS[step])
    return step if is_open else Refusal.NO_ROUTE


def _unexplored(scene: Scene, seat: Seat, ways: Ways) -> Mask:
    memory = seat.memory
    unseen = scene.bounds & ~select(memory.tiles, scene.pack.tiles.known)
    unvisited = mask_of(one.at for one in memory.things.values() if not one.visited)
    return (grown(unseen) | memory.hearsay) & ways.passable | unvisited


def _shunning(seat: Seat, ways: Ways) -> Ways:
    """The ways without the cones that the player was lately glimpsed in."""
    memory = seat.memory
    shunned = unpacked(memory.shunned) if seat.ticks < memory.shunned_until else 0
    if not shunned or has(shunned, ways.at):
        return ways
    return replace(ways, watched=ways.watched | shunned)
