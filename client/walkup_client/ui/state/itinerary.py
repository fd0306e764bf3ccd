"""Where the player is headed on this floor, and whether they have read the stairs' signs."""

from math import inf

from walkup_client.ui.state.marks import PEOPLE, subject_of
from walkup_client.ui.state.ways_on import WayOn, ways_on
from walkup_protocol.actions import Explore, Travel
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Mark
from walkup_shared.geometry.grid import Cell, grown, has, point, select, selector, steps_between
from walkup_shared.geometry.routes import route

_READING_SECONDS = 1


def journey_to(view: Mirror, place: Cell | Mark) -> Explore | Travel:
    """A switch is no place to travel to, so the journey to one ends beside it."""
    if isinstance(place, Mark):
        return Explore(hands_off=True, toward=place.at)
    tile = view.terrain(place)
    if "switches" in tile.traits and not tile.walkable:
        floor = select(view.tiles, selector(one.walkable for one in view.catalogue.terrain))
        beside = grown(1 << place) & floor
        way = [] if has(beside, view.here) else route(view.here, beside, view.passable())
        place = way[-1] if way else place
    return Travel(point(place))


class Itinerary:
    def __init__(self) -> None:
        self.mark: Mark | None = None
        """The one being headed for. It is kept until its subject has been reached."""
        self._tile: tuple[Cell, int] | None = None
        """Or else the known tile being headed for, and from how many steps it counts as reached."""
        self._stairs: dict[int, str] = {}
        self._signs_read_at: dict[int, float] = {}
        """Those two are by floor."""

    def aim_at(self, place: Cell | Mark, reach: int = 0) -> None:
        self.mark, self._tile = (place, None) if isinstance(place, Mark) else (None, (place, reach))

    def give_up(self) -> None:
        self.mark = self._tile = None

    def destination(self, view: Mirror) -> Cell | Mark | None:
        """The tile, the mark, or once that is seen its subject, if there is still a way to go."""
        if self._tile:
            tile, reach = self._tile
            return tile if steps_between(view.here, tile) > reach else None
        mark = self.mark
        if mark is None or mark in view.marks:
            return mark
        at = None if mark.sort in PEOPLE else subject_of(view, mark)
        if at is None:
            return None
        is_stood_on = view.terrain(at).walkable and mark.sort != "hostage"
        return at if steps_between(view.here, at) > (0 if is_stood_on else 1) else None

    def choose_way(self, view: Mirror, way: WayOn) -> None:
        self._stairs[view.place.floor] = way.stairs
        # Unless the log has told the sign, a list has shown it.
        self._signs_read_at.setdefault(view.place.floor, -inf)

    def has_chosen_a_way(self, view: Mirror) -> bool:
        return view.place.floor in self._stairs

    def chosen_way(self, view: Mirror) -> WayOn | None:
        """The one of two ways on that was chosen on this floor."""
        if not (stairs := self._stairs.get(view.place.floor)):
            return None
        ways = ways_on(view)
        return next((one for one in ways if one.stairs == stairs and len(ways) > 1), None)

    def show_signs(self, view: Mirror, now: float) -> None:
        self._signs_read_at.setdefault(view.place.floor, now + _READING_SECONDS)

    def could_read_signs(self, view: Mirror, now: float) -> bool:
        return now >= self._signs_read_at.get(view.place.floor, inf)
