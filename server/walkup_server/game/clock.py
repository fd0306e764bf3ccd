"""Runs one floor until a player is needed. Each floor has a clock of its own."""

from collections.abc import Callable, Sequence

from walkup_server.engine.energy import READY, TICKS_PER_TURN, ticks_until_ready
from walkup_server.game.building.devices import burn_fuses
from walkup_server.game.building.fire import burn
from walkup_server.game.building.hazards import expose_everyone
from walkup_server.game.creatures.effects import wear_off
from walkup_server.game.creatures.stamina import rest, suffer
from walkup_server.game.enemies import squads
from walkup_server.game.enemies.intents import take_alert_turn
from walkup_server.game.enemies.navigation import evade
from walkup_server.game.enemies.routines import take_calm_turn
from walkup_server.game.enemies.tactics.covering_fire import shoot_crossers
from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.facts import Fact, Moved, is_for_all
from walkup_server.game.model.outcomes import Done
from walkup_server.game.model.scene import Scene, scene_of
from walkup_server.game.model.seat import Seat
from walkup_server.game.perception.witness import Interruption, SeatReport, hear_of, perceive
from walkup_server.game.players import absent_players, readiness
from walkup_server.game.progress import (
    downed,
    finale,
    flavour,
    floor_events,
    heat,
    lieutenants,
    midnight,
    objectives,
    tower_rules,
)
from walkup_server.game.progress.hostage_countdown import keep_counting, reprieve
from walkup_server.game.senses.enemy_awareness import look_out, look_twice
from walkup_server.game.triggers import allies, firing

_MOST_STEPS = 50_000


def run_clock(scene: Scene, reports: list[SeatReport]) -> None:
    """Run a floor until a player is needed.

    Enemies who are ready act before any player who becomes ready on the same tick.
    """
    run, is_party = scene.run, scene.run.is_party
    steps_left = iter(range(_MOST_STEPS))
    for _ in steps_left:
        for enemy in scene.floor.entities.enemies:
            while enemy.energy.stored >= READY and enemy.body.health and not run.halted:
                if next(steps_left, None) is None:
                    break
                if facts := _enemy_turn(scene, enemy):
                    publish(scene, facts, reports)
        # A player may get several moves in a turn, so these cannot wait for the turn's end.
        if not run.halted and (facts := reprieve(scene) + objectives.review(scene)):
            publish(scene, facts, reports)
        if is_party:
            _update_engagement(scene, reports)
        if run.halted or not readiness.movers(scene) or readiness.stoppers(scene):
            return
        if is_party:
            _play_unattended(scene, reports)
        if not run.halted:
            _pass_time(scene, reports)
    raise RuntimeError("the pack's numbers never give a player a move")


def finish_action(scene: Scene, seat: Seat, done: Done, reports: list[SeatReport]) -> None:
    """Charge for a player's action, and let everyone on their floor take it in."""
    scene = scene_of(scene.pack, scene.run, seat)
    me = scene.character(seat)
    me.energy.stored -= done.cost
    facts = list(done.facts)
    if done.cost:
        me.body.owed_a_move = False
        seat.deeds.actions += 1
        facts += heat.count_action(scene, me)
    steps = [one for one in done.facts if isinstance(one, Moved) and one.who.id == me.id]
    facts += shoot_crossers(scene, me, steps[0].source) if steps else []
    facts += flavour.describe_place(scene, me) + objectives.review(scene) if facts else []
    for enemy in scene.enemies() if facts else ():
        facts += look_out(scene, enemy, own_turn=False)
    publish(scene, facts, reports)
    if scene.floor.squads:
        publish(scene, squads.break_plans(scene), reports)


def publish(scene: Scene, facts: Sequence[Fact], reports: list[SeatReport]) -> None:
    """Let triggers react to some facts, and each seat witness them all.

    What befalls a member of the party is known to all of it. All else has to be seen.
    """
    if not facts:
        return
    facts = firing.with_reactions(scene, facts)
    news = [fact for fact in facts if is_for_all(fact)]
    for seat in scene.run.seats:
        report = reports[seat.number]
        if seat.absent:
            hear_of(seat, news, report)
        elif seat.floor == scene.floor.number:
            perceive(scene, seat, list(facts), report)
        elif news:
            perceive(scene_of(scene.pack, scene.run, seat), seat, list(news), report)


def discard_spare(player: Entity) -> None:
    """Drop a player's spare turns. What the last tick gave beyond a whole action is not spare."""
    if player.energy.stored >= READY + player.energy.speed:
        player.energy.stored = READY


def _play_unattended(scene: Scene, reports: list[SeatReport]) -> None:
    """Let bots and those who are away act. They do so only as time passes, so they never gain."""
    for seat in [seat for seat in scene.seats() if seat.unattended]:
        if scene.character(seat).energy.ready and not scene.run.halted:
            finish_action(scene, seat, absent_players.act(scene, seat), reports)


def _update_engagement(scene: Scene, reports: list[SeatReport]) -> None:
    engaged = {seat.number for seat in readiness.engaged_seats(scene)}
    for seat in scene.seats():
        if seat.number in engaged and not seat.pacing.engaged:
            reports[seat.number].interrupt(seat, Interruption.ENGAGED, warning=True)
        seat.pacing.engaged = seat.number in engaged
        player = scene.character(seat)
        if seat.pacing.engaged or not seat.in_play:
            discard_spare(player)
        player.energy.stored = min(player.energy.stored, READY * (1 + readiness.SPARE_TURNS))


def _pass_time(scene: Scene, reports: list[SeatReport]) -> None:
    """Skip to when somebody is next ready, or to the end of the building's turn if sooner."""
    seats, floor = scene.seats(), scene.floor
    energies = [one.energy for one in [scene.character(seat) for seat in seats] + scene.enemies()]
    left = TICKS_PER_TURN - floor.ticks % TICKS_PER_TURN
    ticks = ticks_until_ready(energies, left)
    floor.ticks += ticks
    for seat in seats:
        seat.ticks += ticks
    midnight.spend(scene, ticks)
    for energy in energies:
        energy.stored += energy.speed * ticks
    run = scene.run
    if floor.entities.devices:
        publish(scene, burn_fuses(scene, ticks), reports)
    for step in _EACH_TURN if ticks == left and not run.halted else ():
        if facts := step(scene):
            publish(scene, facts, reports)
        if run.halted:
            return
    if not run.halted and (facts := _age_effects(scene, ticks)):
        publish(scene, facts, reports)
    if run.is_party and not run.halted:
        publish(scene, downed.count_down(scene, ticks), reports)


def _rest_and_suffer(scene: Scene) -> list[Fact]:
    for seat in scene.seats():
        rest(scene, seat)
    return [fact for actor in _afflicted(scene) for fact in suffer(scene, actor)]


def _age_effects(scene: Scene, ticks: int) -> list[Fact]:
    return [fact for actor in _afflicted(scene) for fact in wear_off(scene, actor, ticks)]


def _afflicted(scene: Scene) -> list[Entity]:
    actors = scene.floor.entities.actors
    return [one for one in actors if one.actor and one.actor.body.effects and one.is_present]


def _enemy_turn(scene: Scene, enemy: Entity) -> list[Fact]:
    if enemy.enemy_mind.glimpsed and (noticed := look_twice(scene, enemy)):
        return noticed
    if noticed := look_out(scene, enemy, own_turn=True):
        return noticed
    enemy.body.exposed = False
    if not (done := evade(scene, enemy)):
        alert = enemy.enemy_mind.state is ALERT
        done = take_alert_turn(scene, enemy) if alert else take_calm_turn(scene, enemy)
    enemy.energy.stored -= done.cost
    return [*done.facts, *(look_out(scene, enemy, own_turn=True) if enemy.body.health else ())]


# Fire spreads after it has burnt, so whoever it reaches has an action to get out in.
_EACH_TURN: tuple[Callable[[Scene], list[Fact] | None], ...] = (
    expose_everyone,
    burn,
    _rest_and_suffer,
    firing.each_turn,
    allies.fire,
    squads.confer,
    keep_counting,
    heat.arrive,
    lieutenants.take_up_posts,
    midnight.tick,
    finale.tick,
    tower_rules.review,
    objectives.tick,
    floor_events.tick,
    flavour.deal_chatter,
)
