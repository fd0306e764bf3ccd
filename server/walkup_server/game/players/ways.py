"""The ground that a standing order may use, and the step that it takes across it."""

from msgspec import Struct

from walkup_server.game.model.outcomes import Refusal
from walkup_shared.geometry.grid import Cell, Direction, Mask, bearing
from walkup_shared.geometry.routes import route


class Ways(Struct, frozen=True, gc=False):
    at: Cell
    passable: Mask
    perils: Mask
    watched: Mask
    """By enemies in view."""
    guarded: Mask
    """By those who are remembered."""

    def toward(
        self, goals: Mask, *, otherwise: Refusal, detour: int | None = None
    ) -> Direction | Refusal:
        """The first step to the nearest goal, or what bars the way.

        `otherwise` is the answer when there would be no way even if nothing barred it. A way that
        is more than `detour` steps longer for keeping out of sight counts as none.
        """
        seen, safe = self.watched | self.guarded, ~self.perils
        if way := route(self.at, goals & safe & ~seen, self.passable & safe & ~seen):
            is_limited = seen and detour is not None
            direct = route(self.at, goals & safe, self.passable & safe) if is_limited else way
            return (
                bearing(self.at, way[0])
                if len(way) <= len(direct) + (detour or 0)
                else Refusal.WATCHED
            )
        if seen and route(self.at, goals & safe, self.passable & safe):
            return Refusal.WATCHED
        return Refusal.HAZARD if self.perils and route(self.at, goals, self.passable) else otherwise
