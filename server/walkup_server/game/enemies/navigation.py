"""How an enemy finds its way."""

from walkup_server.engine.energy import READY
from walkup_server.game.actions.movement import step
from walkup_server.game.building.hazards import hazards
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.outcomes import Done
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.light import is_blind
from walkup_shared.geometry.grid import Cell, Mask, bearing, has, mask_of
from walkup_shared.geometry.routes import route


def ground(scene: Scene, enemy: Entity) -> Mask:
    """Where an enemy could go, if nobody were in the way."""
    if scene.has_trait(enemy, "rooted"):
        return 0
    tiles = scene.pack.tiles
    table = tiles.walkable if scene.has_trait(enemy, "no_hands") else tiles.passable
    return scene.tiles(table) & ~perils(scene, enemy)


def perils(scene: Scene, enemy: Entity) -> Mask:
    """The hazards that it can see, and the traps of its own side."""
    perils = hazards(scene, for_enemies=True)
    if perils := perils and perils & ~mask_of(enemy.enemy_mind.marked):
        perils &= scene.sight(enemy.at)
    for one in scene.floor.entities.devices:
        if one.armed and one.armed.seat is None:
            perils |= 1 << one.at
    return perils


def escape(scene: Scene, enemy: Entity) -> list[Cell]:
    """The way out of a fire or away from a grenade, if it is in need of one."""
    if not has(hazards(scene, for_enemies=True), enemy.at):
        return []
    if enemy.enemy_mind.marked or is_blind(scene, enemy) or scene.has_trait(enemy, "rooted"):
        return []
    floor = scene.tiles(scene.pack.tiles.walkable) & ~_others(scene)
    return route(enemy.at, floor & ~perils(scene, enemy), floor)


def evade(scene: Scene, enemy: Entity) -> Done | None:
    """Before anything else, an enemy gets out of harm's way."""
    if not (way := escape(scene, enemy)):
        return None
    mind = enemy.enemy_mind
    mind.route, mind.intent, mind.streak = [], None, 0
    return walk(scene, enemy, way[0], daring=True)


def _others(scene: Scene) -> Mask:
    entities = scene.floor.entities
    return mask_of([one.at for one in entities.enemies + entities.captives])


def clear_ground(scene: Scene, enemy: Entity) -> Mask:
    """Where an enemy could go, round its own side.

    Players are not counted as obstacles: an enemy must not steer round one it has not seen.
    """
    return ground(scene, enemy) & ~_others(scene)


def way_to(scene: Scene, enemy: Entity, goal: Cell) -> list[Cell]:
    """A route round the others, or else one that queues behind them."""
    if goal == enemy.at or scene.has_trait(enemy, "rooted"):
        return []
    open_ = ground(scene, enemy)
    return route(enemy.at, 1 << goal, open_ & ~_others(scene)) or route(enemy.at, 1 << goal, open_)


def walk(
    scene: Scene, enemy: Entity, to: Cell, cost: int = READY, *, daring: bool = False
) -> Done | None:
    if not daring and has(perils(scene, enemy), to):
        return None
    facing = bearing(enemy.at, to)
    outcome = step(scene, enemy, to, cost)
    if not isinstance(outcome, Done):
        return None
    enemy.enemy_mind.facing, enemy.body.crouched = facing, False
    return outcome
