"""The records in a pack's `art` folder. A tile is 32 units a side, with y downward."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from walkup_server.content.schema.base import ContentRecord

Number: TypeAlias = Annotated[float, Meta(ge=-2000, le=2000)]
Size: TypeAlias = Annotated[float, Meta(ge=0, le=2000)]
Colour: TypeAlias = Annotated[
    str,
    Meta(
        pattern=r"^(#[0-9a-f]{6}([0-9a-f]{2})?|own|dark|light|)\Z",
        description="a colour such as #f0c060 or #00000040, or own, dark or light",
    ),
]
PathData: TypeAlias = Annotated[
    str,
    Meta(
        pattern=r"^(\s*[Mm][MmLlHhVvCcSsQqTtAaZz0-9\s,.+-]*)?\Z",
        max_length=4000,
        description="SVG path data, such as M4 4 L28 4 L16 28 Z",
    ),
]
Form: TypeAlias = Literal["object", "floor", "wall", "rock", "opening", "joined", "backed"]
Sound: TypeAlias = Literal[
    "",
    "soft",
    "hard",
    "wood",
    "metal",
    "wet",
    "glass",
    "gravel",
    "pistol",
    "heavy",
    "automatic",
    "shotgun",
    "rifle",
    "silenced",
    "bow",
    "flame",
    "spell",
]
OUTLINES = ("rect", "circle", "oval", "path", "glow", "part")
"""A shape has exactly one of these."""


class Fade(ContentRecord, frozen=True):
    """The fill turns into `to`, from the first point of `along` to the second."""

    to: Colour
    along: tuple[Number, Number, Number, Number]


class Shape(ContentRecord, frozen=True):
    rect: tuple[Number, Number, Size, Size] | None = None
    round: Size = 0
    """The radius of a rectangle's corners."""
    circle: tuple[Number, Number, Size] | None = None
    oval: tuple[Number, Number, Size, Size] | None = None
    path: PathData = ""
    glow: tuple[Number, Number, Size] | None = None
    """A circle whose fill fades to nothing at its rim."""
    part: str = ""
    colour: Colour = ""
    """What `own` means within the part."""
    fill: Colour = ""
    fade: Fade | None = None
    line: Colour = ""
    width: Size = 1
    scale: Number = 1
    turn: Number = 0
    """Degrees clockwise. It is scaled and turned about (16, 16), and then moved."""
    move: tuple[Number, Number] = (0, 0)
    times: Annotated[int, Meta(ge=1, le=100)] = 1
    step: tuple[Number, Number] = (0, 0)
    spin: Number = 0
    """Each copy after the first is moved by one more `step`, and turned by one more `spin`."""


Shapes: TypeAlias = tuple[Shape, ...]


class Drawing(ContentRecord, frozen=True):
    draw: Shapes = ()


class TerrainArt(Drawing, frozen=True):
    form: Form = "object"
    top: Colour = ""
    side: Colour = ""
    """The colours of a wall, a rock or what is `joined`, whose outline the page works out."""
    variants: tuple[Shapes, ...] = ()
    """One goes over each tile, chosen by its place."""
    block: Shapes = ()
    """Stretched once over all the neighbouring tiles of the same terrain."""
    light: Colour = ""
    sound: Sound = ""


class KindArt(Drawing, frozen=True):
    """A figure faces east."""

    held: Shapes = ()
    """A figure's weapon, or an item as the player holds it. It goes under the figure."""
    crouched: Shapes = ()
    down: Shapes = ()
    light: Colour = ""
    sound: Sound = ""


class Art(ContentRecord, frozen=True):
    part: dict[str, Drawing] = {}
    picture: dict[Literal["title", "won", "died"], Drawing] = {}
    """Each is 320 units wide and 200 high."""
    terrain: dict[str, TerrainArt] = {}
    player: dict[str, KindArt] = {}
    enemy: dict[str, KindArt] = {}
    hostage: dict[str, KindArt] = {}
    item: dict[str, KindArt] = {}
    remains: dict[str, KindArt] = {}
    device: dict[str, KindArt] = {}
    container: dict[str, KindArt] = {}
    guise: dict[str, KindArt] = {}
