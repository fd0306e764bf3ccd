"""What a character does with nobody at the keys: a player who is away, or a bot in a seat.

Like standing orders, this works from that seat's own knowledge.
"""

from collections.abc import Iterator
from itertools import chain

from walkup_protocol import actions
from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.actions.odds import odds
from walkup_server.game.actions.shooting import gun_of
from walkup_server.game.creatures.identification import is_known
from walkup_server.game.model.entities import ALERT
from walkup_server.game.model.outcomes import Done
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Condition, Control, Seat
from walkup_server.game.players.commands import harm_of, perform
from walkup_server.game.players.seating import shelter
from walkup_server.game.players.standing_orders import (
    heading,
    known_perils,
    must_queue,
    step_toward,
)
from walkup_server.game.progress import perks
from walkup_server.game.senses.player_vision import enemies_in_view, is_hunted
from walkup_shared.geometry.grid import bearing, has, select
from walkup_shared.geometry.routes import route

_SAFE_AFTER = 10 * TICKS_PER_TURN
_WORTH_A_SHOT = 20


def act(scene: Scene, seat: Seat) -> Done:
    me = scene.character(seat)
    if seat.away:
        if is_hunted(scene, seat) or any(one.condition is Condition.DOWN for one in scene.seats()):
            seat.pacing.calm_since = seat.ticks
        elif seat.ticks - seat.pacing.calm_since >= _SAFE_AFTER:
            return shelter(scene, seat)
    plans = _bot_plans(scene, seat) if seat.control is Control.BOT else _fire_back(scene, seat)
    harmless = (action for action in plans if not harm_of(scene, seat, action))
    for action in chain(_look_after_self(scene, seat), harmless):
        if isinstance(done := perform(scene, seat, action), Done) and done.cost:
            me.body.exposed = isinstance(action, actions.Fire)
            return done
    me.body.exposed = False
    return Done(READY)


def _look_after_self(scene: Scene, seat: Seat) -> Iterator[actions.Action]:
    at, perils = scene.character(seat).at, known_perils(scene, seat)
    if has(perils, at):
        ground = select(seat.memory.tiles, scene.pack.tiles.walkable)
        yield from (actions.Move(bearing(at, to)) for to in route(at, ground & ~perils, ground)[:1])
    if not is_hunted(scene, seat):
        yield actions.Press()


def _fire_back(scene: Scene, seat: Seat) -> Iterator[actions.Action]:
    """The shots to try.

    Only at those who are already fighting, so that it spoils nobody's stealth.
    """
    me = scene.character(seat)
    alert = [one for one in enemies_in_view(scene, seat) if one.enemy_mind.state is ALERT]
    for _ in range(2):
        if gun := gun_of(scene, me):
            chances = {
                seat.knowledge.in_view[one.id]: odds(scene, me, gun, one).chance for one in alert
            }
            if chances and max(chances.values()) >= _WORTH_A_SHOT:
                yield actions.Fire(max(chances, key=lambda alias: chances[alias]))
            yield actions.Reload()
        if alert:
            yield actions.Swap()


def _bot_plans(scene: Scene, seat: Seat) -> Iterator[actions.Action]:
    me = scene.character(seat)
    yield from (actions.Choose(perk) for perk in perks.offer(scene, seat)[:1])
    if 2 * me.body.health <= me.body.max_health:
        benefits = [
            scene.pack.item[one.kind].benefit if is_known(scene, one.kind) else None
            for one in me.gear.pack
        ]
        yield from (actions.Use(at) for at, one in enumerate(benefits) if one and one.heal)
    fallen = [scene.character(one) for one in scene.seats() if one.condition is Condition.DOWN]
    for mate in fallen[:1]:
        if toward := step_toward(scene, seat, mate.at):
            yield actions.Move(toward)
    yield from _fire_back(scene, seat)
    for index, thing in enumerate(me.gear.pack):
        if scene.pack.item[thing.kind].slot:
            yield actions.Use(index)
            return
    if (toward := heading(scene, seat)) and not must_queue(scene, seat, toward):
        yield actions.Move(toward)
