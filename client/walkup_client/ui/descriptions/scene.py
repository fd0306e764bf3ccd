"""The map: what the seat knows, and what the interface lays over it."""

from typing import TypeAlias

from walkup_client.ui.descriptions.text import Hint, Part, Tone
from walkup_protocol.catalogue import Look
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Entity, Mark
from walkup_shared.geometry.grid import Cell, Direction, Mask, Point


class Bullet(Part, frozen=True):
    """A round in flight, which has come as far as the last tile of its path."""

    path: tuple[Point, ...]
    heading: Direction


class Missile(Part, frozen=True):
    kind: str
    at: Point


class Explosion(Part, frozen=True):
    kind: str
    area: Mask
    fading: bool


class Wound(Part, frozen=True):
    at: Point


Happening: TypeAlias = Bullet | Missile | Explosion | Wound


class Beat(Part, frozen=True):
    """One moment on the way to the present view: who stood where, and what was happening."""

    seconds: float
    entities: dict[int, Entity]
    happening: Happening | None = None


class Highlight(Part, frozen=True):
    at: Point
    tone: Tone


class LineOfFire(Part, frozen=True):
    source: Point
    to: Point


class Earshot(Part, frozen=True):
    source: Cell
    loudness: int


class BlastArea(Part, frozen=True):
    area: Mask


Overlay: TypeAlias = Highlight | LineOfFire | Earshot | BlastArea


class MarkSign(Part, frozen=True):
    """The marks of one square: its unseen tiles, which are shaded, and the glyphs that go on it."""

    marks: tuple[Mark, ...]
    area: Mask
    glyphs: tuple[tuple[Point, Look], ...]


class Scene(Part, frozen=True):
    """The map at one moment. `traces` are where enemies slipped out of view, with their kinds.

    `focus` is the tile to keep on screen, if not the player's. A later overlay covers an earlier.
    """

    view: Mirror
    beat: Beat | None
    target: Entity | None
    noises: tuple[Point, ...]
    traces: tuple[tuple[Point, str], ...]
    overlays: tuple[Overlay, ...]
    focus: Point | None
    signs: tuple[MarkSign, ...] = ()


class FloorPlan(Part, frozen=True):
    """The whole floor at once."""

    title: str
    view: Mirror
    hints: tuple[Hint, ...]
    signs: tuple[MarkSign, ...] = ()
