"""The turn loop: one input goes in, and the floors run until a player is needed again."""

from msgspec import Struct

from walkup_protocol import actions
from walkup_protocol.actions import Action, Order
from walkup_server.content.schema.pack import Pack
from walkup_server.engine.energy import READY
from walkup_server.engine.layers import packed
from walkup_server.game.building.electricity import live
from walkup_server.game.building.hazards import marked
from walkup_server.game.clock import discard_spare, finish_action, publish, run_clock
from walkup_server.game.creatures.cover import settle_in
from walkup_server.game.enemies.intents import show_intents
from walkup_server.game.model.facts import Fact, Freed, Handled, Handling
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.run import Mayday, PreparedFloors, ProfileCarryOver, Run
from walkup_server.game.model.scene import Scene, scene_of
from walkup_server.game.model.seat import Condition, Seat
from walkup_server.game.perception import first_sightings
from walkup_server.game.perception.witness import (
    Interruption,
    SeatReport,
    forget_the_fleeting,
    hear_of,
    look_again,
)
from walkup_server.game.players import readiness, seating, waiting
from walkup_server.game.players.commands import follow, harm_of, perform, resolve
from walkup_server.game.players.foresight import Harm
from walkup_server.game.players.seating import SeatEvent
from walkup_server.game.progress import downed, first_arrival, flavour

_ERRANDS = (actions.Follow, actions.Travel)
_CLIMB = 3
"""How many floors a rescuer has to cross, the captive's included."""


class Input(Struct, frozen=True, array_like=True):
    """Anything that moves a run on: an action, an occurrence, or else a standing order's step."""

    seat: int
    action: Action | None = None
    command: int | None = None
    occurrence: SeatEvent | None = None


def first_floor(goal: int) -> int:
    return max(1, goal - _CLIMB + 1)


def begin(
    pack: Pack,
    seed: str,
    mode: str,
    difficulty: str,
    seats: int = 1,
    *,
    mayday: bool = False,
    goal: int = 0,
    heritage: ProfileCarryOver | None = None,
    prepared: PreparedFloors | None = None,
) -> tuple[Run, list[SeatReport]]:
    """Start a run. With a `goal`, it is a rescue: a captive waits on that floor."""
    run = Run(seed, mode, difficulty, [], mayday=Mayday.ALLOWED if mayday else Mayday.NONE)
    run.heritage = heritage or ProfileCarryOver()
    run.goal, run.first = goal, first_floor(goal)
    run.prepared.update(prepared or {})
    facts: list[Fact] = [seating.add_seat(pack, run) for _ in range(seats)]
    if goal:
        downed.tie_up(pack, run, goal, None)
    reports = [SeatReport() for _ in run.seats]
    scene = scene_of(pack, run, run.seats[0])
    leader = scene.character(run.seats[0])
    facts += (
        first_arrival.welcome(scene, leader)
        + first_arrival.recall(scene)
        + flavour.describe_place(scene, leader)
    )
    publish(scene, facts, reports)
    _refresh_knowledge(pack, run, reports)
    return run, reports


def apply(pack: Pack, run: Run, entry: Input) -> list[SeatReport] | Refusal:
    """Play one input. Returns what each seat made of it. After a refusal, the run is as it was."""
    if run.outcome:
        return Refusal.RUN_OVER
    reports = [SeatReport() for _ in range(len(run.seats) + 1)]
    outlooks = {
        seat.number: waiting.outlook(scene_of(pack, run, seat), seat)
        for seat in run.seats
        if _is_long_wait(seat.order) or (seat.number == entry.seat and _is_long_wait(entry.action))
    }
    if entry.occurrence:
        done = seating.apply_seat_event(pack, run, entry.seat, entry.occurrence)
    else:
        seat = run.seats[entry.seat]
        done = _act(scene_of(pack, run, seat), seat, entry.action, reports[seat.number])
    if isinstance(done, Refusal):
        return done

    seat = run.seats[entry.seat]
    finish_action(scene_of(pack, run, seat), seat, done, reports)
    if any(map(_worth_stopping_for, done.facts)) and not isinstance(seat.order, _ERRANDS):
        reports[seat.number].interrupt(seat, Refusal.ARRIVED)
    # Leaving a floor, or the game, can set free a clock that was stopped for this player.
    for number in sorted({seat.floor for seat in run.seats if not seat.absent}):
        run_clock(Scene(pack, run, run.floors[number]), reports)
    _refresh_knowledge(pack, run, reports)
    for number, before in outlooks.items():
        _review_wait(pack, run, run.seats[number], before, reports[number])
    return reports[: len(run.seats)]


def foreseen_harm(pack: Pack, run: Run, number: int, action: Action) -> Harm | None:
    """What an action, if it can be taken now, may do to the party. Nothing is changed."""
    seat = run.seats[number]
    scene = scene_of(pack, run, seat)
    if run.halted or not (seat.in_play and readiness.can_act(scene, seat)):
        return None
    return harm_of(scene, seat, action)


def _refresh_knowledge(pack: Pack, run: Run, reports: list[SeatReport]) -> None:
    for seat in run.seats:
        scene, report = scene_of(pack, run, seat), reports[seat.number]
        look_again(scene, seat, report)
        forget_the_fleeting(scene, seat, report)
        has_a_move = not seat.absent and scene.character(seat).energy.ready
        if has_a_move:
            seat.knowledge.forewarned = packed(marked(scene) | live(scene))
        if report.witnessed:
            hear_of(seat, first_sightings.take_note(scene, seat), report)
        if seat.knowledge.in_view and has_a_move:
            settle_in(scene, seat)
    for number in {seat.floor for seat in run.seats if not seat.absent}:
        show_intents(Scene(pack, run, run.floors[number]))


def _is_long_wait(action: Action | None) -> bool:
    return isinstance(action, actions.Wait) and action.up_to > 0


def _review_wait(
    pack: Pack, run: Run, seat: Seat, before: waiting.Outlook, report: SeatReport
) -> None:
    if isinstance(seat.order, actions.Wait):
        now = waiting.outlook(scene_of(pack, run, seat), seat)
        if why := waiting.why_it_ends(seat.order, before, now):
            report.interrupt(seat, why)


def _act(scene: Scene, seat: Seat, action: Action | None, report: SeatReport) -> Outcome:
    if seat.gone:
        return Refusal.RUN_OVER
    if action is None:
        return _carry_on(scene, seat, report)
    if not seat.attended:
        return seating.come_back(scene, seat)
    if seat.condition is not Condition.STANDING and not isinstance(
        action, actions.Ping | actions.Stop
    ):
        return downed.act_while_down(scene, seat, action)
    meant = resolve(scene, seat, action)
    if isinstance(meant, Refusal):
        return meant
    me = scene.character(seat)
    ready = me.energy.ready if isinstance(meant, actions.Stairs) else readiness.can_act(scene, seat)
    if not (ready or isinstance(meant, actions.Free)):
        return Refusal.NOT_READY
    shots = seat.deeds.shots
    outcome = perform(scene, seat, meant)
    if isinstance(outcome, Done) and not isinstance(meant, actions.Ping):
        if isinstance(meant, actions.Stop):
            report.interrupt(seat, Interruption.COMMAND)
        seat.order = meant if isinstance(meant, Order) else None
        if isinstance(meant, actions.Wait):
            _note_wait(scene, seat, meant)
        if outcome.cost:
            me.body.exposed, seat.pacing.timeouts = seat.deeds.shots > shots, 0
    return outcome


def _carry_on(scene: Scene, seat: Seat, report: SeatReport) -> Outcome:
    if not seat.order or readiness.is_resting(scene, seat):
        return Refusal.ARRIVED
    if scene.character(seat).energy.stored < READY:
        return Refusal.NOT_READY
    if isinstance(seat.order, actions.Wait):
        outcome = waiting.pass_turn(scene, seat)
        if isinstance(outcome, Done):
            _note_wait(scene, seat, actions.Wait(seat.order.up_to - 1))
    else:
        outcome = follow(scene, seat, seat.order, first=False)
    if isinstance(outcome, Refusal):
        report.interrupt(seat, outcome)
        return Done(0)
    scene_of(scene.pack, scene.run, seat).character(seat).body.exposed = False
    return outcome


def _note_wait(scene: Scene, seat: Seat, wait: actions.Wait) -> None:
    """A turn is waited. In a party it is not paid from spare ones, or no time would pass."""
    seat.order = wait if wait.up_to else None
    if scene.run.is_party:
        discard_spare(scene.character(seat))


def _worth_stopping_for(fact: Fact) -> bool:
    return isinstance(fact, Freed) or (isinstance(fact, Handled) and fact.how is Handling.FOUND)
