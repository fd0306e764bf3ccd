"""Entering floors. One that has been made stays exactly as it was left."""

from walkup_protocol.actions import Way
from walkup_server.content.schema import Pack
from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.components import Entity
from walkup_server.game.facts import Arrived, Done, Refusal, figure
from walkup_server.game.floors.build import build_floor
from walkup_server.game.scene import Scene
from walkup_server.game.state import Run, Seat
from walkup_shared.grid import Cell, cells
from walkup_shared.paths import rings


def known_stairs(scene: Scene, seat: Seat, way: Way) -> Cell | Refusal:
    ends = (scene.floor.start, scene.floor.exit)
    at = next((at for at in ends if at is not None and scene.tile(at).stairs == way), None)
    if at is None:
        return Refusal.NO_STAIRS
    return at if seat.memory.tiles[at] else Refusal.STAIRS_UNKNOWN


def take_stairs(scene: Scene, seat: Seat, player: Entity) -> Done:
    """The climb takes a turn, but it passes on the stairs: the player arrives ready to act."""
    onward = player.at == scene.floor.exit
    scene.floor.entities.remove(player)
    seat.ticks += TICKS_PER_TURN
    number = seat.floor + (1 if onward else -1)
    return Done(0, [enter(scene.pack, scene.run, seat, player, number, onward=onward)])


def enter(
    pack: Pack, run: Run, seat: Seat, player: Entity, number: int, *, onward: bool
) -> Arrived:
    if number not in run.floors:
        run.floors[number] = build_floor(pack, run.seed, run.mode, run.difficulty, number)
    scene = Scene(pack, run, floor := run.floors[number])
    landing = floor.start if onward or floor.exit is None else floor.exit
    walkable, taken = scene.tiles(pack.tiles.walkable), scene.occupied()
    player.at = next(at for ring in rings(1 << landing, walkable) for at in cells(ring & ~taken))
    player.energy.stored, player.body.aimed = READY, False
    seat.floor, seat.entity, seat.in_view = number, floor.entities.add(player).id, {}
    return Arrived(figure(player), floor.zone, first_time=number not in seat.memories)
