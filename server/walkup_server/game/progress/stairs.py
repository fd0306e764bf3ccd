"""Entering floors. One that has been made stays exactly as it was left."""

from walkup_protocol.actions import Way
from walkup_server.content.schema.pack import Pack
from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.generation.build import FloorInputs, build_floor
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Arrived, Fact, Fate, befell, subject_at, subject_of
from walkup_server.game.model.floor import Floor
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.run import Run
from walkup_server.game.model.scene import Scene, scene_of
from walkup_server.game.model.seat import Control, Seat
from walkup_server.game.model.surfaces import reshape
from walkup_server.game.motion import bring_onto_floor
from walkup_server.game.progress import first_arrival, heat, objectives
from walkup_shared.geometry.grid import Cell


def known_stairs(scene: Scene, seat: Seat, way: Way) -> Cell | Refusal:
    """Where the player knows of stairs that go one way.

    Of two that go the same way, those underfoot, or else the main ones.
    """
    floor, run, here = scene.floor, scene.run, scene.character(seat).at
    ends: list[Cell | None] = []
    if not (run.goal and seat.floor == run.first):
        ends.append(floor.start)
    if seat.floor != run.goal:
        ends += [floor.exit, floor.fork]
    stairs = [at for at in ends if at is not None and scene.tile(at).stairs == way]
    if not stairs:
        return Refusal.NO_STAIRS
    known = [at for at in stairs if seat.memory.tiles[at]]
    return here if here in known else next(iter(known), Refusal.STAIRS_UNKNOWN)


def take_stairs(scene: Scene, seat: Seat, player: Entity) -> Outcome:
    """Climb or descend the stairs underfoot.

    The climb takes a turn, but it passes on the stairs: the player arrives ready to act.
    """
    pack, run, onward = scene.pack, scene.run, player.at != scene.floor.start
    if onward and objectives.is_barred(scene):
        return Refusal.BARRED
    mode = pack.mode[run.mode]
    if scene.floor.number == (len(mode.floors) if onward else 1):
        return _leave(scene)
    if onward and scene.floor.fork is not None:
        _take_route(run, scene.floor, other=player.at == scene.floor.fork)
    scene.floor.entities.remove(player)
    scene.floor.forget_derived()
    seat.ticks += TICKS_PER_TURN
    floor = floor_numbered(pack, run, seat.floor + (1 if onward else -1))
    landing = floor.start if onward or floor.exit is None else floor.exit
    first_time = floor.number not in seat.knowledge.memories
    pursuit = heat.pursue(scene, player.at, floor, landing)
    facts: list[Fact] = [enter(pack, run, seat, player, floor.number, near=landing), *pursuit]
    facts += first_arrival.welcome(Scene(pack, run, floor), player) if first_time else []
    # Bots come along once no player is left on their floor.
    left = scene.seats()
    for bot in [] if any(one.attended for one in left) else left:
        if bot.control is Control.BOT and bot.unattended:
            put(pack, run, bot, floor.number, player.at)
    return Done(0, [befell(player, Fate.TOOK_STAIRS), *facts] if run.is_party else facts)


def _leave(scene: Scene) -> Outcome:
    """Leave by the last stairs. The first of a party who gets out wins for all."""
    if scene.pack.mode[scene.run.mode].defeat and not scene.run.routed:
        return Refusal.UNFINISHED
    scene.run.outcome = "won"
    return Done(0)


def floor_numbered(pack: Pack, run: Run, number: int) -> Floor:
    """A floor, made if need be.

    Making a floor settles the route to it, and seals the other stairs. A rescuer has no choice: the
    route is the one that the captive took.
    """
    if number not in run.floors:
        inputs = floor_inputs(run, number, other_route=run.other_route)
        floor = run.prepared.get((number, inputs)) or build_floor(
            pack, run.seed, run.mode, run.difficulty, number, inputs
        )
        run.prepared = {key: one for key, one in run.prepared.items() if key[0] != number}
        run.floors[number] = floor
        if below := run.floors.get(number - 1):
            _seal(Scene(pack, run, below))
        if run.goal and floor.fork is not None:
            _take_route(run, floor, other=number + 1 in run.heritage.detours)
            _seal(Scene(pack, run, floor))
    return run.floors[number]


def floor_inputs(run: Run, number: int, *, other_route: bool) -> FloorInputs:
    other = number in run.heritage.detours if run.goal else other_route
    return FloorInputs(run.playing, other, run.heritage.locked)


def detours(pack: Pack, run: Run) -> tuple[int, ...]:
    """The floors that were reached by the other route."""
    stages = pack.mode[run.mode].floors
    return tuple(n for n, floor in sorted(run.floors.items()) if floor.zone == stages[n - 1].other)


def _take_route(run: Run, floor: Floor, *, other: bool) -> None:
    """Choose between two routes. Afterwards `exit` is the stairs that are taken."""
    run.other_route = other
    if other:
        floor.exit, floor.fork = floor.fork, floor.exit


def _seal(scene: Scene) -> None:
    if (fork := scene.floor.fork) is not None:
        reshape(scene, subject_at(fork), fork, scene.pack.mode[scene.run.mode].sealed)
        scene.floor.remove_mark_at(fork)
        scene.floor.fork = None


def enter(
    pack: Pack, run: Run, seat: Seat, player: Entity, number: int, *, near: Cell | None
) -> Arrived:
    """Bring a player onto a floor, on the nearest free tile to a place or else to its start."""
    scene = Scene(pack, run, floor := floor_numbered(pack, run, number))
    if left := seat.knowledge.memories.get(seat.floor):
        left.forget_derived()
    bring_onto_floor(scene, player, floor.start if near is None else near)
    player.energy.stored, player.body.absent = READY, False
    seat.floor, seat.entity, seat.grip = number, player.id, None
    seat.knowledge.in_view, seat.pacing.engaged = {}, False
    below = run.floors.get(number - 1)
    same_zone = bool(below and below.zone == floor.zone)
    return Arrived(subject_of(player), floor.zone, number not in seat.knowledge.memories, same_zone)


def put(pack: Pack, run: Run, seat: Seat, number: int, near: Cell) -> Entity:
    """Move a seat's character from wherever it is, without the stairs."""
    player = scene_of(pack, run, seat).character(seat)
    run.floors[seat.floor].entities.remove(player)
    enter(pack, run, seat, player, number, near=near)
    return player
