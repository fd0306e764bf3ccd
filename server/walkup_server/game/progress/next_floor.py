"""Which floor will soon be wanted, so that it can be made before anybody has to wait for it."""

from walkup_protocol.actions import Travel
from walkup_server.content.schema.pack import Pack
from walkup_server.game.generation.build import FloorInputs, build_floor_in_steps
from walkup_server.game.model.run import Run
from walkup_server.game.model.seat import Seat
from walkup_server.game.progress.stairs import floor_inputs
from walkup_shared.geometry.grid import cell
from walkup_shared.steps import Work


def approaching(pack: Pack, run: Run, seat: Seat) -> tuple[int, FloorInputs] | None:
    """The floor that is not made yet, if the player is on the stairs to it or is going there."""
    floor, number = run.floors[seat.floor], seat.floor + 1
    if (
        number in run.floors
        or seat.absent
        or seat.floor in (run.goal, len(pack.mode[run.mode].floors))
    ):
        return None
    here = floor.entities.by_id[seat.entity].at
    goal = cell(*seat.order.to) if isinstance(seat.order, Travel) else here
    if goal not in (floor.exit, floor.fork):
        return None
    other = run.other_route if floor.fork is None else goal == floor.fork
    return number, floor_inputs(run, number, other_route=other)


def prepare_in_steps(pack: Pack, run: Run, number: int, inputs: FloorInputs) -> Work[None]:
    if number not in run.floors and (number, inputs) not in run.prepared:
        floor = yield from build_floor_in_steps(
            pack, run.seed, run.mode, run.difficulty, number, inputs
        )
        if number not in run.floors:
            run.prepared[number, inputs] = floor
