"""How an enemy looks: its letter on a plate in the colour of its state, and a sign beside it."""

from typing import NamedTuple

from walkup_client.displays.cells.canvas import BOLD, UNDERLINED
from walkup_client.displays.cells.palette import Colour
from walkup_client.ui.descriptions.style import DisplayStyle

_ARROWS = {"n": "↑", "ne": "↗", "e": "→", "se": "↘", "s": "↓", "sw": "↙", "w": "←", "nw": "↖"}
_PLAIN_ARROWS = {
    "n": "^",
    "e": ">",
    "s": "v",
    "w": "<",
    "ne": "/",
    "sw": "/",
    "nw": "\\",
    "se": "\\",
}
_SIGNS = {"suspicious": "?", "searching": "?", "wary": "~", "alert": "!"}
_COLOURS = {
    "calm": 0xD8DC78,
    "wary": 0x88A8F8,
    "suspicious": 0xFFB030,
    "searching": 0xF080D0,
    "alert": 0xFF7850,
}
# For colour blindness: cool until an enemy is roused, and then white, and then orange.
_COLOURS_APART = {
    "calm": 0x6898FF,
    "wary": 0x70C8FF,
    "suspicious": 0xE0E0E0,
    "searching": 0xFFFFFF,
    "alert": 0xFF6020,
}
_FLAGS = {"calm": 0, "wary": 0, "alert": BOLD | UNDERLINED}
"""For a narrow tile, which has no room for the sign."""
STATES_BY_URGENCY = tuple(reversed(_COLOURS))


class Plate(NamedTuple):
    sign: str
    colour: Colour
    flags: int


def state_colour(state: str, style: DisplayStyle) -> Colour:
    colours = _COLOURS if style.palette in ("dark", "light") else _COLOURS_APART
    return colours.get(state, colours["alert"])


def plate_of(state: str, facing: str, style: DisplayStyle) -> Plate:
    """The sign of one who suspects nothing is the way that it faces."""
    sign = _SIGNS.get(state) or arrow(facing, style)
    return Plate(sign, state_colour(state, style), _FLAGS.get(state, BOLD))


def arrow(way: str, style: DisplayStyle) -> str:
    return (_ARROWS if style.unicode else _PLAIN_ARROWS).get(way, " ")
