"""Palettes other than the one that the interface is drawn in."""

import colorsys
from functools import lru_cache
from itertools import pairwise

from walkup_client.displays.cells.palette import Colour, blend, channels
from walkup_client.ui.descriptions.style import Palette

# Where each hue goes, in degrees. Those between move in proportion.
_HUES = {
    # Greens become blues, so that good and bad differ along the axis that is still seen.
    "red_green": ((0, 12), (65, 58), (85, 190), (170, 215), (250, 245), (330, 300), (360, 372)),
    # Blues become teal and yellows orange, away from each other and from white.
    "blue_yellow": ((0, 0), (65, 28), (85, 150), (170, 165), (260, 190), (290, 320), (360, 360)),
}
_READABLE = 3.0


@lru_cache(maxsize=4096)
def recoloured(palette: Palette, ink: Colour, paper: Colour) -> tuple[Colour, Colour]:
    if palette == "dark":
        return ink, paper
    wanted = min(_READABLE, contrast(ink, paper))
    ink, paper = _shifted(palette, ink), _shifted(palette, paper)
    # It goes further the way that it already differs, if that can be far enough.
    ends = (0, 0xFFFFFF) if _luminance(ink) < _luminance(paper) else (0xFFFFFF, 0)
    steps = (blend(ink, end, percent) for end in ends for percent in range(0, 101, 10))
    return next(one for one in steps if contrast(one, paper) >= wanted), paper


def contrast(one: Colour, other: Colour) -> float:
    """From 1 to 21, as WCAG reckons it."""
    dark, light = sorted(_luminance(colour) + 0.05 for colour in (one, other))
    return light / dark


def _luminance(colour: Colour) -> float:
    red, green, blue = (float((value / 255) ** 2.2) for value in channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _shifted(palette: Palette, colour: Colour) -> Colour:
    hue, light, saturation = colorsys.rgb_to_hls(*(value / 255 for value in channels(colour)))
    if palette == "light":
        light = 1 - light
    else:
        stops = _HUES[palette]
        (start, old), (end, new) = next(pair for pair in pairwise(stops) if hue * 360 <= pair[1][0])
        hue = (old + (new - old) * (hue * 360 - start) / (end - start)) / 360 % 1
    red, green, blue = (round(255 * one) for one in colorsys.hls_to_rgb(hue, light, saturation))
    return red << 16 | green << 8 | blue
