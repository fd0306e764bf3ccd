"""All that is on show at one moment."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from walkup_client.ui.descriptions.hud import Hud, Message
from walkup_client.ui.descriptions.menus import Cards, Form, Lobby, Menu, Page, Poster, Prompt
from walkup_client.ui.descriptions.scene import FloorPlan
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_shared.language.templates import Words

Description: TypeAlias = Menu | Cards | Form | Prompt | Page | Poster | Lobby | Hud | FloorPlan


class Stack(NamedTuple):
    """The open screens that can be seen, with the top one last."""

    layers: tuple[Description, ...]
    screen: int
    """The top one's number. A click names it, so that it cannot land on the screen after."""
    style: DisplayStyle
    say: Words
    """For what a display has to say about itself."""
    messages: tuple[Message, ...] = ()
    """The latest of the run's log, whatever covers it."""
    banner: str = ""
    """Why nothing can be done just now."""
    typing: bool = False
    link: str = ""
    """A link on the top screen, for the player to pass on."""
    pack: str = ""
    language: str = ""
    edition: int = 0
    """It changes whenever the words or the keys do."""
    key_names: Callable[[], dict[str, str]] = dict
    """Gives the name of each intent's key."""
