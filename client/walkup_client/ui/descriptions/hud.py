"""A run in play: the map's scene, and all that stands round it."""

from typing import Literal, TypeAlias

from walkup_client.ui.descriptions.blocks import CrossSection
from walkup_client.ui.descriptions.menus import Entry
from walkup_client.ui.descriptions.scene import Scene
from walkup_client.ui.descriptions.text import Hint, Icon, Line, Part, Text, Tone
from walkup_shared.geometry.grid import Point

ASIDES = ("hint", "flavour")
"""The tones of tips and of jokes."""
Clicks: TypeAlias = Literal["act", "choose", "explain"]
"""What a click on the map does. One that chooses a tile or a target must be repeated to act."""


class Header(Part, frozen=True):
    floor: str
    floors: int
    zone: str
    captives: str
    goal: str


class Gauge(Part, frozen=True):
    name: str
    value: int
    most: int
    tone: Tone


class Gun(Part, frozen=True):
    name: str
    loaded: int
    magazine: int
    spare: int
    in_hand: bool


class Clock(Part, frozen=True):
    """The time, and the minutes that are left. `spoken` is both, as a sentence."""

    time: Text
    left: str
    spoken: str


class Status(Part, frozen=True):
    """The player's state. `noise` is its name, and how far a step and a shot would be heard."""

    health: Gauge
    stamina: Gauge | None
    heat: Gauge | None
    states: tuple[Text, ...]
    guns: tuple[Gun, ...]
    noise: tuple[str, str]
    pack: str
    rescued: Text
    clock: Clock | None = None


class Teammate(Part, frozen=True):
    seat: int
    name: str
    doing: Text
    health: int
    is_hurt: bool


class Enemy(Part, frozen=True):
    """An enemy in view. `chance` is that of hitting it, and `kills` a word if one hit would do.

    `threat` has its odds on the player, in words and in brief, unless `doing` gives them.
    """

    at: Point
    icon: Icon
    name: str
    state: str
    doing: str
    health: int
    max_health: int
    chance: int | None
    is_target: bool
    is_attacking: bool
    zeroed: int
    leads: bool
    is_flanked: bool
    facing: str = ""
    kills: str = ""
    threat: tuple[str, ...] = ()


class StepOdds(Part, frozen=True):
    """The chance of being hit, for the player's tile and the eight round it, in reading order.

    None is a tile that cannot be stepped onto. `harmful` are the places of those that are marked.
    """

    label: str
    chances: tuple[int | None, ...]
    harmful: tuple[int, ...]


class Thing(Part, frozen=True):
    icon: Icon
    name: str
    count: int


class Outlook(Part, frozen=True):
    """The rules in force and the favours held, by name and, for want of room, counted.

    `heat` is the way to its next level, and `brings` says what that level imposes.
    """

    rules: tuple[str, ...]
    favours: tuple[str, ...]
    rule_count: str
    favour_count: str
    heat: Gauge | None
    brings: str


class Sidebar(Part, frozen=True):
    """`build` is the build's name, and `fired` names what the last action set off."""

    turn: str
    status: Status
    notices: tuple[Text, ...]
    teammates: tuple[Teammate, ...]
    enemies: tuple[Enemy, ...]
    things: tuple[Thing, ...]
    step_odds: StepOdds | None
    build: str = ""
    fired: str = ""
    outlook: Outlook | None = None
    perks: tuple[str, ...] = ()


class Message(Part, frozen=True):
    """A line of the log. A later one has a higher `number`, and so has one that is repeated."""

    number: int
    text: str
    tone: Tone
    is_news: bool
    action: int = 0
    """How many of the player's actions had been made, since the run was opened."""


class Footer(Part, frozen=True):
    """The keys worth showing now, the most pressing first, and the words that lead them."""

    hints: tuple[Hint, ...]
    lead: Text | None = None


class Tooltip(Part, frozen=True):
    """Explains the tile under the pointer."""

    at: Point
    lines: tuple[Line, ...]


class Arrival(Part, frozen=True):
    """What is shown beside the map on first reaching a floor. It takes no key from the game."""

    title: str
    section: CrossSection
    hints: tuple[Hint, ...]


class Timeline(Part, frozen=True):
    """A replay's frames, from 0 to `last`. `floors` are those at which a floor begins."""

    at: int
    last: int
    floors: tuple[int, ...]
    seat: int
    paused: bool


class Hud(Part, frozen=True):
    """The whole play screen.

    `card` explains a cursor or a target. `spoken` says in words what only the map shows.
    """

    header: Header
    scene: Scene
    sidebar: Sidebar
    log: tuple[Message, ...]
    footer: Footer | Entry
    card: tuple[Line, ...]
    tooltip: Tooltip | None
    spoken: tuple[str, ...]
    arrival: Arrival | None = None
    timeline: Timeline | None = None
    clicks: Clicks = "choose"
