"""What a player can see, and what they can work out about what enemies see."""

from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.engine.layers import unpacked
from walkup_server.game.model.entities import ALERT, Entity
from walkup_server.game.model.floor import SMOKE
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.senses.enemy_awareness import cone_area, sees
from walkup_server.game.senses.light import dark_sight, darkness, is_blind
from walkup_shared.geometry.grid import Cell, Mask, grown, select
from walkup_shared.geometry.sight import sight


def view_of(scene: Scene, player: Entity) -> Mask:
    """What is lit or near. So is any enemy who sees the player, or has just fired."""
    clear = scene.sight(player.at)
    hidden = clear & _murk(scene, player)
    for enemy in scene.enemies() if hidden else ():
        if hidden >> enemy.at & 1 and _shows(scene, enemy, player):
            hidden ^= 1 << enemy.at
    return clear & ~hidden


def _murk(scene: Scene, player: Entity) -> Mask:
    """The tiles that a player cannot make out, even with a clear line."""
    if is_blind(scene, player):
        return ~grown(1 << player.at)
    dark = darkness(scene)
    return dark and dark & ~dark_sight(scene, player)


def _shows(scene: Scene, enemy: Entity, player: Entity) -> bool:
    return enemy.body.exposed or bool(enemy.enemy_mind.marked) or sees(scene, enemy, player)


def known_cone(scene: Scene, seat: Seat, enemy: Entity) -> Mask:
    """An enemy's cone as the player can work it out: unseen tiles might be open, and lit."""
    covered = cone_area(scene, enemy) & known_line(scene, seat, enemy.at)
    dark = unpacked(seat.memory.dark)
    return covered & ~(1 << enemy.at) & ~(dark and dark & ~dark_sight(scene, enemy))


def known_line(scene: Scene, seat: Seat, origin: Cell) -> Mask:
    """The known tiles that there may be a clear line to, from a place."""
    tiles, memory = scene.pack.tiles, seat.memory
    known = select(memory.tiles, tiles.known)
    walls = select(memory.tiles, tiles.opaque) & known
    smoke = scene.layer(SMOKE)
    smoke = smoke and smoke & view_of(scene, scene.character(seat))
    return sight(walls | smoke, origin) & known & ~walls


def enemies_in_view(scene: Scene, seat: Seat) -> list[Entity]:
    return [enemy for enemy in scene.enemies() if enemy.id in seat.knowledge.in_view]


def is_hunted(scene: Scene, seat: Seat) -> bool:
    attacked = (
        seat.knowledge.attacked is not None
        and seat.ticks - seat.knowledge.attacked <= TICKS_PER_TURN
    )
    return attacked or any(one.enemy_mind.state is ALERT for one in enemies_in_view(scene, seat))
