"""Which floor will soon be wanted, so that it can be made before anybody has to wait for it."""

from walkup_server.content.schema.pack import Pack
from walkup_server.game.generation.build import FloorInputs, build_floor_in_steps
from walkup_server.game.model.run import Run
from walkup_server.game.model.seat import Seat
from walkup_server.game.progress.stairs import floor_inputs
from walkup_shared.geometry.grid import steps_between
from walkup_shared.steps import Work

_NEAR = 10


def approaching(pack: Pack, run: Run, seat: Seat) -> tuple[int, FloorInputs] | None:
    """The floor that is not made yet, if the player is near the stairs to it."""
    floor, number = run.floors[seat.floor], seat.floor + 1
    if (
        number in run.floors
        or seat.absent
        or seat.floor in (run.goal, len(pack.mode[run.mode].floors))
    ):
        return None
    at = floor.entities.by_id[seat.entity].at
    gap = _NEAR if floor.exit is None else steps_between(at, floor.exit)
    other = run.other_route
    if floor.fork is not None:
        other, gap = steps_between(at, floor.fork) < gap, min(gap, steps_between(at, floor.fork))
    if gap >= _NEAR:
        return None
    return number, floor_inputs(run, number, other_route=other)


def prepare_in_steps(pack: Pack, run: Run, number: int, inputs: FloorInputs) -> Work[None]:
    if number not in run.floors and (number, inputs) not in run.prepared:
        floor = yield from build_floor_in_steps(
            pack, run.seed, run.mode, run.difficulty, number, inputs
        )
        if number not in run.floors:
            run.prepared[number, inputs] = floor
