"""Everything but the run itself: menus, forms, prompts and pages.

Whatever can be picked has an id, which is unique on its screen, and which a click or a tap names.
"""

from typing import Literal, TypeAlias

from walkup_client.ui.descriptions.blocks import Block, CrossSection, Table
from walkup_client.ui.descriptions.text import Hint, Line, Part, Text

Purpose: TypeAlias = Literal["", "name", "password", "new_password"]


class Item(Part, frozen=True):
    """An entry of a menu. Without an id it is an empty place, and cannot be picked.

    `caption` comes before the label: its key, or the name of its place. `note` goes under it.
    """

    id: str
    label: Line
    caption: str = ""
    note: str = ""


class Menu(Part, frozen=True):
    """A box with lists to pick from, and text above and below them.

    `detail` is about the selected item, and `wide` asks for room for a link or two lists.
    """

    title: str
    lists: tuple[tuple[Item, ...], ...]
    selected: str
    hints: tuple[Hint, ...]
    above: tuple[Block, ...] = ()
    below: tuple[Block, ...] = ()
    detail: tuple[Line, ...] | None = None
    wide: bool = False


class Card(Part, frozen=True):
    """One of a few things to compare. Where room is short, `notes` go first, and then `details`."""

    id: str
    name: Line
    tags: Line
    text: str
    details: tuple[Line, ...] = ()
    notes: tuple[Line, ...] = ()


class Cards(Part, frozen=True):
    """A box of cards to pick from, all on show at once. `abreast` asks for them side by side."""

    title: str
    cards: tuple[Card, ...]
    selected: str
    hints: tuple[Hint, ...]
    abreast: bool = False


class Field(Part, frozen=True):
    """A row of a form.

    A `choice` steps both ways, `text` is typed into, and a `button` is only picked.
    """

    id: str
    label: str
    value: Text
    kind: Literal["choice", "text", "button"]


class Form(Part, frozen=True):
    """A box of fields. `note` is about the selected field."""

    title: str
    fields: tuple[Field, ...]
    selected: str
    note: Text
    hints: tuple[Hint, ...]


class Entry(Part, frozen=True):
    """A line of text as it is being typed. A password has stars in place of its letters.

    `owner` is the name that a password is for.
    """

    label: str
    value: str
    longest: int = 0
    purpose: Purpose = ""
    owner: str = ""


class Prompt(Part, frozen=True):
    title: str
    entry: Entry
    hints: tuple[Hint, ...]


class Scroll:
    """How far a page is scrolled. The screen moves it, and the display that wraps it bounds it."""

    END = 10**6

    def __init__(self, top: int = 0) -> None:
        self.top, self.height = top, 1

    def fit(self, rows: int, height: int) -> None:
        self.top, self.height = max(0, min(rows - height, self.top)), height


class Page(Part, frozen=True):
    """Text to scroll through. `scroll_hint` is shown only if it is too long for the display."""

    title: str
    blocks: tuple[Block, ...]
    scroll: Scroll
    scroll_hint: Hint
    hints: tuple[Hint, ...]


class Logo(Part, frozen=True):
    """The game's name, and the pack's drawing of it if there is one."""

    name: str
    drawing: str


class Poster(Part, frozen=True):
    """A whole screen with a pack's drawing beside its text: the title, the story, an ending.

    A `section` takes the drawing's place, unless there is room for both.
    """

    drawing: str
    blocks: tuple[Block, ...]
    hints: tuple[Hint, ...]
    items: tuple[Item, ...] = ()
    selected: str = ""
    logo: Logo | None = None
    footnote: str = ""
    section: CrossSection | None = None
    picture: Literal["title", "won", "died"] = "title"
    """The pack's art that stands for the drawing."""


class Listing(Part, frozen=True):
    """Runs in the lobby. The first column's heading is its title. `ids` has one for each row."""

    table: Table
    ids: tuple[str, ...] = ()
    empty: str = ""
    """What it says with no rows, in place of the lobby's word."""


class Lobby(Part, frozen=True):
    """A tower's menu and runs.

    `empty` is the word for a listing with no rows. The first listing is the chief one.
    """

    game: str
    tower: str
    player: str
    items: tuple[Item, ...]
    listings: tuple[Listing, ...]
    empty: str
    selected: str
    hints: tuple[Hint, ...]
