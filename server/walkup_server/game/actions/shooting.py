"""Guns: firing, aiming and reloading."""

from msgspec.structs import replace

from walkup_server.content.schema.items import Gun
from walkup_server.content.schema.pack import Pack
from walkup_server.engine.energy import READY
from walkup_server.game.actions import stray_rounds
from walkup_server.game.actions.odds import odds
from walkup_server.game.creatures import zeroing
from walkup_server.game.creatures.damage import deal_damage, through_armour
from walkup_server.game.creatures.effects import add_affliction, is_pinned
from walkup_server.game.creatures.modifiers import change_to, modifiers_at_work
from walkup_server.game.model.entities import Entity, ItemInstance
from walkup_server.game.model.facts import (
    Aimed,
    Fact,
    Fired,
    Handled,
    Handling,
    Sound,
    Sprayed,
    subject_of,
)
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.progress.heat import count_shot
from walkup_server.game.senses.noise import make_noise
from walkup_server.game.senses.player_vision import view_of
from walkup_shared.geometry.grid import Cell, Mask, cells, grown, has, line


def gun_of(scene: Scene, entity: Entity) -> Gun | None:
    held = entity.gear.gun
    return gun_in(scene.pack, held) if held else None


def gun_in(pack: Pack, thing: ItemInstance) -> Gun | None:
    """The gun's figures, as its attachment makes them."""
    gun = pack.item[thing.kind].gun
    if not (gun and thing.fitted and (part := pack.item[thing.fitted].attachment)):
        return gun
    return replace(
        gun,
        best_range=gun.best_range + part.best_range,
        magazine=-(-gun.magazine * part.magazine // 100),
        noise=gun.noise * part.noise // 100,
        reload_time=gun.reload_time * part.reload_time // 100,
        ambush=max(gun.ambush, part.ambush),
        traits=tuple(dict.fromkeys(gun.traits + part.traits)),
    )


def fire(scene: Scene, shooter: Entity, target: Entity, *, pinning: bool = False) -> Outcome:
    """Shoot at a creature.

    Aimed or automatic fire pins down a target who is behind cover, hit or miss.
    """
    gun, held = gun_of(scene, shooter), shooter.gear.gun
    if not gun or not held:
        return Refusal.NO_GUN
    if not held.count:
        return Refusal.EMPTY
    shot, at = odds(scene, shooter, gun, target), target.at
    pinning |= "pins" in gun.traits or (shooter.body.aimed and shooter.seat is not None)
    damage = shot.damage
    facts = modifiers_at_work(scene, shooter, "shot", target)
    facts += modifiers_at_work(scene, target, "shot_at", shooter)
    zeroing.note_shot(scene, shooter, target)
    rolls = tuple(shooter.dice.percent(shot.chance) for _ in range(_spend(scene, shooter, gun)))
    if seat := scene.seat(shooter):
        seat.deeds.hits += sum(rolls)

    facts.append(
        Fired(subject_of(shooter), subject_of(target), held.kind, shot.chance, rolls, damage)
    )
    facts += stray_rounds.break_glass(scene, shooter, line(shooter.at, at))
    if any(rolls) and target.body.health:
        facts += deal_damage(scene, shooter, target, damage * sum(rolls), held.kind, shot.chance)
        facts += add_affliction(scene, target, scene.pack.item[held.kind].inflicts)
        facts += stray_rounds.follow_through(scene, shooter, gun, target, at)
    for _ in range(rolls.count(False)):
        facts += stray_rounds.stray(scene, shooter, gun, at, shot)
    if pinning and shot.behind:
        facts += add_affliction(scene, target, scene.pack.rules.pinned)
        if target.mind:
            target.mind.pinned_from = shooter.at
    for enemy in [target, *scene.actors_in(0 if all(rolls) else grown(1 << at))]:
        facts += stray_rounds.startle(scene, shooter, enemy)
    return _report(scene, shooter, gun, facts, shot.time)


def shoot(scene: Scene, shooter: Entity, at: Cell) -> Outcome:
    """Shoot at a tile, or at the enemy on it. What does not move cannot be missed."""
    gun, held = gun_of(scene, shooter), shooter.gear.gun
    if at == shooter.at or not has(view_of(scene, shooter), at):
        return Refusal.UNSEEN
    if (target := scene.occupant(at)) and target.mind:
        return fire(scene, shooter, target)
    if not gun or not held:
        return Refusal.NO_GUN
    if not held.count:
        return Refusal.EMPTY
    facts: list[Fact] = [Sprayed(subject_of(shooter), at)]
    facts += stray_rounds.break_glass(scene, shooter, line(shooter.at, at))
    for _ in range(_spend(scene, shooter, gun)):
        facts += stray_rounds.strike_tile(scene, shooter, gun, at)
    return _report(scene, shooter, gun, facts)


def rake(scene: Scene, shooter: Entity, gun: Gun, area: Mask) -> Done:
    """Fire on tiles that were marked a turn ago. Nobody who stayed on one is missed."""
    rounds, seen = _spend(scene, shooter, gun), scene.sight(shooter.at)
    facts: list[Fact] = [Sprayed(subject_of(shooter), at) for at in list(cells(area & seen))[:1]]
    for victim in scene.actors_in(area & seen & ~(1 << shooter.at)):
        facts += _hit_for_certain(scene, shooter, gun, victim, rounds)
    for at in cells(area & seen):
        for _ in range(rounds):
            facts += stray_rounds.strike_tile(scene, shooter, gun, at)
    return _report(scene, shooter, gun, facts)


def pick_off(scene: Scene, shooter: Entity, gun: Gun, victim: Entity) -> Done:
    """Shoot somebody who is on a marked tile, whatever their cover."""
    facts = stray_rounds.break_glass(scene, shooter, line(shooter.at, victim.at))
    facts += _hit_for_certain(scene, shooter, gun, victim, _spend(scene, shooter, gun))
    return _report(scene, shooter, gun, facts)


def _hit_for_certain(
    scene: Scene, shooter: Entity, gun: Gun, victim: Entity, rounds: int
) -> list[Fact]:
    weapon = shooter.gear.worn[shooter.gear.in_hand].kind
    damage = through_armour(scene, victim, gun.damage)
    fired = Fired(subject_of(shooter), subject_of(victim), weapon, 100, (True,) * rounds, damage)
    return [fired, *deal_damage(scene, shooter, victim, damage * rounds, weapon)]


def _spend(scene: Scene, shooter: Entity, gun: Gun) -> int:
    held = shooter.gear.worn[shooter.gear.in_hand]
    rounds = min(gun.burst, held.count)
    held.count -= rounds
    shooter.body.aimed, shooter.body.exposed = False, True
    if seat := scene.seat(shooter):
        seat.deeds.shots += rounds
    return rounds


def _report(scene: Scene, shooter: Entity, gun: Gun, facts: list[Fact], time: int = 100) -> Done:
    noise = make_noise(scene, shooter.at, gun.noise, Sound.GUNFIRE)
    return Done(
        max(1, READY * gun.time * time // 100**2),
        facts + noise + count_shot(scene, shooter, gun.noise),
    )


def aim(scene: Scene, shooter: Entity) -> Outcome:
    if not shooter.gear.gun:
        return Refusal.NO_GUN
    if shooter.body.aimed:
        return Refusal.AIMED
    if is_pinned(scene, shooter):
        return Refusal.PINNED
    shooter.body.aimed = True
    return Done(READY, [Aimed(subject_of(shooter))])


def reload(scene: Scene, shooter: Entity) -> Outcome:
    """Fill the gun in hand.

    Enemies count the rounds in their magazines, but never run out of spares.
    """
    gun, held, pools = gun_of(scene, shooter), shooter.gear.gun, shooter.gear.ammo
    if not gun or not held:
        return Refusal.NO_GUN
    rounds = min(gun.magazine - held.count, gun.loads or gun.magazine)
    if rounds <= 0:
        return Refusal.LOADED
    if not shooter.mind:
        rounds = min(rounds, pools.get(gun.ammo, 0))
        if not rounds:
            return Refusal.NO_AMMO
        pools[gun.ammo] -= rounds
    cost = max(1, READY * gun.reload_time * change_to(scene, shooter, "reload").time // 100**2)
    held.count += rounds
    shooter.body.aimed = False
    return Done(cost, [Handled(subject_of(shooter), Handling.RELOADED, held.kind)])


def swap(scene: Scene, entity: Entity) -> Outcome:
    gear = entity.gear
    for slot in scene.pack.rules.slots:
        thing = gear.worn.get(slot)
        if thing and slot != gear.in_hand and scene.pack.item[thing.kind].gun:
            gear.in_hand, entity.body.aimed = slot, False
            return Done(0, [Handled(subject_of(entity), Handling.DREW, thing.kind)])
    return Refusal.NO_OTHER_GUN
