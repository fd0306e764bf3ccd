"""Draws an emulated terminal as an image.

tmux capture-pane -e -N -p | python -m tools.render screen.png
"""

import sys
from functools import cache
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

CELL = (10, 19)
_NAMED = {
    "black": "000000",
    "red": "cd3131",
    "green": "0dbc79",
    "brown": "e5e510",
    "blue": "2472c8",
    "magenta": "bc3fbc",
    "cyan": "11a8cd",
    "white": "e5e5e5",
}


@cache
def _font(*, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' if bold else ''}.ttf", 16)


def _colour(name: str, default: str) -> str:
    return "#" + (default if name == "default" else _NAMED.get(name.removeprefix("bright"), name))


def render(screen: pyte.Screen) -> Image.Image:
    width, height = CELL
    image = Image.new("RGB", (screen.columns * width, screen.lines * height))
    pen = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            glyph, corner = screen.buffer[y][x], (x * width, y * height)
            ink, paper = _colour(glyph.fg, "d0d0d0"), _colour(glyph.bg, "000000")
            ink, paper = (paper, ink) if glyph.reverse else (ink, paper)
            if glyph.data:
                pen.rectangle([corner, (corner[0] + 2 * width, corner[1] + height - 1)], paper)
                pen.text(corner, glyph.data, ink, _font(bold=glyph.bold))
    return image


def main() -> None:
    lines = sys.stdin.read().removesuffix("\n").split("\n")
    screen = pyte.Screen(500, len(lines))
    pyte.Stream(screen).feed("\r\n".join(lines))
    screen.resize(len(lines), max(max(row, default=0) for row in screen.buffer.values()) + 1)
    render(screen).save(Path(sys.argv[1]))


if __name__ == "__main__":
    main()
