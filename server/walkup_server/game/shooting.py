"""Guns: the odds of a shot, firing, aiming and reloading."""

from walkup_protocol.catalogue import Gun
from walkup_protocol.view import Odds
from walkup_server.engine.energy import READY
from walkup_server.game.awareness import alert, make_noise
from walkup_server.game.components import Entity
from walkup_server.game.facts import (
    Aimed,
    Done,
    Fact,
    Fired,
    Handled,
    Handling,
    Outcome,
    Refusal,
    figure,
)
from walkup_server.game.harm import wound
from walkup_server.game.scene import Scene
from walkup_server.game.terrain import reshape
from walkup_shared.grid import Cell, distance, has, line, point

LEAST_CHANCE, MOST_CHANCE = 5, 95


def gun_of(scene: Scene, entity: Entity) -> Gun | None:
    held = entity.gear.gun
    return scene.pack.item[held.kind].gun if held else None


def line_of_fire(scene: Scene, shooter: Entity, target: Entity) -> list[Cell]:
    """Only tiles that the player in the exchange can see take part, so odds give nothing away."""
    seen = scene.sight(shooter.at if shooter.seat is not None else target.at)
    return [at for at in line(shooter.at, target.at) if has(seen, at)]


def odds(scene: Scene, shooter: Entity, gun: Gun, target: Entity) -> Odds:
    rules, aimed = scene.pack.rules, shooter.body.aimed
    ducking = target.body.crouched and not target.body.exposed and not aimed
    whole = line(shooter.at, target.at)
    behind = [
        at for at in line_of_fire(scene, shooter, target) if scene.tile(at).cover and at != whole[0]
    ]
    cover = 100
    for at in behind:
        beside = rules.cover_crouched if ducking else rules.cover_beside
        cover = cover * (beside if at == whole[-1] else rules.cover_on_line) // 100
    cover = max(cover, rules.cover_crouched)
    lost = gun.falloff * max(0, distance(shooter.at, target.at) - gun.best_range)
    base, bonus = gun.base + scene.stat(shooter, "aim"), rules.aim_bonus if aimed else 0
    chance = max(LEAST_CHANCE, min(MOST_CHANCE, (base - lost + bonus) * cover // 100))
    return Odds(chance, base, lost, bonus, cover, tuple(point(at) for at in behind))


def fire(scene: Scene, shooter: Entity, target: Entity) -> Outcome:
    gun, held = gun_of(scene, shooter), shooter.gear.gun
    if not gun or not held:
        return Refusal.NO_GUN
    if not held.count:
        return Refusal.EMPTY
    chance = odds(scene, shooter, gun, target).chance
    damage = max(1, gun.damage - scene.stat(target, "armour"))
    rolls = tuple(shooter.dice.percent(chance) for _ in range(min(gun.burst, held.count)))
    held.count -= len(rolls)
    shooter.body.aimed, shooter.body.exposed = False, True
    if seat := scene.seat(shooter):
        seat.deeds.shots += len(rolls)
        seat.deeds.hits += sum(rolls)

    facts: list[Fact] = [Fired(figure(shooter), figure(target), held.kind, chance, rolls, damage)]
    for at in line_of_fire(scene, shooter, target):
        if pieces := scene.tile(at).breaks_to:
            facts.append(reshape(scene, shooter, at, pieces, broke=True))
    if any(rolls):
        facts += wound(scene, shooter, target, damage * sum(rolls), held.kind, chance)
    if target.mind and target.body.health:
        facts += alert(scene, target, shooter.at)
    return Done(READY, facts + make_noise(scene, shooter.at, gun.noise))


def aim(scene: Scene, shooter: Entity) -> Outcome:
    if not shooter.gear.gun:
        return Refusal.NO_GUN
    if shooter.body.aimed:
        return Refusal.AIMED
    shooter.body.aimed = True
    return Done(READY, [Aimed(figure(shooter))])


def reload(scene: Scene, shooter: Entity) -> Outcome:
    """Enemies count the rounds in their magazines, but never run out of spares."""
    gun, held, pools = gun_of(scene, shooter), shooter.gear.gun, shooter.gear.ammo
    if not gun or not held:
        return Refusal.NO_GUN
    rounds = gun.magazine - held.count
    if not rounds:
        return Refusal.LOADED
    if not shooter.mind:
        rounds = min(rounds, pools.get(gun.ammo, 0))
        if not rounds:
            return Refusal.NO_AMMO
        pools[gun.ammo] -= rounds
    held.count += rounds
    shooter.body.aimed = False
    return Done(READY, [Handled(figure(shooter), Handling.RELOADED, held.kind)])


def swap(scene: Scene, entity: Entity) -> Outcome:
    gear = entity.gear
    for slot in scene.pack.rules.slots:
        thing = gear.worn.get(slot)
        if thing and slot != gear.in_hand and scene.pack.item[thing.kind].gun:
            gear.in_hand, entity.body.aimed = slot, False
            return Done(0, [Handled(figure(entity), Handling.DREW, thing.kind)])
    return Refusal.NO_OTHER_GUN
