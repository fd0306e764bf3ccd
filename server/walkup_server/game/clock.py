"""Runs one floor until a player is needed. Each floor has a clock of its own."""

from collections.abc import Sequence

from walkup_server.engine.energy import READY, ticks_until_ready
from walkup_server.game import autopilot, fates, readiness
from walkup_server.game.awareness import look_out
from walkup_server.game.components import Awareness, Entity
from walkup_server.game.effects import wear_off
from walkup_server.game.facts import Befell, Done, Fact
from walkup_server.game.perception import Impressions, Interruption, hear_of, perceive
from walkup_server.game.routines import go_about
from walkup_server.game.scene import Scene, scene_of
from walkup_server.game.state import Seat
from walkup_server.game.tactics import fight


def run_clock(scene: Scene, impressions: list[Impressions]) -> None:
    """Enemies who are ready act before any player who becomes ready on the same tick."""
    run = scene.run
    while True:
        for enemy in scene.enemies():
            while enemy.energy.ready and enemy.body.health and not run.halted:
                publish(scene, _enemy_turn(scene, enemy), impressions)
        if run.is_party:
            _review(scene, impressions)
        if run.halted or readiness.stoppers(scene) or not readiness.movers(scene):
            return
        # Whoever plays by itself acts only as time passes, so it never gains on the others.
        for seat in [seat for seat in scene.seats() if seat.unattended]:
            if scene.character(seat).energy.ready and not run.halted:
                settle(scene, seat, autopilot.act(scene, seat), impressions)
        if not run.halted:
            _pass_time(scene, impressions)


def settle(scene: Scene, seat: Seat, done: Done, impressions: list[Impressions]) -> None:
    """Charge for a player's action, and let everyone on their floor take it in."""
    scene = scene_of(scene.pack, scene.run, seat)
    scene.character(seat).energy.stored -= done.cost
    seat.deeds.actions += bool(done.cost)
    facts = list(done.facts)
    for enemy in scene.enemies() if facts else ():
        facts += look_out(scene, enemy, own_turn=False)
    publish(scene, facts, impressions)


def publish(scene: Scene, facts: Sequence[Fact], impressions: list[Impressions]) -> None:
    """What befalls a member of the party is known to all of it. All else has to be seen."""
    news = [fact for fact in facts if isinstance(fact, Befell)]
    for seat in scene.run.seats if facts else ():
        felt = impressions[seat.number]
        if seat.absent:
            hear_of(seat, news, felt)
        elif seat.floor == scene.floor.number:
            perceive(scene, seat, list(facts), felt)
        elif news:
            perceive(scene_of(scene.pack, scene.run, seat), seat, list(news), felt)


def discard_spare(player: Entity) -> None:
    """What the last tick gave beyond a whole action is not spare."""
    if player.energy.stored >= READY + player.energy.speed:
        player.energy.stored = READY


def _review(scene: Scene, impressions: list[Impressions]) -> None:
    engaged = {seat.number for seat in readiness.engaged_seats(scene)}
    for seat in scene.seats():
        if seat.number in engaged and not seat.engaged:
            impressions[seat.number].interrupt(seat, Interruption.ENGAGED, warning=True)
        seat.engaged = seat.number in engaged
        player = scene.character(seat)
        if seat.engaged or not seat.in_play:
            discard_spare(player)
        player.energy.stored = min(player.energy.stored, READY * (1 + readiness.SPARE_TURNS))


def _pass_time(scene: Scene, impressions: list[Impressions]) -> None:
    seats = scene.seats()
    actors = [scene.character(seat) for seat in seats] + scene.enemies()
    ticks = ticks_until_ready(actor.energy for actor in actors)
    for seat in seats:
        seat.ticks += ticks
    for actor in actors:
        actor.energy.stored += actor.energy.speed * ticks
    for actor in actors:
        if actor.body.effects:
            publish(scene, wear_off(scene, actor, ticks), impressions)
    if scene.run.is_party:
        publish(scene, fates.count_down(scene, ticks), impressions)


def _enemy_turn(scene: Scene, enemy: Entity) -> list[Fact]:
    if noticed := look_out(scene, enemy, own_turn=True):
        return noticed
    alert = enemy.thoughts.state is Awareness.ALERT
    done = fight(scene, enemy) if alert else go_about(scene, enemy)
    enemy.energy.stored -= done.cost
    return [*done.facts, *look_out(scene, enemy, own_turn=True)]
