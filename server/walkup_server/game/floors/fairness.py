"""The tests that a generated layout must pass before anyone is put on it."""

from walkup_server.game.floors.draft import Draft
from walkup_shared.grid import has
from walkup_shared.paths import reachable, route

FEWEST_ROOMS = 5


def is_sound(draft: Draft) -> bool:
    """Enough rooms, no sealed tile, and no one tile that every route to the exit must cross."""
    passable = draft.where(draft.pack.tiles.passable)
    if draft.room_count < FEWEST_ROOMS or reachable(draft.start, passable) != passable:
        return False
    if draft.exit is None:
        return True
    return all(
        has(reachable(draft.start, passable & ~(1 << at)), draft.exit)
        for at in route(draft.start, 1 << draft.exit, passable)[:-1]
    )
