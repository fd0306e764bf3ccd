"""Where guards were standing when last seen, and what to say when one may be watching the way."""

from collections.abc import Mapping

from walkup_protocol.events import Stepped
from walkup_protocol.messages import Frame
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import Point, bearing, cell, has, steps_between
from walkup_shared.language.templates import Words


class Posts:
    """The tower does not send the posts that travel keeps clear of, so these are a close guess."""

    def __init__(self) -> None:
        self._floors: dict[int, dict[int, Entity]] = {}
        self._walking: set[int] = set()

    def follow(self, view: Mirror, frame: Frame, before: Mapping[int, Entity]) -> None:
        """Notes who has gone out of view standing still, and forgets each post that is in sight."""
        stepped = {one.id for one in frame.events if isinstance(one, Stepped)}
        self._walking |= stepped
        posts = self._floors.setdefault(view.place.floor, {})
        for gone in () if frame.place else filter(None, map(before.get, frame.gone)):
            if (
                view.kind(gone).role == "enemy"
                and self._stays(view, gone)
                and gone.id not in stepped
            ):
                posts[gone.id] = gone
        for post in list(posts.values()):
            if post.id in view.entities or has(view.sight, cell(*post.at)):
                del posts[post.id]
        self._walking &= {one.id for one in view.having_role("enemy") if one.next}

    def _stays(self, view: Mirror, enemy: Entity) -> bool:
        is_rooted = "rooted" in view.kind(enemy).traits
        return is_rooted or not (enemy.state == "alert" or enemy.id in self._walking)

    def kinds(self, view: Mirror) -> dict[Point, str]:
        """Those on this floor, by tile."""
        return {one.at: one.kind for one in self._floors.get(view.place.floor, {}).values()}

    def warning(self, say: Words, view: Mirror) -> str:
        """Why the way counts as watched, with nobody in view. It names the nearest post."""
        if not (kinds := self.kinds(view)):
            return say("posts.unknown")
        at = min(kinds, key=lambda one: steps_between(view.here, cell(*one)))
        way = say(f"compass.{bearing(view.here, cell(*at))}")
        count = steps_between(view.here, cell(*at))
        return say("posts.nearest", who=f"kind.{kinds[at]}", count=count, way=way)
