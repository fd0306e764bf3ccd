"""What a seat is told of the run's course: the clock, the signs, the marks and the tower."""

from walkup_protocol import view
from walkup_server.content.schema.pack import Pack
from walkup_server.game.generation.contents import deal
from walkup_server.game.model.floor import PlanMark
from walkup_server.game.model.run import Run
from walkup_server.game.model.scene import Scene
from walkup_server.game.progress import finale, lieutenants, midnight
from walkup_server.game.senses.marks import roughly


def clock(pack: Pack, run: Run) -> view.Clock | None:
    if not midnight.has_clock(pack, run):
        return None
    return view.Clock(
        midnight.minutes_left(pack, run),
        midnight.budget(pack, run),
        midnight.turns_a_minute(pack, run),
    )


def signs(scene: Scene) -> tuple[view.Route, ...]:
    """Once the floor above has been reached, the one way that is left tells what is there."""
    pack, run, floor = scene.pack, scene.run, scene.floor
    number = floor.number + 1
    if run.goal or number > len(scene.mode.floors) or not scene.mode.floors[floor.number].signed:
        return ()
    if above := run.floors.get(number):
        return (view.Route(above.zone, above.prize, above.hazard),)
    routes = (run.other_route,) if floor.fork is None else (False, True)
    return tuple(
        view.Route(*deal.sign(pack, run.seed, scene.mode, number, other_route=one))
        for one in routes
    )


def marks(scene: Scene, found: list[PlanMark]) -> tuple[view.Mark, ...]:
    """In an order that tells nothing of how the floor was made."""
    rough = [(one.sort, one.subject, roughly(scene, one.at)) for one in found]
    return tuple([view.Mark(*one) for one in sorted(rough)])


def climb(pack: Pack, run: Run) -> view.Climb | None:
    mode = pack.mode[run.mode]
    if not (mode.midnight.minutes or mode.lieutenants or mode.overtime):
        return None
    return view.Climb(
        tuple(
            view.Storey(number, floor.zone, floor.reached, floor.prize, floor.hazard)
            for number, floor in sorted(run.floors.items())
            if floor.reached is not None
        ),
        tuple(_lieutenant(pack, run, *pair) for pair in lieutenants.dealt(pack, run).items()),
        finale.name_of(pack, run) if run.knows_finale else "",
        run.heritage.overtime,
        mode.heat.rules[: pack.rules.heat.top],
    )


def _lieutenant(pack: Pack, run: Run, floor: int, kind: str) -> view.Lieutenant:
    left = [
        one.floor
        for one in run.timeline
        if (one.what, one.subject) == ("drove_back", f"kind.{kind}")
    ]
    state = "retreated" if left else "waiting"
    return view.Lieutenant(
        kind,
        left[-1] + 1 if left else floor,
        pack.lieutenant[kind].rule,
        "beaten" if lieutenants.is_beaten(run, kind) else state,
    )
