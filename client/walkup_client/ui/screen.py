"""What a screen is, and where it can send the player."""

from enum import Enum, auto
from itertools import count
from typing import NamedTuple, TypeAlias

from walkup_client.ui.descriptions.hud import Footer, Hud
from walkup_client.ui.descriptions.stack import Description
from walkup_client.ui.descriptions.text import Hint
from walkup_client.ui.state.context import Context
from walkup_client.ui.state.marks import marks_on
from walkup_client.ui.state.run_state import RunState
from walkup_shared.geometry.grid import Point, cell

_numbers = count(1)


class Go(Enum):
    BACK = auto()
    HOME = auto()
    EXIT = auto()


class Instead(NamedTuple):
    """Close this screen, and then do something more."""

    then: "Step"


class Do(NamedTuple):
    """Act as if the key for an intent had been pressed."""

    intent: str


Step: TypeAlias = "Screen | Go | Instead | Do | None"
"""A screen opens on top of the current one. None stays."""


class Screen:
    """One state of the interface. It describes itself, and answers keys and picks."""

    overlay = False
    """Whether the screen beneath it can still be seen."""
    opener = ""
    """The intent that opens it, and so must not open another on top."""
    again = ""
    """The intent that opened it and also answers it, if its key is pressed anew."""

    def __init__(self, context: Context) -> None:
        self.context, self.number = context, next(_numbers)

    def describe(self) -> Description:
        raise NotImplementedError

    def press(self, key: str) -> Step:
        raise NotImplementedError

    def pick(self, item: str, by: int = 0) -> Step:
        """An item was clicked, or with `by`, one of its arrows. It may since have gone."""
        return None

    def write(self, text: str) -> None:
        """Its line of text has been edited, by a display with text fields of its own."""

    def actions(self) -> tuple[Hint, ...]:
        """All that its keys can do, for whoever has no keys or no room for every hint."""
        shown = self.describe()
        if isinstance(shown, Hud):
            return shown.footer.hints if isinstance(shown.footer, Footer) else ()
        return shown.hints

    @property
    def typing(self) -> bool:
        """Whether letters are text just now."""
        return False

    @property
    def is_menu(self) -> bool:
        """Whether the arrows move about in it, however they are bound."""
        return True

    @property
    def link(self) -> str:
        """A link that it shows, for the player to pass on."""
        return ""

    @property
    def wake_at(self) -> float | None:
        """When `tick` is next due, on a screen that moves by itself."""
        return None

    def tick(self, now: float) -> Step:
        return None


class MapScreen(Screen):
    """A screen that shows a run's map, whose tiles can be pointed at."""

    def __init__(self, run: RunState) -> None:
        super().__init__(run.context)
        self.run = run
        self.hovered: Point | None = None
        """The known tile that the pointer is over."""

    @property
    def is_menu(self) -> bool:
        return False

    def has_tile(self, at: Point) -> bool:
        place = self.run.view.place
        return at[0] < place.width and at[1] < place.height

    def hover(self, tile: Point | None) -> None:
        """The pointer is over a tile of the floor, or has left it."""
        run = self.run
        is_known = tile and (run.view.tiles[cell(*tile)] or any(marks_on(run.mark_signs(), tile)))
        self.hovered = tile if is_known else None

    def click(self, tile: Point) -> Step:
        """A tile was clicked. By default that points at it, since a finger cannot hover."""
        self.hover(tile)
        return None
