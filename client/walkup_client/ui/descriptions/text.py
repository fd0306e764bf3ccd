"""Lines of text. A tone says what a piece means, and each display picks its own look for that."""

from typing import Literal, TypeAlias

from msgspec import Struct

from walkup_protocol.catalogue import Look

Tone: TypeAlias = Literal[
    "plain",
    "faint",
    "bright",
    "accent",
    "notice",
    "good",
    "bad",
    "danger",
    "chat",
    "noise",
    "flavour",
    "hint",
]

STATE_TONES: dict[str, Tone] = {
    "calm": "faint",
    "suspicious": "accent",
    "searching": "chat",
    "wary": "notice",
    "alert": "danger",
}
"""By an enemy's state."""


class Part(Struct, frozen=True, tag=True):
    """Any part of a description."""


class Text(Part, frozen=True):
    text: str
    tone: Tone = "plain"
    strong: bool = False


class Icon(Part, frozen=True):
    """How something looks on the map. It is always beside words that say the same."""

    look: Look
    subject: str = ""
    """The word for it, such as `kind.pistol`, by which its art is found."""


Line: TypeAlias = tuple[Text | Icon, ...]


class Hint(Part, frozen=True):
    """A key and what it does. Clicking it stands for its intent, if it has one."""

    intent: str
    key: str
    meaning: str


def words_of(line: Line) -> str:
    return "".join(piece.text for piece in line if isinstance(piece, Text)).strip()
