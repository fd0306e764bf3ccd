"""What a player remembers of enemies who stay in one place, once those are out of sight."""

from walkup_server.engine.layers import packed, unpacked
from walkup_server.game.model.entities import ALERT
from walkup_server.game.model.knowledge import Post
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.senses.enemy_awareness import cone_area
from walkup_server.game.senses.light import is_powered
from walkup_server.game.senses.player_vision import enemies_in_view
from walkup_shared.geometry.grid import Mask, has, select
from walkup_shared.geometry.sight import disc, sight


def remember_posts(scene: Scene, seat: Seat, seen: Mask) -> None:
    """Note who in view is standing still, and forget each post that is seen to be empty."""
    memory, in_view = seat.memory, seat.knowledge.in_view
    if not (memory.posts or in_view):
        return
    memory.posts = {
        number: post
        for number, post in memory.posts.items()
        if number not in in_view and not has(seen, post.at)
    }
    for enemy in enemies_in_view(scene, seat):
        covers, mind = cone_area(scene, enemy), enemy.enemy_mind
        if scene.has_trait(enemy, "rooted"):
            # It will be there for good, and may have turned any way.
            covers |= disc(enemy.at, scene.pack.rules.calm_cone.reach)
        elif mind.state is ALERT or (mind.route and has(seen, mind.route[0])):
            continue
        memory.posts[enemy.id] = Post(enemy.kind, enemy.at, packed(covers))


def guarded(scene: Scene, seat: Seat) -> Mask:
    """The tiles that remembered posts out of sight may be watching, and the doors among them.

    A post whose watch the player already stands in is left out, so that there is a way out of it.
    """
    memory, tiles, found = seat.memory, scene.pack.tiles, 0
    for number, post in memory.posts.items():
        is_off = "powered" in scene.pack.enemy[post.kind].traits and not is_powered(scene)
        if number in seat.knowledge.in_view or is_off:
            continue
        walls = select(memory.tiles, tiles.opaque) & select(memory.tiles, tiles.known)
        watch = unpacked(post.covers) & sight(walls, post.at)
        if not has(watch, scene.character(seat).at):
            found |= watch
    return found
