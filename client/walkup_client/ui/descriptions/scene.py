"""The map: what the seat knows, and what the interface lays over it."""

from typing import TypeAlias

from walkup_client.ui.descriptions.text import Hint, Icon, Line, Part, Tone
from walkup_protocol.catalogue import Look
from walkup_protocol.messages import Frame
from walkup_protocol.mirror import Mirror
from walkup_protocol.view import Area, Entity, Mark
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


class Pin(Part, frozen=True):
    """The marks of one square, for a display that draws them together. `lines` explain them."""

    at: Point
    area: Area
    icons: tuple[Icon, ...]
    lines: tuple[Line, ...]


class TileCard(Part, frozen=True):
    at: Point
    lines: tuple[Line, ...]


class Annotations(Part, frozen=True):
    """What a graphical display needs to keep a view of its own, and to explain any tile of it.

    `frames` are the latest. `legend` explains each terrain, thing and layer that has been seen,
    by its word, and only grows. `cards` are for the tiles of which there is more to say than that.
    """

    frames: tuple[Frame, ...]
    legend: dict[str, tuple[Line, ...]]
    cards: tuple[TileCard, ...]
    pins: tuple[Pin, ...]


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
    annotations: Annotations | None = None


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
