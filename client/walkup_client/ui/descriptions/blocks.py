"""The blocks that a page, or the text of a box, is made of. None is wrapped or aligned yet."""

from typing import TypeAlias

from walkup_client.ui.descriptions.text import Icon, Line, Part, Text, Tone
from walkup_shared.geometry.grid import Direction


class Heading(Part, frozen=True):
    text: str


class Paragraph(Part, frozen=True):
    """Prose. Each line begins a row of its own."""

    lines: tuple[Line, ...]


class Terms(Part, frozen=True):
    """Terms, each with its meaning. Those that are `brief` can stand two to a row."""

    entries: tuple[tuple[Line, Line], ...]
    brief: bool = False


class Figures(Part, frozen=True):
    """Groups of named numbers."""

    groups: tuple[tuple[tuple[str, int], ...], ...]


class Column(Part, frozen=True):
    """A column of a table. One that is `optional` is left out where there is little room.

    One that `gives_way` is cut short before any other is.
    """

    heading: str = ""
    numeric: bool = False
    optional: bool = False
    gives_way: bool = False


class Table(Part, frozen=True):
    columns: tuple[Column, ...]
    rows: tuple[tuple[Text, ...], ...]
    caption: str = ""


class Bearing(Part, frozen=True):
    """A direction, its name, and the keys that go that way."""

    way: Direction
    name: str
    keys: tuple[str, ...]


class Compass(Part, frozen=True):
    """The keys that move."""

    bearings: tuple[Bearing, ...]
    text: str


class Level(Part, frozen=True):
    """A floor of the building. `arrival` is empty until it has been reached.

    `sign` has its prize and hazard, `people` who is posted there, and `figures` how they look.
    """

    number: int
    name: str
    arrival: Line
    sign: tuple[Line, ...]
    people: tuple[Line, ...]
    figures: tuple[Icon, ...]
    is_here: bool


class CrossSection(Part, frozen=True):
    """The building, from the top down, under the time."""

    clock: Line
    levels: tuple[Level, ...]


Block: TypeAlias = Heading | Paragraph | Terms | Figures | Table | Compass | CrossSection


def paragraph(text: str, tone: Tone = "plain", *, strong: bool = False) -> Paragraph:
    """A paragraph in one tone. Line breaks in the text are kept."""
    return Paragraph(tuple((Text(line, tone, strong),) for line in text.split("\n")))
