"""The turn loop: one input goes in, and the floor runs until a player is needed again."""

from collections.abc import Sequence

from msgspec import Struct

from walkup_protocol.actions import Action, Fire, Order, Stop
from walkup_server.content.schema import Pack
from walkup_server.engine.dice import Dice
from walkup_server.engine.energy import advance
from walkup_server.game.awareness import look_out
from walkup_server.game.commands import follow, perform, resolve
from walkup_server.game.components import Awareness, Entity
from walkup_server.game.effects import refresh_speed, wear_off
from walkup_server.game.facts import Done, Fact, Freed, Handled, Handling, Refusal
from walkup_server.game.perception import Impressions, Interruption, perceive
from walkup_server.game.routines import go_about
from walkup_server.game.scene import Scene, scene_of
from walkup_server.game.spawn import new_creature
from walkup_server.game.stairs import enter
from walkup_server.game.state import Run, Seat
from walkup_server.game.tactics import fight


class Input(Struct, frozen=True, array_like=True):
    """Anything that moves a run on. Without an action, it is a step of the standing order."""

    seat: int
    action: Action | None = None
    command: int | None = None


def begin(
    pack: Pack, seed: str, mode: str, difficulty: str, seats: int = 1
) -> tuple[Run, list[Impressions]]:
    run = Run(seed, mode, difficulty, [Seat(number) for number in range(seats)])
    impressions = [Impressions() for _ in run.seats]
    arrivals: list[Fact] = []
    for seat in run.seats:
        player = new_creature(pack, pack.rules.player, 0, Dice.named(seed, "seat", seat.number))
        health = player.body.health * pack.difficulty[difficulty].health // 100
        player.seat, player.body.health, player.body.max_health = seat.number, health, health
        arrivals.append(enter(pack, run, seat, player, 1, onward=True))
        refresh_speed(scene_of(pack, run, seat), player)
    _publish(scene_of(pack, run, run.seats[0]), arrivals, impressions)
    return run, impressions


def apply(pack: Pack, run: Run, entry: Input) -> list[Impressions] | Refusal:
    """Returns what each seat made of it. After a refusal, the run is as it was."""
    seat = run.seats[entry.seat]
    scene = scene_of(pack, run, seat)
    me = scene.character(seat)
    if run.outcome or not me.body.health:
        return Refusal.RUN_OVER
    if not me.energy.ready:
        return Refusal.NOT_READY
    impressions = [Impressions() for _ in run.seats]
    done = _act(scene, seat, entry.action, impressions[seat.number])
    if isinstance(done, Refusal):
        return done

    scene = scene_of(pack, run, seat)
    if done.cost:
        me.energy.stored -= done.cost
        me.body.exposed = isinstance(entry.action, Fire)
        seat.deeds.actions += 1
    facts = list(done.facts)
    for enemy in scene.enemies() if facts else ():
        facts += look_out(scene, enemy, own_turn=False)
    _publish(scene, facts, impressions)
    if any(_worth_stopping_for(fact) for fact in done.facts):
        impressions[seat.number].interrupt(seat, Refusal.ARRIVED)
    _run_clock(scene, impressions)
    return impressions


def _act(scene: Scene, seat: Seat, action: Action | None, felt: Impressions) -> Done | Refusal:
    if action is None:
        if not seat.order:
            return Refusal.ARRIVED
        outcome = follow(scene, seat, seat.order, first=False)
        if isinstance(outcome, Refusal):
            felt.interrupt(seat, outcome)
            return Done(0)
        return outcome
    meant = resolve(scene, seat, action)
    outcome = meant if isinstance(meant, Refusal) else perform(scene, seat, meant)
    if isinstance(outcome, Done):
        if isinstance(action, Stop):
            felt.interrupt(seat, Interruption.COMMAND)
        seat.order = meant if isinstance(meant, Order) else None
    return outcome


def _worth_stopping_for(fact: Fact) -> bool:
    return isinstance(fact, Freed) or (isinstance(fact, Handled) and fact.how is Handling.FOUND)


def _run_clock(scene: Scene, impressions: list[Impressions]) -> None:
    """Enemies who are ready act before any player who becomes ready on the same tick."""
    players = [player for player in scene.players() if player.body.health]
    while not scene.run.outcome:
        enemies = scene.enemies()
        for enemy in enemies:
            while enemy.energy.ready and not scene.run.outcome:
                _publish(scene, _enemy_turn(scene, enemy), impressions)
        if scene.run.outcome or any(player.energy.ready for player in players):
            return
        actors = players + enemies
        ticks = advance([actor.energy for actor in actors])
        for actor in actors:
            if seat := scene.seat(actor):
                seat.ticks += ticks
            if actor.body.effects:
                _publish(scene, wear_off(scene, actor, ticks), impressions)


def _enemy_turn(scene: Scene, enemy: Entity) -> list[Fact]:
    if noticed := look_out(scene, enemy, own_turn=True):
        return noticed
    alert = enemy.thoughts.state is Awareness.ALERT
    done = fight(scene, enemy) if alert else go_about(scene, enemy)
    enemy.energy.stored -= done.cost
    return [*done.facts, *look_out(scene, enemy, own_turn=True)]


def _publish(scene: Scene, facts: Sequence[Fact], impressions: list[Impressions]) -> None:
    for seat in scene.run.seats if facts else ():
        if seat.floor == scene.floor.number:
            perceive(scene, seat, list(facts), impressions[seat.number])
