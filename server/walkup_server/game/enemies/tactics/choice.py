"""Chooses an alert enemy's foe, and the first of its tactics that applies."""

from collections.abc import Callable
from typing import TypeAlias

from walkup_server.content.schema.creatures import Tactic
from walkup_server.engine.energy import READY
from walkup_server.game.actions import shooting
from walkup_server.game.enemies.routines import start_searching
from walkup_server.game.enemies.tactics import (
    attacks,
    marked_attacks,
    morale,
    positioning,
    signals,
    support,
)
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Shouted, subject_of
from walkup_server.game.model.outcomes import Done, Outcome
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.enemy_awareness import sees
from walkup_shared.geometry.grid import bearing, distance, mask_of

Strategy: TypeAlias = Callable[[Scene, Entity, Entity | None], Outcome | None]

_TACTICS: dict[Tactic, Strategy] = {
    "reload": attacks.reload,
    "take_aim": attacks.take_aim,
    "shoot": attacks.shoot,
    "suppress": attacks.suppress,
    "strike": attacks.strike,
    "flush_out": marked_attacks.flush_out,
    "sweep": marked_attacks.sweep,
    "wind_up": marked_attacks.wind_up,
    "chase": positioning.chase,
    "close_in": positioning.close_in,
    "keep_distance": positioning.keep_distance,
    "take_cover": positioning.take_cover,
    "flank": positioning.flank,
    "duck": positioning.duck,
    "lie_in_wait": positioning.lie_in_wait,
    "flee_when_hurt": morale.flee_when_hurt,
    "dose_when_hurt": morale.dose_when_hurt,
    "surrender": morale.surrender,
    "demolish": marked_attacks.demolish,
    "scorch": marked_attacks.scorch,
    "charge": marked_attacks.charge,
    "strafe": marked_attacks.strafe,
    "build": support.build,
    "patch_up": support.patch_up,
    "rally": support.rally,
    "lay_trap": support.lay_trap,
    "smoke_screen": support.smoke_screen,
    "summon": support.summon,
    "threaten": signals.threaten,
    "call_out": signals.call_out,
    "radio": signals.radio,
    "raise_alarm": signals.raise_alarm,
}
SHOUTED: tuple[Tactic, ...] = ("suppress", "take_cover", "flank", "duck", "lie_in_wait")
"""Called out as they begin. The big attacks and the signals make their own announcements."""


def take_alert_turn(scene: Scene, enemy: Entity) -> Done:
    mind, foe = enemy.enemy_mind, _choose_foe(scene, enemy)
    if mind.marked and scene.would_surprise(mask_of(mind.marked)):
        return Done(READY // 2)
    mind.stale += 1
    # A marked attack is carried out, whatever else has come up.
    tactics = scene.pack.enemy[enemy.kind].tactics
    for name in [one for one in tactics if one == mind.tactic] if mind.marked else tactics:
        if isinstance(outcome := _TACTICS[name](scene, enemy, foe), Done):
            begins = name in SHOUTED and name != mind.tactic
            shout = [Shouted(subject_of(enemy), name)] if begins else []
            mind.tactic = name
            if foe and name != "flee_when_hurt":
                mind.facing = bearing(enemy.at, foe.at)
            return Done(outcome.cost, [*shout, *outcome.facts])
    mind.tactic, mind.marked = "", []
    if not foe:
        start_searching(scene, enemy)
    return Done(READY)


def _choose_foe(scene: Scene, enemy: Entity) -> Entity | None:
    """Of those in its cone: whoever it is likeliest to hit, then the nearest, then the weakest."""
    gun = shooting.gun_of(scene, enemy)
    seen = [player for player in scene.players() if sees(scene, enemy, player)]

    def appeal(player: Entity) -> tuple[int, int, int]:
        chance = shooting.odds(scene, enemy, gun, player).chance if gun else 0
        return chance, -distance(enemy.at, player.at), -player.body.health

    return max(seen, key=appeal) if len(seen) > 1 else next(iter(seen), None)
