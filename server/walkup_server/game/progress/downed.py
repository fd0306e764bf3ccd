"""What becomes of a player who has fallen: down, revived, captured, and freed."""

from walkup_protocol.actions import Action, Surrender, Wait
from walkup_server.content.schema.pack import Pack
from walkup_server.engine.dice import Dice
from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import Captive, Entity
from walkup_server.game.model.facts import Fact, Fate, befell
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.run import Mayday, Run
from walkup_server.game.model.scene import Scene, scene_of
from walkup_server.game.model.seat import Condition, Control, Grip, Load, Seat, release
from walkup_server.game.progress import finale, first_arrival
from walkup_server.game.progress.endings import is_homeward
from walkup_server.game.progress.stairs import floor_numbered, put
from walkup_shared.geometry.grid import cells
from walkup_shared.geometry.routes import rings

_STRUGGLE_TURNS = 25


def count_down(scene: Scene, ticks: int) -> list[Fact]:
    """Pass time for those who are down or captured.

    Whoever is being dragged cannot be taken. A captive's time is that of whom they watch.
    """
    facts: list[Fact] = []
    grips = [seat.grip for seat in scene.seats()]
    for seat in scene.run.seats:
        if seat.condition is Condition.DOWN and seat.floor == scene.floor.number:
            if Grip(Load.TEAMMATE, seat.number) not in grips:
                seat.captivity.remaining -= ticks
            facts += capture(scene, seat) if seat.captivity.remaining <= 0 else []
        elif (
            seat.condition is Condition.CAPTURED
            and scene.run.eyes_of(seat).floor == scene.floor.number
        ):
            facts += _struggle(scene, seat, ticks)
    return facts


def act_while_down(scene: Scene, seat: Seat, action: Action) -> Outcome:
    """All that the fallen can do. Waiting passes time only if nobody else is there to do that."""
    run = scene.run
    if isinstance(action, Surrender) and run.mayday is Mayday.CALLED:
        return forsake(run)
    if isinstance(action, Surrender) and seat.condition is Condition.DOWN:
        return Done(0, capture(scene, seat))
    if isinstance(action, Wait) and run.mayday is not Mayday.CALLED:
        if seat.condition is Condition.DOWN and not any(one.in_play for one in scene.seats()):
            return Done(READY)
        if seat.condition is Condition.CAPTURED and not any(one.in_play for one in run.seats):
            seat.captivity.escaped_alone = True
            return Done(0, _struggle(scene, seat, _STRUGGLE_TURNS * TICKS_PER_TURN))
    return Refusal.FALLEN


def revive(scene: Scene, helper: Entity, fallen: Entity) -> Done:
    seat, helping = scene.seat(fallen), scene.seat(helper)
    assert seat and helping, "only players revive and are revived"
    _stand_up(scene, seat, fallen)
    helping.deeds.revives += 1
    fallen.energy.stored = 0
    return Done(2 * READY, [befell(fallen, Fate.REVIVED)])


def capture(scene: Scene, seat: Seat) -> list[Fact]:
    """Take a fallen player captive.

    The player's own entity stays behind, absent. A hostage stands in for them further on.
    """
    pack, run, player = scene.pack, scene.run, scene.character(seat)
    seat.condition = Condition.CAPTURED
    seat.captivity.remaining = pack.rules.captive_turns * TICKS_PER_TURN
    withdraw(run, seat, player)
    if scene.floor.fork is not None:
        run.other_route = False
    ahead = seat.floor + (-1 if is_homeward(pack, run) else 1)
    last = len(pack.mode[run.mode].floors)
    # To work loose on the last floor would start its count, with the others still below.
    if finale.name_of(pack, run) and run.takeoff is None:
        last -= 1
    tie_up(pack, run, max(1, min(ahead, max(last, seat.floor))), seat.number)
    # Bots help somebody up, but mount no rescues.
    rescuers = [one for one in run.members if one.control is not Control.BOT]
    if not any(one.condition is Condition.STANDING for one in rescuers):
        run.outcome = "died"
    return [befell(player, Fate.CAPTURED)]


def withdraw(run: Run, seat: Seat, player: Entity) -> None:
    """Take the character of a seat that has become absent out of the world."""
    player.body.absent, seat.order, seat.grip = True, None, None
    seat.knowledge.in_view, seat.pacing.engaged = {}, False
    release(run.seats, Grip(Load.TEAMMATE, seat.number))


def tie_up(pack: Pack, run: Run, number: int, seat: int | None) -> None:
    """Put a captive in the far half of a floor, and never on stairs or in a doorway."""
    scene = Scene(pack, run, floor := floor_numbered(pack, run, number))
    free = scene.tiles(pack.tiles.walkable) & ~scene.tiles(pack.tiles.doors) & ~scene.occupied()
    outward = rings(1 << floor.start, scene.tiles(pack.tiles.passable))
    places = [at for ring in outward for at in cells(ring & free) if not scene.tile(at).stairs]
    at = Dice.named(run.seed, "captive", number, seat or 0).pick(places[len(places) // 2 :])
    floor.entities.add(Entity(pack.rules.captive, at, captive=Captive(friend=True, seat=seat)))


def holding_place(run: Run, seat: Seat) -> tuple[int, Entity] | None:
    """The floor and the hostage that stand for a captured player."""
    for floor in run.floors.values():
        for entity in floor.entities:
            if entity.captive and entity.captive.seat == seat.number:
                return floor.number, entity
    return None


def set_free(scene: Scene, seat: Seat, how: Fate) -> list[Fact]:
    held = holding_place(scene.run, seat)
    assert held, "a captured member of a party is held somewhere"
    scene.run.floors[held[0]].entities.remove(held[1])
    newcomer = held[0] not in seat.knowledge.memories
    player = put(scene.pack, scene.run, seat, held[0], held[1].at)
    _stand_up(scene, seat, player)
    there = scene_of(scene.pack, scene.run, seat)
    return [befell(player, how), *(first_arrival.welcome(there, player) if newcomer else ())]


def answer_mayday(scene: Scene, seat: Seat) -> Done:
    """Free a captive whose Mayday was answered.

    The run goes on from the foot of its floor, where nobody is looking for the player.
    """
    scene.run.mayday = Mayday.ANSWERED
    player = put(scene.pack, scene.run, seat, seat.floor, scene.floor.start)
    _stand_up(scene, seat, player)
    player.body.health = player.body.max_health
    for enemy in scene.enemies():
        enemy_states.forget_all(enemy)
    finale.allow_another_try(scene)
    return Done(0, [befell(player, Fate.RESCUED)])


def forsake(run: Run) -> Done:
    run.outcome, run.mayday = "died", Mayday.NONE
    return Done(0)


def _struggle(scene: Scene, seat: Seat, ticks: int) -> list[Fact]:
    seat.captivity.remaining -= ticks
    return set_free(scene, seat, Fate.ESCAPED) if seat.captivity.remaining <= 0 else []


def _stand_up(scene: Scene, seat: Seat, player: Entity) -> None:
    seat.condition, seat.captivity.remaining = Condition.STANDING, 0
    player.body.health = max(1, player.body.max_health * scene.pack.rules.revived_health // 100)
    release(scene.run.seats, Grip(Load.TEAMMATE, seat.number))
