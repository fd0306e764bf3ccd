"""The odds of a shot, and what a hit would do. Shots and their previews both come from here."""

from walkup_protocol.view import Odds
from walkup_server.content.schema.items import Gun
from walkup_server.game.creatures import zeroing
from walkup_server.game.creatures.cover import has_shield_up, is_flanked, shield_before
from walkup_server.game.creatures.damage import through_armour, under_ceiling
from walkup_server.game.creatures.dodging import dodge_at
from walkup_server.game.creatures.modifiers import change_to_shot
from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.player_vision import view_of
from walkup_shared.geometry.grid import Cell, Mask, distance, has, line, point

LEAST_CHANCE, MOST_CHANCE = 5, 95
_BEHIND_A_SHIELD = 20


def odds(
    scene: Scene,
    shooter: Entity,
    gun: Gun,
    target: Entity,
    *,
    delay: int = 0,
    seen: Mask | None = None,
) -> Odds:
    """The odds of a shot in `delay` ticks.

    Only the tiles that the player in the exchange can see take part, so odds give nothing away.
    """
    rules = scene.pack.rules
    if seen is None:
        seen = view_of(scene, shooter if shooter.seat is not None else target)
    cover, behind = _cover(scene, shooter, gun, target, seen)
    lost = gun.falloff * max(0, distance(shooter.at, target.at) - gun.best_range)
    base = gun.base + scene.stat(shooter, "aim")
    aim = rules.aim_bonus if shooter.body.aimed else 0
    change = change_to_shot(scene, shooter, target)
    dodge = dodge_at(target, scene.floor.ticks + delay)
    zeroed = rules.fight.zeroing * zeroing.pips(scene, shooter, target)
    chance = max(0, base - lost + aim + change.aim - dodge) * cover // 100 + zeroed

    # Only those who are fighting have cover to be flanked from, so this never adds to an ambush.
    flanking = rules.fight.flanking if is_flanked(scene, target, shooter.at, seen) else 0
    ambush = gun.ambush if target.mind and target.mind.state is not ALERT else 1
    damage = through_armour(scene, target, gun.damage * ambush + change.damage + flanking)
    return Odds(
        max(LEAST_CHANCE, min(MOST_CHANCE, chance)),
        base,
        lost,
        aim,
        cover,
        tuple(map(point, behind)),
        *change,
        dodge=dodge,
        zeroing=zeroed,
        flanking=flanking,
        damage=under_ceiling(scene, target, damage, gun.burst),
    )


def _cover(
    scene: Scene, shooter: Entity, gun: Gun, target: Entity, seen: Mask
) -> tuple[int, list[Cell]]:
    """The percentage that cover leaves of a chance, and the tiles that give it."""
    rules, aimed = scene.pack.rules, shooter.body.aimed
    ducking = target.body.crouched and not target.body.exposed and not aimed
    between = line(shooter.at, target.at)
    behind = [at for at in between[1:] if has(seen, at) and scene.tile(at).cover]
    cover = 100
    for at in behind:
        beside = rules.cover_crouched if ducking or scene.tile(at).barricade else rules.cover_beside
        cover = cover * (beside if at == between[-1] else rules.cover_on_line) // 100
    cover = max(cover, rules.cover_crouched)
    if has_shield_up(scene, target, shooter.at):
        cover = min(cover, rules.cover_beside if aimed else _BEHIND_A_SHIELD)
    elif target.mind and (bearer := shield_before(scene, target.at, shooter.at, seen)):
        cover, behind = min(cover, rules.cover_crouched), [*behind, bearer.at]
    return ((cover + 100) // 2 if "pierces" in gun.traits else cover), behind
