"""The interface's colours, and what the display can do with them."""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

Colour: TypeAlias = int
"""0xRRGGBB."""

Palette: TypeAlias = Literal["dark", "light", "red_green", "blue_yellow"]

NIGHT = 0x0B0D12
PANEL = 0x161A24
SELECTED = 0x2C3650
RULE = 0x465068
FAINT = 0x7A8398
TEXT = 0xC4CAD6
BRIGHT = 0xFFFFFF
GOLD = 0xF0C060
BLUE = 0x80B8F0
GOOD = 0x78E098
BAD = 0xF0A070
DANGER = 0xFF6060
CHAT = 0xE0A0F0
MEMORY = 0x384560
NOISE = 0x70E8E0

TONES = {
    "good": GOOD,
    "bad": BAD,
    "danger": DANGER,
    "notice": BLUE,
    "chat": CHAT,
    "flavour": 0xB0A890,
    "hint": 0x98D8C8,
}
STATES = {"calm": FAINT, "suspicious": GOLD, "searching": CHAT, "wary": BLUE, "alert": DANGER}
SIGNS = {"calm": "·", "suspicious": "?", "searching": "?", "wary": "~", "alert": "!"}


class DisplayStyle(NamedTuple):
    """What a display can show."""

    colours: int = 1 << 24
    unicode: bool = True
    blood: bool = True
    palette: Palette = "dark"
    mouse: bool = False
    spoken: bool = False
    """Lines of text for a screen reader, in place of cells."""

    @property
    def tints(self) -> bool:
        """Whether a background can be relied on to carry a meaning."""
        return self.colours >= 256


@lru_cache(maxsize=1024)
def parse(text: str, otherwise: Colour = TEXT) -> Colour:
    try:
        return int(text.removeprefix("#"), 16) & 0xFFFFFF
    except ValueError:
        return otherwise


def channels(colour: Colour) -> tuple[int, int, int]:
    return colour >> 16, colour >> 8 & 255, colour & 255


@lru_cache(maxsize=4096)
def blend(base: Colour, other: Colour, percent: int) -> Colour:
    red, green, blue = (
        one + (two - one) * percent // 100
        for one, two in zip(channels(base), channels(other), strict=True)
    )
    return red << 16 | green << 8 | blue


def seat_colour(seat: int) -> Colour:
    return (0x70D8FF, 0xFFA8E0, 0xB8F070, 0xFFD0A0)[seat % 4]
