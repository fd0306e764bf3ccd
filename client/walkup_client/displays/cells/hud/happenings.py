"""Draws one beat of an animation, and what the interface lays over the map."""

from typing import assert_never

from walkup_client.displays.cells.canvas import BOLD, MARKED
from walkup_client.displays.cells.hud.map_surface import MapSurface
from walkup_client.displays.cells.palette import (
    BLUE,
    BRIGHT,
    DANGER,
    GOLD,
    GOOD,
    NIGHT,
    TONES,
    Colour,
    blend,
    parse,
)
from walkup_client.ui.descriptions.scene import (
    BlastArea,
    Bullet,
    Earshot,
    Explosion,
    Fall,
    Happening,
    Highlight,
    LineOfFire,
    Missile,
    Overlay,
    Triggered,
    Wound,
)
from walkup_shared.geometry.grid import cell, cells, grown, point

_TRACER = {"n": "│", "s": "│", "e": "──", "w": "──", "ne": "/", "sw": "/", "nw": "\\", "se": "\\"}


def draw_happening(surface: MapSurface, happening: Happening) -> None:
    match happening:
        case Bullet(path, heading):
            for at in path[:-1]:
                surface.ink(at, _TRACER[heading], GOLD, BOLD)
            surface.ink(path[-1], "*", BRIGHT, BOLD)
        case Missile(kind, at):
            surface.ink(at, "o", _colour_of(surface, kind), BOLD)
        case Explosion(kind, area, fading):
            colour = _colour_of(surface, kind)
            paper = blend(colour, NIGHT, 70) if fading else blend(colour, BRIGHT, 30)
            for reached in cells(area):
                text, ink = ("+ ", colour) if fading else ("**", BRIGHT)
                surface.put(point(reached), text, ink, paper, BOLD)
        case Wound(at, amount):
            if surface.is_square and amount:
                surface.put(at, f"{-amount}"[-2:], BRIGHT, DANGER, BOLD | MARKED)
            else:
                surface.mark(at, DANGER)
        case Fall(at):
            surface.put(at, "><" if surface.is_square else "x", NIGHT, BRIGHT, BOLD | MARKED)
        case Triggered(at):
            surface.wash(grown(1 << cell(*at)) & surface.view.sight, GOOD, "+")
        case _:
            assert_never(happening)


def draw_overlay(surface: MapSurface, overlay: Overlay) -> None:
    match overlay:
        case Highlight(at, tone):
            surface.mark(at, TONES[tone])
        case LineOfFire(source, to):
            surface.trace(source, to, GOLD)
        case Earshot(source, loudness):
            surface.ripple(source, loudness)
        case BlastArea(area):
            surface.wash(area, DANGER, "x")
        case _:
            assert_never(overlay)


def _colour_of(surface: MapSurface, kind: str) -> Colour:
    kinds = surface.view.catalogue.kinds
    return parse(kinds[kind].look.colour) if kind in kinds else BLUE
