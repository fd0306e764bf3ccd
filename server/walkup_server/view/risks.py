"""An enemy's odds on a player, where they stand and after each step that they could take."""

from msgspec.structs import replace

from walkup_protocol.view import Odds
from walkup_server.content.schema.items import Gun
from walkup_server.engine.energy import READY
from walkup_server.game.actions.movement import step_cost
from walkup_server.game.actions.odds import MOST_CHANCE, odds
from walkup_server.game.actions.shooting import gun_of
from walkup_server.game.creatures.dodging import dodge_after
from walkup_server.game.creatures.stamina import pace
from walkup_server.game.creatures.zeroing import pips
from walkup_server.game.enemies.tactics.plans import actions_within, next_turn_in
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.fighting import Act, Intent
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.senses.player_vision import known_line
from walkup_shared.geometry.grid import STEPS, Mask, has, steps_between


def worst_odds(scene: Scene, enemy: Entity, gun: Gun, player: Entity, seen: Mask) -> Odds:
    """Those of its next shot at a player who stays. One who is crouched may stand up to fire."""
    target = _with(player, exposed=True) if player.energy.ready else player
    return _odds_in(scene, enemy, gun, target, enemy.energy.ticks_to(), seen)


def step_threats(scene: Scene, seat: Seat, enemy: Entity, gun: Gun, seen: Mask) -> tuple[int, ...]:
    """The chance of its next shot after each step."""
    delay = enemy.energy.ticks_to()
    return tuple(
        _odds_in(scene, enemy, gun, there, delay, seen).chance if there else 0
        for there in _after_steps(scene, seat, enemy, known_line(scene, seat, enemy.at) & seen)
    )


def risks(scene: Scene, seat: Seat, enemy: Entity, intent: Intent, seen: Mask) -> tuple[int, ...]:
    """The chance that a shown attack hits at least once: if the player stays, then for each step.

    A step that is quicker than a turn is given a whole turn's risk, since that is not over yet.
    """
    me = scene.character(seat)
    exposed = known_line(scene, seat, enemy.at) & seen if intent.act is Act.SHOOT else seen
    staying = _with(me, exposed=False) if me.energy.ready else me
    found = [_risk(scene, enemy, intent, staying, next_turn_in(me), seen)]
    for there in _after_steps(scene, seat, enemy, exposed):
        is_a_step = there and steps_between(me.at, there.at) == 1
        cost = step_cost(scene, me, there.at, pace(scene, me)) if there and is_a_step else 0
        ticks = max(next_turn_in(me), me.energy.ticks_to(READY + cost) if me.energy.ready else 0)
        found.append(_risk(scene, enemy, intent, there, ticks, seen) if there else 0)
    return tuple(found)


def _risk(
    scene: Scene, enemy: Entity, intent: Intent, target: Entity, ticks: int, seen: Mask
) -> int:
    actions = actions_within(enemy, ticks, intent.cost)
    gun, held = gun_of(scene, enemy), enemy.gear.gun
    if not (intent.act is Act.SHOOT and gun and held):
        return 100 if actions >= steps_between(enemy.at, target.at) else 0
    fight, unscathed = scene.pack.rules.fight, 1.0
    unzeroed = fight.zeroing_shots - pips(scene, enemy, target)
    for shot in range(min(actions, -(-held.count // gun.burst))):
        delay = enemy.energy.ticks_to(READY + shot * intent.cost)
        chance = _odds_in(scene, enemy, gun, target, delay, seen).chance
        chance = min(MOST_CHANCE, chance + fight.zeroing * min(shot, unzeroed))
        unscathed *= (1 - chance / 100) ** min(gun.burst, held.count - shot * gun.burst)
    return round(100 * (1 - unscathed))


def _odds_in(scene: Scene, enemy: Entity, gun: Gun, target: Entity, ticks: int, seen: Mask) -> Odds:
    """The odds of a shot in some ticks, by when an effect on the shooter may have ended."""
    lasting = {name: left for name, left in enemy.body.effects.items() if left > ticks}
    shooter = enemy if lasting == enemy.body.effects else _with(enemy, effects=lasting)
    return odds(scene, shooter, gun, target, delay=ticks, seen=seen)


def _after_steps(scene: Scene, seat: Seat, enemy: Entity, exposed: Mask) -> list[Entity | None]:
    """A stand-in for the player after each step, or None where there is no step or no line.

    A step into cover is a vault over it. An unseen tile is taken to be open, so the truth is never
    worse.
    """
    me, found = scene.character(seat), list[Entity | None]()
    for step in STEPS.values():
        vaults = bool(scene.tile(me.at + step).cover)
        at = me.at + (2 * step if vaults else step)
        if at >= 0 and has(exposed, at) and scene.tile(at).walkable and at != enemy.at:
            dodge = dodge_after(scene, me, at, dash=vaults or me.body.sprinting)
            stepped = _with(me, dodge=dodge, cover=None, aimed=False, exposed=False)
            found.append(replace(stepped, at=at))
        else:
            found.append(None)
    return found


def _with(creature: Entity, **changes: object) -> Entity:
    """A stand-in whose body differs."""
    assert creature.actor, "only creatures have bodies"
    return replace(creature, actor=replace(creature.actor, body=replace(creature.body, **changes)))
