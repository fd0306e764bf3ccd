"""What a mouse or a finger means. Each is queued among the keys, so each has a name as text.

A display works these out from what it last showed. The interface never learns where on the
display anything is.
"""

from typing import NamedTuple, TypeAlias

from walkup_shared.geometry.grid import Point


class Pick(NamedTuple):
    """An item of the screen with this number. `by` steps a choice: -1 backward, 1 forward."""

    screen: int
    item: str
    by: int = 0

    @property
    def key(self) -> str:
        return f"{_VERBS[self.by]}:{self.screen}:{self.item}"


class TileClick(NamedTuple):
    at: Point

    @property
    def key(self) -> str:
        return "tile:{},{}".format(*self.at)


class TileHover(NamedTuple):
    """The pointer is over a tile or, with none, has left the map."""

    at: Point | None

    @property
    def key(self) -> str:
        return "point:{},{}".format(*self.at) if self.at else "point:"


Pointer: TypeAlias = Pick | TileClick | TileHover

_VERBS = {-1: "less", 0: "pick", 1: "more"}
_STEPS = {verb: by for by, verb in _VERBS.items()}


def pointer_of(key: str) -> Pointer | None:
    """What a pointer's key stands for. None for any other key."""
    verb, colon, rest = key.partition(":")
    if not colon:
        return None
    if verb in _STEPS:
        screen, _, item = rest.partition(":")
        return Pick(int(screen), item, _STEPS[verb]) if screen.isdecimal() else None
    at = coordinates(rest)
    if verb == "point":
        return TileHover(at)
    return TileClick(at) if verb == "tile" and at else None


def coordinates(text: str) -> Point | None:
    """Reads `x,y`."""
    x, _, y = text.partition(",")
    return (int(x), int(y)) if x.isdecimal() and y.isdecimal() else None
