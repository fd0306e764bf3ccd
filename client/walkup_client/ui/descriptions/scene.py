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
    muzzle: Point | None = None
    """Where the shot flashes, as it leaves."""


class Missile(Part, frozen=True):
    kind: str
    at: Point


class Explosion(Part, frozen=True):
    kind: str
    area: Mask
    fading: bool


class Wound(Part, frozen=True):
    at: Point
    amount: int = 0


class Fall(Part, frozen=True):
    """Somebody goes down, by a takedown or otherwise."""

    at: Point


class Triggered(Part, frozen=True):
    """A perk or an item of the player's goes off."""

    at: Point


Happening: TypeAlias = Bullet | Missile | Explosion | Wound | Fall | Triggered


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
    """As much of the floor as the screen holds. `pan` is how many tiles it has been moved by."""

    title: str
    scene: Scene
    hints: tuple[Hint, ...]
    pan: "Pan"


class Pan:
    """The screen moves it, and the display, which knows how much fits, bounds it."""

    def __init__(self) -> None:
        self.by: Point = 0, 0
