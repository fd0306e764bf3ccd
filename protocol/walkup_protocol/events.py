"""What happened within a frame, in order: for animation and for the message log.

Events never change the view, so a client may skip any of them. Entity id 0 is the viewer.
"""

from typing import TypeAlias

from walkup_protocol.base import Tagged
from walkup_protocol.view import Area
from walkup_shared.geometry.grid import Point


class Stepped(Tagged, frozen=True):
    """Someone else moved one tile. If that was out of the view, `left` says from where."""

    id: int
    kind: str
    to: Point | None = None
    left: Point | None = None


class Shot(Tagged, frozen=True):
    source: Point
    to: Point
    hit: bool = False


class Hurt(Tagged, frozen=True):
    id: int
    at: Point
    amount: int


class Fell(Tagged, frozen=True):
    id: int
    at: Point


class Thrown(Tagged, frozen=True):
    kind: str
    source: Point
    to: Point


class Burst(Tagged, frozen=True):
    """Something went off, or discharged. `area` is as much of it as was in view."""

    kind: str
    area: Area


class Heard(Tagged, frozen=True):
    """A noise from out of sight. It came from `near`, or a tile beside that."""

    sound: str
    near: Point


class Note(Tagged, frozen=True):
    """A line for the log: the word `note.<id>`, filled with numbers and the ids of other words."""

    id: str
    args: dict[str, int | str] = {}
    tone: str = ""
    """`good`, `bad`, `danger`, `hint`, or empty."""


Event: TypeAlias = Stepped | Shot | Hurt | Fell | Thrown | Burst | Heard | Note
