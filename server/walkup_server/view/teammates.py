"""What a party's members know of one another, wherever they are."""

from walkup_protocol.view import Crew, Mate
from walkup_server.content.schema.pack import Pack
from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.game.model.run import Run
from walkup_server.game.model.scene import scene_of
from walkup_server.game.model.seat import Condition, Load, Seat
from walkup_server.game.players import readiness
from walkup_server.game.progress import downed
from walkup_shared.geometry.grid import point

_PING_TURNS = 15


def mates(pack: Pack, run: Run) -> tuple[Mate, ...]:
    """What the party knows of each member.

    Empty for a run that has only ever been played alone, with no Mayday called.
    """
    if not (run.is_party or run.has_called):
        return ()
    awaited = readiness.awaited(pack, run)
    return tuple(_mate(pack, run, seat, awaited) for seat in run.members)


def crew(pack: Pack, run: Run, seat: Seat, members: tuple[Mate, ...]) -> Crew | None:
    if not members:
        return None
    ready = seat.in_play and readiness.can_act(scene_of(pack, run, seat), seat)
    return Crew(
        seat.number,
        run.eyes_of(seat).number,
        members,
        ready,
        seat.pacing.engaged,
        seat.drags(Load.TEAMMATE),
    )


def _mate(pack: Pack, run: Run, seat: Seat, awaited: set[int]) -> Mate:
    player = scene_of(pack, run, seat).character(seat)
    held = downed.holding_place(run, seat) if seat.condition is Condition.CAPTURED else None
    floor, at = (held[0], held[1].at) if held else (seat.floor, player.at)
    eyes, ping = run.eyes_of(seat), None
    if seat.ping and seat.ping[0] == eyes.floor and 0 <= eyes.turn - seat.ping[2] < _PING_TURNS:
        ping = (seat.ping[0], *point(seat.ping[1]))
    return Mate(
        seat.number,
        floor,
        point(at),
        player.body.health,
        player.body.max_health,
        _state(pack, run, seat, awaited),
        turns=-(-seat.captivity.remaining // TICKS_PER_TURN),
        ping=ping,
        weapon=player.gear.gun.kind if player.gear.gun else "",
        crouched=player.body.crouched,
    )


def _state(pack: Pack, run: Run, seat: Seat, awaited: set[int]) -> str:
    if seat.condition is not Condition.STANDING:
        return seat.condition.value
    if not seat.attended:
        return seat.control.value
    if seat.number in awaited:
        return "awaited"
    if seat.order:
        return str(seat.order.__struct_config__.tag)
    return "ready" if readiness.can_act(scene_of(pack, run, seat), seat) else "waiting"
