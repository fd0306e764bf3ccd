"""How enemies come to know of players: by cone and by ear, with no dice."""

from walkup_server.content.schema import Pack
from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.game.components import Awareness, Entity
from walkup_server.game.facts import Fact, Noticed, Stirred, figure
from walkup_server.game.scene import Scene
from walkup_shared.grid import Cell, Mask, bearing, grown, has, steps_between
from walkup_shared.sight import RADIUS, cone


def wedge(pack: Pack, enemy: Entity) -> Mask:
    """An enemy's cone, before walls are taken into account."""
    mind = enemy.thoughts
    roused = mind.state in (Awareness.ALERT, Awareness.SEARCHING)
    shape = pack.rules.alert_cone if roused else pack.rules.calm_cone
    return cone(enemy.at, mind.facing, shape.arc, shape.reach)


def sees(scene: Scene, enemy: Entity, player: Entity) -> bool:
    """Sight is symmetric, so the player's own field of view answers for the enemy's."""
    return (
        steps_between(enemy.at, player.at) <= RADIUS
        and has(wedge(scene.pack, enemy), player.at)
        and has(scene.sight(player.at), enemy.at)
    )


def nearest_seen(scene: Scene, enemy: Entity) -> Entity | None:
    seen = [player for player in scene.players() if sees(scene, enemy, player)]
    return min(seen, key=lambda player: steps_between(enemy.at, player.at), default=None)


def look_out(scene: Scene, enemy: Entity, *, own_turn: bool) -> list[Fact]:
    player = nearest_seen(scene, enemy)
    return alert(scene, enemy, player.at, own_turn=own_turn) if player else []


def alert(scene: Scene, enemy: Entity, to: Cell, *, own_turn: bool = False) -> list[Fact]:
    """Turn an enemy on a place. Noticing takes it long enough for the player to act once."""
    mind = enemy.thoughts
    mind.lead, mind.facing = to, bearing(enemy.at, to)
    if mind.state is Awareness.ALERT:
        return []
    mind.state, mind.route, mind.glance = Awareness.ALERT, [], None
    enemy.energy.delay(TICKS_PER_TURN if own_turn else 2 * TICKS_PER_TURN)
    shout = scene.pack.enemy[enemy.kind].shout
    return [Noticed(figure(enemy)), *make_noise(scene, enemy.at, shout, about=to)]


def earshot(scene: Scene, source: Cell, loudness: int) -> Mask:
    """Noise follows walkable paths, and a closed door holds it back for some steps."""
    tiles = scene.pack.tiles
    passable, closed = scene.tiles(tiles.passable), scene.tiles(tiles.closed)
    heard = front = 1 << source if loudness else 0
    muffled: dict[int, Mask] = {}
    for step in range(1, loudness):
        front = grown(front) & passable & ~heard
        heard |= front
        muffled[step + scene.pack.rules.door_muffling] = front & closed
        front = front & ~closed | muffled.pop(step, 0)
    return heard


def make_noise(scene: Scene, source: Cell, loudness: int, about: Cell | None = None) -> list[Fact]:
    """Send whoever hears it, and is not already fighting, to the place that it is about."""
    heard = earshot(scene, source, loudness)
    facts: list[Fact] = []
    for enemy in scene.enemies() if heard else ():
        mind = enemy.thoughts
        if mind.state is Awareness.ALERT or not has(heard, enemy.at):
            continue
        if mind.state is Awareness.CALM:
            mind.state = Awareness.SUSPICIOUS
            facts.append(Stirred(figure(enemy)))
        mind.lead, mind.route, mind.glance = source if about is None else about, [], None
    return facts
