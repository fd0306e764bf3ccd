"""Who is behind cover from whom, and who has been flanked."""

from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.senses.enemy_awareness import cone_area, sees
from walkup_server.game.senses.player_vision import enemies_in_view
from walkup_shared.geometry.grid import (
    Cell,
    Mask,
    distance,
    grown,
    has,
    line,
    mask_of,
    steps_between,
)
from walkup_shared.geometry.sight import RADIUS, cone

_SHIELD_REACH = 2


def shelter(scene: Scene, at: Cell, shooter: Cell) -> Cell | None:
    """The cover beside a tile that a shot at it would cross. One beside the shooter is none."""
    between = line(shooter, at)
    return between[-1] if len(between) > 1 and scene.tile(between[-1]).cover else None


def is_sheltered(scene: Scene, at: Cell, shooter: Cell) -> bool:
    return shelter(scene, at, shooter) is not None


def settle_in(scene: Scene, seat: Seat) -> None:
    """Note the cover between a player and each enemy whom they face. It counts until they move.

    This happens only between a player's moves, so that no flank comes without having shown.
    """
    player = scene.character(seat)
    for enemy in enemies_in_view(scene, seat):
        if enemy.enemy_mind.state is ALERT and sees(scene, enemy, player):
            enemy.body.cover = shelter(scene, enemy.at, player.at) or enemy.body.cover
            if enemy.gear.gun:
                player.body.cover = shelter(scene, player.at, enemy.at) or player.body.cover


def is_flanked(scene: Scene, target: Entity, shooter: Cell, seen: Mask = -1) -> bool:
    """Whether somebody is behind cover that does not face a shot. Only `seen` tiles take part."""
    own = target.body.cover
    if own is None or not (has(seen, own) and scene.tile(own).cover):
        return False
    facing = shelter(scene, target.at, shooter)
    return facing is None or not has(seen, facing)


def has_shield_up(scene: Scene, bearer: Entity, shooter: Cell) -> bool:
    """Whether a shield faces a shot. It is down while its owner has just fired or cannot see."""
    if not (bearer.mind and scene.has_trait(bearer, "shielded")) or bearer.body.exposed:
        return False
    return bool(cone_area(scene, bearer)) and has(
        cone(bearer.at, bearer.mind.facing, 90, RADIUS), shooter
    )


def shield_before(scene: Scene, at: Cell, shooter: Cell, seen: Mask = -1) -> Entity | None:
    """An enemy whose shield covers a tile too: he is close before it, on the line or beside it."""
    for one in scene.enemies():
        if (
            0 < steps_between(one.at, at) <= _SHIELD_REACH
            and has_shield_up(scene, one, shooter)
            and distance(one.at, shooter) < distance(at, shooter)
            and has(seen & grown(mask_of(line(shooter, at))), one.at)
        ):
            return one
    return None
