"""The marks on a player's plan of the floor, each placed only to within a square."""

from walkup_server.game.model.floor import PlanMark
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_shared.geometry.grid import Cell, Point, has, point

MARK_SIZE = 5


def roughly(scene: Scene, at: Cell) -> Point:
    """The middle of the square that holds a tile."""
    x, y = (one - one % MARK_SIZE + MARK_SIZE // 2 for one in point(at))
    return min(x, scene.floor.width - 1), min(y, scene.floor.height - 1)


def open_marks(scene: Scene, seat: Seat) -> list[PlanMark]:
    """Those whose own tile the player has yet to see."""
    if not scene.floor.marks:
        return []
    memory, hearsay = seat.memory, seat.memory.hearsay
    return [one for one in scene.floor.marks if not memory.tiles[one.at] or has(hearsay, one.at)]


def enemy_marks(scene: Scene, seat: Seat) -> list[PlanMark]:
    """For enemies who are out of view: all while a favour shows them, and a finale's boss."""
    shows_all = seat.ticks < seat.memory.enemies_shown_until
    shows_boss = scene.run.takeoff is not None
    return [
        PlanMark("enemy", f"kind.{one.kind}", one.at)
        for one in (scene.enemies() if shows_all or shows_boss else ())
        if one.id not in seat.knowledge.in_view and (shows_all or scene.is_boss(one))
    ]
