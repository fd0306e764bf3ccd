"""The colours of the interface, and mixing them."""

from functools import lru_cache
from typing import TypeAlias

from walkup_client.ui.descriptions.text import Tone

Colour: TypeAlias = int
"""0xRRGGBB."""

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
HAZE = 0x11141C
PLAN_GROUND, PLAN_WALL, PLAN_INK = 0x101526, 0x2C3A60, 0x56689C
"""The colours of what is only remembered, and of the building seen from outside."""
PLAYER = 0x1470B8
"""Behind the player's glyph."""

TONES: dict[Tone, Colour] = {
    "plain": TEXT,
    "faint": FAINT,
    "bright": BRIGHT,
    "accent": GOLD,
    "notice": BLUE,
    "good": GOOD,
    "bad": BAD,
    "danger": DANGER,
    "chat": CHAT,
    "noise": NOISE,
    "flavour": 0xB0A890,
    "hint": 0x98D8C8,
}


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


def marked_colour(text: str) -> Colour:
    """A look's colour, for what is only marked."""
    return blend(parse(text), MEMORY, 35)


def seat_colour(seat: int) -> Colour:
    return (0x70D8FF, 0xFFA8E0, 0xB8F070, 0xFFD0A0)[seat % 4]
