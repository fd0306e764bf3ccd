"""What a tile is to a fight. Each class has one shape, so that it can be told at a glance."""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from walkup_protocol.catalogue import Look, Terrain

TerrainClass: TypeAlias = Literal["ground", "wall", "tall", "cover", "usable", "scenery"]

_USES = frozenset({"target", "bursts", "switches", "touch", "hideout"})


def class_of(tile: Terrain) -> TerrainClass:
    """Walls and what is `tall` block sight. `scenery` only stops a step, as glass or a drop do."""
    if tile.stairs or tile.opens or tile.closes or not _USES.isdisjoint(tile.traits):
        return "usable"
    if tile.walkable:
        return "ground"
    if tile.opaque:
        return "wall" if tile.joins else "tall"
    return "cover" if tile.cover else "scenery"


def look_of_terrain(tile: Terrain) -> Look:
    """Cover is a low block and what is tall a whole one, each in the colour that its pack gives."""
    match class_of(tile):
        case "cover":
            return replace(tile.look, glyph="▄", plain="%")
        case "tall":
            return replace(tile.look, glyph="█", plain="H")
    return tile.look
