"""Waiting as a standing order: when it may go on, and what ends it.

Like every order, it goes only by what the player can see or remember.
"""

from enum import StrEnum

from msgspec import Struct

from walkup_protocol.actions import Wait
from walkup_server.engine.energy import READY
from walkup_server.game.building.hazards import hazards, marked
from walkup_server.game.model.floor import FIRE
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.players.readiness import SPARE_TURNS
from walkup_server.game.players.standing_orders import coming_cone
from walkup_server.game.progress.hostage_countdown import countdown
from walkup_server.game.senses.player_vision import enemies_in_view, is_hunted, view_of
from walkup_shared.geometry.grid import grown, has, steps_between

LONGEST = SPARE_TURNS
"""No more than a teammate can save up, so that one wait costs nobody else a turn."""


class WaitEnd(StrEnum):
    HAZARD = "hazard"
    STIRRED = "stirred"
    CHANGED = "changed"
    RESTED = "rested"
    WAITED = "waited"


class Outlook(Struct, frozen=True):
    """What somebody who waits keeps an eye on."""

    enemies: dict[int, tuple[str, bool, bool]]
    """For each in view: its state, and whether it is within reach or about to look this way."""
    is_threatened: bool
    surroundings: tuple[object, ...]
    is_tired: bool


def outlook(scene: Scene, seat: Seat) -> Outlook:
    me = scene.character(seat)
    seen = view_of(scene, me)
    return Outlook(
        {
            enemy.id: (
                enemy.enemy_mind.state.value,
                steps_between(me.at, enemy.at) == 1,
                has(coming_cone(scene, seat, enemy), me.at),
            )
            for enemy in enemies_in_view(scene, seat)
        },
        bool(scene.layer(FIRE) & seen & grown(1 << me.at)) or has(hazards(scene), me.at),
        (
            bool(scene.layer(FIRE) & seen | seat.memory.burning(seat.ticks)),
            marked(scene) & seen,
            tuple(me.body.effects),
            scene.floor.task is None,
        ),
        bool(me.body.fatigue),
    )


def pass_turn(scene: Scene, seat: Seat) -> Outcome:
    """One turn of a wait, unless letting it go by would be a decision."""
    if is_hunted(scene, seat):
        return Refusal.HUNTED
    if has(hazards(scene), scene.character(seat).at) or countdown(scene):
        return Refusal.HAZARD
    return Done(READY)


def why_it_ends(order: Wait, before: Outlook, now: Outlook) -> WaitEnd | None:
    """`order.up_to` still counts the turn that has just been waited."""
    if now.is_threatened and not before.is_threatened:
        return WaitEnd.HAZARD
    if now.enemies != before.enemies:
        return WaitEnd.STIRRED
    if now.surroundings != before.surroundings:
        return WaitEnd.CHANGED
    if before.is_tired and not now.is_tired:
        return WaitEnd.RESTED
    return WaitEnd.WAITED if order.up_to <= 1 else None
