"""What a screen is, what it is given, and where it can send the player."""

from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from walkup_client.ui.cells.canvas import Canvas
from walkup_client.ui.input.keys import DO
from walkup_client.ui.state.context import Context
from walkup_shared.geometry.grid import Point


class Go(Enum):
    BACK = auto()
    HOME = auto()
    EXIT = auto()


class Instead(NamedTuple):
    """Close this screen, and then do something more."""

    then: "Step"


Step: TypeAlias = "Screen | Go | Instead | None"
"""A screen opens on top of the current one. None stays."""


class Screen:
    """One state of the interface."""

    overlay = False
    """Whether it is drawn over the screen beneath it."""
    opener = ""
    """The intent that opens it, and so must not open another on top."""
    typing = False
    """Whether letters are text just now."""

    def __init__(self, context: Context) -> None:
        self.context = context

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def press(self, key: str) -> Step:
        raise NotImplementedError

    def hover(self, tile: Point | None) -> None:
        """The pointer is over a tile of the map, or has left it."""

    def click(self, tile: Point) -> Step:
        return None

    def clicked_row(self, *, again: bool) -> str:
        """The key that a click on a row stands for, once the row is selected."""
        return DO + "confirm"

    @property
    def wake_at(self) -> float | None:
        """When `tick` is next due, on a screen that moves by itself."""
        return None

    def tick(self, now: float) -> Step:
        return None
