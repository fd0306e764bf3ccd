"""Chooses an alert enemy's foe, and the first of its tactics that applies."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from msgspec.structs import replace

from walkup_server.content.schema.creatures import Tactic
from walkup_server.game.actions.odds import odds
from walkup_server.game.actions.shooting import gun_of
from walkup_server.game.enemies.tactics import (
    attacks,
    covering_fire,
    marked_attacks,
    morale,
    positioning,
    signals,
    squad_roles,
    support,
    throws,
)
from walkup_server.game.enemies.tactics.plans import Plan
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.enemy_awareness import sees
from walkup_shared.geometry.grid import distance

Strategy: TypeAlias = Callable[[Scene, Entity, Entity | None], Plan | None]

_TACTICS: dict[Tactic, Strategy] = {
    "reload": attacks.reload,
    "take_aim": attacks.take_aim,
    "shoot": attacks.shoot,
    "suppress": attacks.suppress,
    "strike": attacks.strike,
    "flush_out": throws.flush_out,
    "demolish": throws.demolish,
    "smoke_screen": throws.smoke_screen,
    "sweep": marked_attacks.sweep,
    "wind_up": marked_attacks.wind_up,
    "scorch": marked_attacks.scorch,
    "charge": marked_attacks.charge,
    "strafe": marked_attacks.strafe,
    "watch_lane": covering_fire.watch_lane,
    "volley": covering_fire.volley,
    "chase": positioning.chase,
    "close_in": positioning.close_in,
    "keep_distance": positioning.keep_distance,
    "take_cover": positioning.take_cover,
    "flank": positioning.flank,
    "duck": positioning.duck,
    "lie_in_wait": positioning.lie_in_wait,
    "hit_and_run": positioning.hit_and_run,
    "follow_shield": positioning.follow_shield,
    "follow_plan": squad_roles.follow_plan,
    "flee_when_hurt": morale.flee_when_hurt,
    "dose_when_hurt": morale.dose_when_hurt,
    "surrender": morale.surrender,
    "build": support.build,
    "patch_up": support.patch_up,
    "revive": support.revive,
    "rally": support.rally,
    "lay_trap": support.lay_trap,
    "summon": signals.summon,
    "threaten": signals.threaten,
    "call_out": signals.call_out,
    "fetch_help": signals.fetch_help,
    "radio": signals.radio,
    "raise_alarm": signals.raise_alarm,
}
_INSTANT: tuple[Tactic, ...] = ("call_out", "surrender")
"""They take no time and hurt nobody, so they come before whatever has been shown."""


def instant_plan(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    names = [one for one in scene.pack.enemy[enemy.kind].tactics if one in _INSTANT]
    return next(_plans(scene, enemy, foe, names), None)


def plans(scene: Scene, enemy: Entity, foe: Entity | None) -> Iterator[Plan]:
    """What its tactics propose, best first. A marked attack is carried out, whatever comes up."""
    mind, names = enemy.enemy_mind, scene.pack.enemy[enemy.kind].tactics
    if mind.marked:
        return _plans(scene, enemy, foe, [one for one in names if one == mind.tactic])
    return _plans(scene, enemy, foe, [one for one in names if one not in _INSTANT])


def choose_foe(scene: Scene, enemy: Entity) -> Entity | None:
    """Of those in its cone: whom it has shown, or else the likeliest hit, nearest and weakest."""
    gun, intent = gun_of(scene, enemy), enemy.enemy_mind.intent
    seen = [player for player in scene.players() if sees(scene, enemy, player)]

    def appeal(player: Entity) -> tuple[bool, int, int, int]:
        chance = odds(scene, enemy, gun, player).chance if gun else 0
        is_shown = intent is not None and intent.target == player.id
        return is_shown, chance, -distance(enemy.at, player.at), -player.body.health

    return max(seen, key=appeal) if len(seen) > 1 else next(iter(seen), None)


def _plans(
    scene: Scene, enemy: Entity, foe: Entity | None, names: Iterable[Tactic]
) -> Iterator[Plan]:
    for name in names:
        if plan := _TACTICS[name](scene, enemy, foe):
            yield plan if plan.tactic else replace(plan, tactic=name)
