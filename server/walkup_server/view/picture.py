"""What one seat knows at one moment, in the protocol's terms."""

from msgspec import Struct

from walkup_protocol import view
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.progress import Mode
from walkup_server.content.schema.triggers import Activity
from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.game.building.hazards import fuse_over
from walkup_server.game.creatures.modifiers import change_to
from walkup_server.game.creatures.stamina import stamina, step_noise
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.floor import Floor
from walkup_server.game.model.run import Run
from walkup_server.game.model.scene import Scene, scene_of
from walkup_server.game.model.seat import Load, Seat
from walkup_server.game.perception.overlays import overlays
from walkup_server.game.progress import finale, heat, objectives
from walkup_server.game.progress.endings import is_homeward
from walkup_server.game.progress.hostage_countdown import countdown
from walkup_server.game.senses.light import is_hidden
from walkup_server.game.senses.player_vision import view_of
from walkup_server.view import climb
from walkup_server.view.actors import describe_actor
from walkup_server.view.picture_cache import PictureCache
from walkup_server.view.summary import summary
from walkup_shared.geometry.grid import Mask, Point, point

_TIMED: tuple[Activity, ...] = ("step", "reload", "throw")


class Picture(Struct, frozen=True):
    place: view.Place
    turn: int
    at: Point
    sight: Mask
    layers: dict[str, Mask]
    tiles: bytes
    entities: dict[int, view.Entity]
    vitals: view.Vitals
    kit: view.Kit
    tally: view.Tally
    order: str
    summary: view.Summary | None
    marks: tuple[view.Mark, ...]
    climb: view.Climb | None
    crew: view.Crew | None = None


def picture(pack: Pack, run: Run, seat: Seat, cache: PictureCache) -> Picture:
    scene = scene_of(pack, run, seat)
    me, floor, mode = scene.character(seat), scene.floor, pack.mode[run.mode]
    seen = 0 if seat.absent else view_of(scene, me)
    entities = dict(cache.things(scene, seat.memory))
    for number, alias in seat.knowledge.in_view.items():
        if actor := floor.entities.get(number):
            entities[alias] = describe_actor(scene, seat, actor, alias, seen)
    captive = len(
        [one for one in floor.entities.captives if one.captive and not one.captive.impostor]
    )
    signs, course = cache.course(scene)
    homeward = is_homeward(pack, run)
    last = (floor.exit is None or floor.number == run.goal) and not homeward
    onward = "" if last else pack.terrain[mode.back if homeward else mode.onward].stairs or ""
    return Picture(
        view.Place(
            floor.number,
            len(mode.floors),
            floor.zone,
            floor.width,
            floor.height,
            onward,
            run.goal,
            () if run.goal or homeward else _routes(mode, floor),
            homeward,
            signs,
        ),
        seat.turn,
        point(me.at),
        seen,
        overlays(scene, seen),
        seat.memory.tiles,
        entities,
        _vitals(scene, seat, me, cache),
        cache.kit(scene, me),
        view.Tally(
            sum(one.deeds.rescued for one in run.seats),
            captive,
            seat.deeds.kills,
            run.lost,
            run.heat_level(pack),
            countdown(scene),
            _task(scene),
            run.lesson,
            0 if seat.absent else fuse_over(scene, me.at),
            climb.clock(pack, run),
            tuple(floor.rules),
            heat.tenths(pack, run) if mode.heat.rules else 0,
            heat.rule_at(pack, run, run.heat_level(pack) + 1),
            finale.turns_left(run),
        ),
        str(seat.order.__struct_config__.tag) if seat.order and not run.outcome else "",
        summary(pack, run, seat) if run.outcome else None,
        cache.marks(scene, seat),
        course,
    )


def _routes(mode: Mode, floor: Floor) -> tuple[str, ...]:
    """Where the two ways on lead, until one has been taken and the other sealed."""
    above = mode.floors[floor.number : floor.number + 1]
    return (above[0].zone, above[0].other) if above and floor.fork is not None else ()


def _task(scene: Scene) -> view.Task | None:
    if not (task := scene.floor.task):
        return None
    goal = scene.pack.objective[task.objective]
    terrain = goal.subject if goal.goal == "switch" else ""
    return view.Task(
        task.objective, int(objectives.left(scene, goal)), task.turns, goal.bars, terrain
    )


def _vitals(scene: Scene, seat: Seat, me: Entity, cache: PictureCache) -> view.Vitals:
    body, totals = me.body, scene.totals(me)
    offer, build = cache.build(scene, seat, body.perks)
    timed = _TIMED if totals.modifiers else ()
    stats: dict[str, int] = dict(totals.stats.items())
    stats["speed"] = me.energy.speed
    effects = {name: -(-ticks // TICKS_PER_TURN) for name, ticks in body.effects.items()}
    return view.Vitals(
        body.health,
        body.max_health,
        stats,
        body.crouched,
        body.aimed,
        effects,
        stamina(scene, me),
        body.sprinting,
        is_hidden(scene, me),
        seat.drags(Load.BODY),
        step_noise(scene, me),
        tuple(body.perks),
        offer,
        {one: time for one in timed if (time := change_to(scene, me, one).time) != 100},
        build,
        tuple(seat.favours),
    )
