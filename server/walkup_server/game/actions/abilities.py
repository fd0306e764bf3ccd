"""What perks let a player do, for stamina."""

from collections.abc import Callable
from itertools import takewhile
from typing import TypeAlias

from walkup_server.content.schema.creatures import Power
from walkup_server.engine.energy import READY
from walkup_server.game.actions import shooting, subduing
from walkup_server.game.building.destruction import smash
from walkup_server.game.creatures.effects import add_affliction
from walkup_server.game.creatures.pickups import step_on
from walkup_server.game.creatures.stamina import can_exert, exert
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import (
    Deed,
    Did,
    Fact,
    Sound,
    Sounded,
    subject_at,
    subject_of,
)
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.motion import Manner, knock_back, move_creature
from walkup_server.game.senses.enemy_awareness import alert, idle_enemies
from walkup_server.game.senses.noise import disturb
from walkup_server.game.senses.player_vision import view_of
from walkup_shared.geometry.grid import STEPS, Cell, Mask, Point, bearing, distance, has

_SLIDE, _EARSHOT, _FOOLED = 3, 12, 4
_Power: TypeAlias = Callable[[Scene, Entity, Cell], Outcome]


def use(scene: Scene, player: Entity, name: str, place: Point | None) -> Outcome:
    perk = scene.pack.perk[name] if name in player.body.perks else None
    if not (perk and perk.ability):
        return Refusal.NO_PERK
    aims, power = POWERS[perk.ability]
    at = scene.cell_at(*place) if aims and place else None if aims else player.at
    if at is None or (aims and at == player.at):
        return Refusal.UNSEEN
    if not can_exert(scene, player, perk.stamina):
        return Refusal.TIRED
    used = Did(subject_of(player), Deed.USED_ABILITY, f"perk.{name}")
    if isinstance(done := power(scene, player, at), Refusal):
        return done
    return Done(done.cost, [used, *done.facts, *exert(scene, player, perk.stamina)])


def _slide(scene: Scene, player: Entity, at: Cell) -> Outcome:
    """Up to three tiles in a turn, in silence."""
    step, seen = STEPS[bearing(player.at, at)], view_of(scene, player)
    path = takewhile(
        lambda to: _is_free(scene, seen, to), (player.at + step * n for n in range(1, _SLIDE + 1))
    )
    return _tumble(scene, player, list(path), READY)


def _dive(scene: Scene, player: Entity, at: Cell) -> Outcome:
    """Two tiles in half a turn, over cover or a drop, or through glass."""
    step, seen = STEPS[bearing(player.at, at)], view_of(scene, player)
    over, to = player.at + step, player.at + 2 * step
    tile, shatters = scene.tile(over), scene.material(over).shatters
    if not (tile.walkable or tile.cover or tile.drop or shatters) or not _is_free(scene, seen, to):
        return Refusal.BLOCKED
    glass = smash(scene, subject_of(player), over) if shatters else []
    done = _tumble(scene, player, [to], READY // 2)
    return Done(done.cost, [*glass, *done.facts]) if isinstance(done, Done) else done


def _tumble(scene: Scene, player: Entity, path: list[Cell], cost: int) -> Outcome:
    if not path:
        return Refusal.BLOCKED
    facts: list[Fact] = []
    for to in path:
        if player.body.health and player.energy.speed:
            facts += move_creature(scene, player, to, Manner.TUMBLE)
    return Done(cost, facts)


def _is_free(scene: Scene, seen: Mask, at: Cell) -> bool:
    return has(seen, at) and scene.tile(at).walkable and not scene.occupant(at)


def _double_tap(scene: Scene, player: Entity, at: Cell) -> Outcome:
    if not isinstance(first := shooting.shoot(scene, player, at), Done):
        return first
    target = scene.occupant(at)
    second = shooting.shoot(scene, player, at) if target and player.body.health else None
    return Done(first.cost, [*first.facts, *(second.facts if isinstance(second, Done) else ())])


def _shove(scene: Scene, player: Entity, at: Cell) -> Outcome:
    if not (enemy := _neighbour(scene, player, at)):
        return Refusal.NO_TARGET
    facts = alert(scene, enemy, player.at)
    for _ in range(2):
        facts += knock_back(scene, enemy, player.at) if enemy.body.health else []
    return Done(READY, facts + add_affliction(scene, enemy, scene.pack.rules.stunned))


def _snatch(scene: Scene, player: Entity, at: Cell) -> Outcome:
    enemy = _neighbour(scene, player, at)
    if not (enemy and subduing.can_disarm(scene, enemy)):
        return Refusal.NO_TARGET
    facts = subduing.disarm(scene, enemy, player) + step_on(scene, player)
    return Done(READY, facts + alert(scene, enemy, player.at))


def _neighbour(scene: Scene, player: Entity, at: Cell) -> Entity | None:
    other = scene.occupant(player.at + STEPS[bearing(player.at, at)])
    return other if other and other.mind else None


def _listen(scene: Scene, player: Entity, at: Cell) -> Outcome:
    return Done(READY, listen(scene, player))


def listen(scene: Scene, player: Entity) -> list[Fact]:
    near = [one for one in scene.enemies() if distance(one.at, player.at) <= _EARSHOT]
    return [Sounded(subject_at(one.at), Sound.STEPS, 1 << player.at) for one in near]


def _radio_bluff(scene: Scene, player: Entity, at: Cell) -> Outcome:
    """The nearest who are not fighting go there, and so does the next squad."""
    scene.floor.reported = at
    return Done(
        READY,
        [fact for one in idle_enemies(scene, player.at)[:_FOOLED] for fact in disturb(one, at)],
    )


def _snap_aim(scene: Scene, player: Entity, at: Cell) -> Outcome:
    done = shooting.aim(scene, player)
    return Done(0, done.facts) if isinstance(done, Done) else done


POWERS: dict[Power, tuple[str, _Power]] = {
    "slide": ("direction", _slide),
    "dive": ("direction", _dive),
    "shove": ("direction", _shove),
    "snatch": ("direction", _snatch),
    "double_tap": ("enemy", _double_tap),
    "radio_bluff": ("tile", _radio_bluff),
    "listen": ("", _listen),
    "snap_aim": ("", _snap_aim),
}
"""What each is aimed at, and what it does."""
