"""The tests that a generated layout must pass before anyone is put on it."""

from walkup_server.game.generation.draft import Draft
from walkup_shared.geometry.grid import grown, has, mask_of
from walkup_shared.geometry.routes import reachable, rings, route

FEWEST_ROOMS = 5


def is_sound(draft: Draft) -> bool:
    """Enough rooms, nothing out of reach, and no tile that every route to the exit must cross."""
    tied = mask_of(at for at, mark in draft.openings if mark.any in ("hostage", "vip"))
    passable = draft.where(draft.pack.tiles.passable) & ~tied
    if draft.room_count < FEWEST_ROOMS or reachable(draft.start, passable) != passable:
        return False
    if draft.handled & ~grown(passable):
        return False
    if draft.exit is None:
        return True
    way = [draft.start, *route(draft.start, 1 << draft.exit, passable)]
    return all(
        any(has(ring, after) for ring in rings(1 << before, passable & ~(1 << at)))
        for before, at, after in zip(way, way[1:], way[2:], strict=False)
    )
