"""Draws an emulated terminal as an image.

tmux capture-pane -e -N -p | python -m tools.render screen.png
"""

import sys
from functools import cache
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

CELL = (10, 20)
_BLOCKS = {"█": (0, 0, 2, 2), "▀": (0, 0, 2, 1), "▄": (0, 1, 2, 2), "▌": (0, 0, 1, 2)}
"""In half cells. Terminals fill these to the edge of the cell, and a font does not."""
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
            if block := _BLOCKS.get(glyph.data):
                left, top, right, bottom = (
                    corner[at % 2] + half * CELL[at % 2] // 2 for at, half in enumerate(block)
                )
                pen.rectangle([left, top, right - 1, bottom - 1], ink)
            elif glyph.data.strip():
                pen.text(corner, glyph.data, ink, _font(bold=glyph.bold))
            if glyph.underscore:
                foot = corner[1] + height - 2
                pen.line([corner[0], foot, corner[0] + width - 1, foot], ink)
    return image


def main() -> None:
    lines = sys.stdin.read().removesuffix("\n").split("\n")
    screen = pyte.Screen(500, len(lines))
    pyte.Stream(screen).feed("\r\n".join(lines))
    screen.resize(len(lines), max(max(row, default=0) for row in screen.buffer.values()) + 1)
    render(screen).save(Path(sys.argv[1]))


if __name__ == "__main__":
    main()
