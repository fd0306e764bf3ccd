"""Does what a trigger says. Each step returns its facts, or None if there was nothing to do."""

from collections.abc import Callable
from typing import TypeAlias

from walkup_server.content.schema.triggers import Reaction
from walkup_server.engine.energy import READY, TICKS_PER_TURN
from walkup_server.game.actions import melee, shooting, subduing
from walkup_server.game.actions.abilities import listen
from walkup_server.game.actions.stray_rounds import startle
from walkup_server.game.building.devices import arm
from walkup_server.game.creatures.benefits import apply_benefit, would_help
from walkup_server.game.creatures.damage import deal_indirect_damage
from walkup_server.game.model import enemy_states
from walkup_server.game.model.entities import CALM, Entity
from walkup_server.game.model.facts import Deed, Did, Fact, Sound, subject_of
from walkup_server.game.model.outcomes import Done
from walkup_server.game.model.scene import Scene
from walkup_server.game.motion import knock_back
from walkup_server.game.progress import heat, lieutenants
from walkup_server.game.senses.noise import make_noise
from walkup_server.game.senses.player_vision import view_of
from walkup_server.game.triggers import allies
from walkup_server.game.triggers.subjects import subjects
from walkup_shared.geometry.grid import has

_Result: TypeAlias = list[Fact] | None
_Step: TypeAlias = Callable[[Scene, Reaction, Entity, Entity], _Result]
"""It gets the trigger's owner, and then the one that it is done to."""


def carry_out(scene: Scene, reaction: Reaction, owner: Entity, other: Entity | None) -> _Result:
    steps = [(name, step) for name, step in _STEPS.items() if getattr(reaction, name)]
    results = [
        step(scene, reaction, owner, one)
        for one in subjects(scene, reaction, owner, other)
        for name, step in steps
        if one.body.health or name in _ALSO_FOR_THE_FALLEN
    ]
    done = [facts for facts in results if facts is not None]
    # Whether anybody unseen was there to be reached must not show.
    is_told = done or reaction.to == "all_foes"
    return [fact for facts in done for fact in facts] if is_told else None


def _shoot(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    """Only a player has free shots, since an enemy's would come without having been shown."""
    if owner.seat is None or not one.mind or not has(view_of(scene, owner), one.at):
        return None
    shot = shooting.fire(scene, owner, one)
    return list(shot.facts) if isinstance(shot, Done) else None


def _benefit(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    benefit = reaction.benefit
    if not (benefit and would_help(one, benefit)):
        return None
    before = one.body.fatigue, dict(one.body.effects)
    facts = apply_benefit(scene, one, benefit)
    return facts if facts or before != (one.body.fatigue, one.body.effects) else None


def _damage(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    facts = deal_indirect_damage(scene, subject_of(owner), one, reaction.damage)
    return facts + startle(scene, owner, one)


def _push(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    return None if one is owner else knock_back(scene, one, owner.at) or None


def _interrupt(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    if not (mind := one.mind):
        return None
    was_busy = mind.marked or (mind.streak and mind.intent and mind.intent.count)
    was_aiming = mind.zeroing or one.body.aimed
    enemy_states.interrupt(one)
    return [Did(subject_of(one), Deed.INTERRUPTED)] if was_busy else [] if was_aiming else None


def _disarm(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    return (
        subduing.disarm(scene, one, one) if one.mind and subduing.can_disarm(scene, one) else None
    )


def _take_down(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    is_possible = one.mind and subduing.is_ordinary(scene, one)
    return melee.take_down(scene, owner, one) if is_possible else None


def _surrender(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    is_possible = one.mind and subduing.can_give_up(scene, one)
    return subduing.give_up(scene, one, owner) if is_possible else None


def _forget(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    is_possible = one.mind and one.mind.state is not CALM and subduing.is_ordinary(scene, one)
    return subduing.lose_track(one) if is_possible else None


def _retreat(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    is_here = one.mind and scene.floor.entities.get(one.id) is one
    return lieutenants.retreat(scene, one) if is_here else None


def _load(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    gun, held = shooting.gun_of(scene, one), one.gear.gun
    if not (gun and held) or held.count >= gun.magazine:
        return None
    held.count = min(gun.magazine, held.count + reaction.rounds)
    return []


def _find_ammo(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    gun, pools = shooting.gun_of(scene, one), one.gear.ammo
    if not gun or (have := pools.get(gun.ammo, 0)) >= scene.pack.rules.ammo[gun.ammo]:
        return None
    pools[gun.ammo] = min(scene.pack.rules.ammo[gun.ammo], have + reaction.ammo)
    return []


def _drain(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    most, body = scene.stat(one, "stamina"), one.body
    if body.fatigue >= most:
        return None
    body.fatigue = min(most, body.fatigue + reaction.drains)
    return []


def _give_time(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    """Once in any turn's length, and never more than has been spent."""
    body, energy, now = one.body, one.energy, (scene.floor.number, scene.floor.ticks)
    floor, ticks = body.given_time_at or (0, 0)
    if energy.ready or not energy.speed or (floor == now[0] and now[1] - ticks < TICKS_PER_TURN):
        return None
    body.given_time_at = now
    energy.stored = min(READY, energy.stored + READY * reaction.time // 100)
    return []


def _listen(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    """It is told even if nobody is near, since that too is news."""
    return listen(scene, one) if one.seat is not None else None


def _heat(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    return heat.shift(scene, reaction.heat) if scene.run.heat or reaction.heat > 0 else None


def _noise(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    return make_noise(scene, one.at, reaction.noise, Sound.CLATTER)


def _device(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    """One to a tile, so that a trigger cannot fill a floor with them."""
    is_taken = any(each.armed for each in scene.floor.entities.at(one.at))
    return None if is_taken else arm(scene, reaction.device, one.at, owner.seat)


def _ally(scene: Scene, reaction: Reaction, owner: Entity, one: Entity) -> _Result:
    return None if owner.seat is None else allies.enlist(scene, reaction.ally, one.at, owner.seat)


_STEPS: dict[str, _Step] = {
    "shoots": _shoot,
    "benefit": _benefit,
    "damage": _damage,
    "push": _push,
    "interrupts": _interrupt,
    "disarms": _disarm,
    "takes_down": _take_down,
    "surrenders": _surrender,
    "forgets": _forget,
    "retreats": _retreat,
    "rounds": _load,
    "ammo": _find_ammo,
    "drains": _drain,
    "time": _give_time,
    "listens": _listen,
    "heat": _heat,
    "noise": _noise,
    "device": _device,
    "ally": _ally,
}
"""By the field of a reaction that asks for each."""
_ALSO_FOR_THE_FALLEN = ("heat", "noise", "device", "ally")
