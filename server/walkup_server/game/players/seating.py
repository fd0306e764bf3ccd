"""Players coming and going, and all else that the world outside enters into a run."""

from enum import StrEnum
from typing import assert_never

from walkup_server.content.schema.pack import Pack
from walkup_server.engine.dice import Dice
from walkup_server.engine.energy import READY
from walkup_server.game.creatures.effects import refresh_speed
from walkup_server.game.generation.contents.arsenal import dealt_stage
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Arrived, Fate, befell
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.run import Mayday, Run
from walkup_server.game.model.scene import Scene, scene_of
from walkup_server.game.model.seat import Condition, Control, Seat
from walkup_server.game.model.spawn import equip, new_creature, new_thing
from walkup_server.game.players import readiness
from walkup_server.game.progress import downed, perks
from walkup_server.game.progress.stairs import enter, put

LARGEST_PARTY = 4
_TIMEOUTS_TO_AWAY = 2
_SPARE_MAGAZINES = 3


class SeatEvent(StrEnum):
    JOINED = "joined"
    DEPUTISED = "deputised"
    """A bot takes a seat that is new, or whose player is away."""
    DROPPED = "dropped"
    TIMED_OUT = "timed_out"
    REMOVED = "removed"
    RESCUED = "rescued"
    """Another run has answered this one's Mayday."""
    FORSAKEN = "forsaken"
    RECALLED = "recalled"
    """The Mayday that this run was answering has closed."""


def apply_seat_event(pack: Pack, run: Run, number: int, what: SeatEvent) -> Outcome:
    if number == len(run.seats):
        return _join(pack, run, Control.BOT if what is SeatEvent.DEPUTISED else Control.PLAYER)
    seat = run.seats[number]
    scene = scene_of(pack, run, seat)
    me = scene.character(seat)
    match what:
        case SeatEvent.DROPPED:
            return _go_away(seat, me) if seat.attended and run.is_party else Refusal.NOT_READY
        case SeatEvent.TIMED_OUT:
            return _time_out(scene, seat, me)
        case SeatEvent.DEPUTISED | SeatEvent.JOINED:
            if what is SeatEvent.JOINED or not seat.away:
                return Refusal.NOT_READY
            come_back(scene, seat)
            seat.control = Control.BOT
            return Done(0, [befell(me, Fate.DEPUTISED)])
        case SeatEvent.REMOVED:
            return _remove(scene, seat, me)
        case SeatEvent.RESCUED | SeatEvent.FORSAKEN:
            if run.mayday is not Mayday.CALLED:
                return Refusal.NOT_READY
            return (
                downed.answer_mayday(scene, seat)
                if what is SeatEvent.RESCUED
                else downed.forsake(run)
            )
        case SeatEvent.RECALLED:
            run.outcome = "recalled"
            return Done(0)
        case _:
            assert_never(what)


def has_room(run: Run) -> bool:
    return len(run.members) < LARGEST_PARTY and not run.goal and run.mayday is not Mayday.CALLED


def add_seat(pack: Pack, run: Run) -> Arrived:
    """Add a player to the run.

    A newcomer starts beside the party, with a kit to match the floors that they have missed.
    """
    friend = _anchor(run, None)
    run.seats.append(seat := Seat(len(run.seats), spent=run.spent if run.seats else 0))
    player = new_creature(pack, pack.rules.player, 0, Dice.named(run.seed, "seat", seat.number))
    health = player.body.health * pack.difficulty[run.difficulty].health // 100
    player.seat, player.body.health, player.body.max_health = seat.number, health, health
    if kit := pack.kit.get("" if friend else run.heritage.kit):
        equip(pack, player, kit)
    number = friend.floor if friend else run.first
    _outfit(pack, run, player, number)
    seat.perks_owed = perks.due(pack, run, number)
    beside = scene_of(pack, run, friend).character(friend).at if friend else None
    arrival = enter(pack, run, seat, player, number, near=beside)
    seat.ticks = friend.ticks if friend else 0
    refresh_speed(scene_of(pack, run, seat), player)
    return arrival


def come_back(scene: Scene, seat: Seat) -> Done:
    """Give a seat back to its player.

    Whoever was out of harm's way rejoins the party, wherever it has got to.
    """
    me = scene.character(seat)
    if seat.control is Control.SHELTERED:
        friend = _anchor(scene.run, seat) or seat
        put(
            scene.pack,
            scene.run,
            seat,
            friend.floor,
            scene_of(scene.pack, scene.run, friend).character(friend).at,
        )
    seat.control, seat.pacing.timeouts, me.body.crouched = Control.PLAYER, 0, False
    return Done(0, [befell(me, Fate.RETURNED)])


def shelter(scene: Scene, seat: Seat) -> Done:
    """The character of a player who is away goes into hiding, until they come back."""
    me, seat.control = scene.character(seat), Control.SHELTERED
    downed.withdraw(scene.run, seat, me)
    return Done(0, [befell(me, Fate.SHELTERED)])


def _anchor(run: Run, besides: Seat | None) -> Seat | None:
    """The member to appear next to: one who is playing, if there is one."""
    others = [seat for seat in run.members if seat is not besides]
    return min(others, key=lambda seat: (not seat.in_play, seat.absent), default=None)


def _join(pack: Pack, run: Run, control: Control) -> Outcome:
    if not has_room(run):
        return Refusal.NOT_READY
    arrival, seat = add_seat(pack, run), run.seats[-1]
    seat.control = control
    return Done(0, [arrival, befell(scene_of(pack, run, seat).character(seat), Fate.JOINED)])


def _outfit(pack: Pack, run: Run, player: Entity, floor: int) -> None:
    gear, missed = player.gear, pack.mode[run.mode].floors[: floor - 1]
    mode, locked = pack.mode[run.mode], run.heritage.locked
    stages = [dealt_stage(pack, run.seed, mode, at, locked) for at in range(1, len(missed) + 1)]
    for kind in (group[0] for stage in stages for group in stage.finds):
        item = pack.item[kind]
        if item.slot:
            gear.worn[item.slot] = new_thing(pack, kind)
        elif item.benefit and len(gear.pack) < pack.creature(player.kind).stats["pack"] - 1:
            gear.pack.append(new_thing(pack, kind))
    for thing in gear.worn.values() if missed else ():
        if gun := pack.item[thing.kind].gun:
            gear.ammo[gun.ammo] = max(gear.ammo.get(gun.ammo, 0), _SPARE_MAGAZINES * gun.magazine)


def _go_away(seat: Seat, me: Entity) -> Done:
    seat.control, seat.order, seat.grip = Control.AWAY, None, None
    seat.pacing.calm_since = seat.ticks
    me.body.crouched, me.body.sprinting = True, False
    return Done(0, [befell(me, Fate.AWAY)])


def _time_out(scene: Scene, seat: Seat, me: Entity) -> Outcome:
    if seat.number not in readiness.awaited(scene.pack, scene.run):
        return Refusal.NOT_READY
    seat.pacing.timeouts, me.body.sprinting = seat.pacing.timeouts + 1, False
    seat.order, me.body.crouched, me.body.exposed = None, True, False
    facts = (
        _go_away(seat, me).facts
        if seat.pacing.timeouts >= _TIMEOUTS_TO_AWAY
        else [befell(me, Fate.TIMED_OUT)]
    )
    return Done(READY, facts)


def _remove(scene: Scene, seat: Seat, me: Entity) -> Outcome:
    run = scene.run
    if seat.gone or len(run.members) < 2:
        return Refusal.NOT_READY
    if held := downed.holding_place(run, seat):
        run.floors[held[0]].entities.remove(held[1])
    seat.control, seat.condition = Control.GONE, Condition.STANDING
    downed.withdraw(run, seat, me)
    for other in run.seats:
        other.order = None if getattr(other.order, "seat", None) == seat.number else other.order
    if not any(one.condition is Condition.STANDING for one in run.members):
        run.outcome = "died"
    return Done(0, [befell(me, Fate.LEFT)])
