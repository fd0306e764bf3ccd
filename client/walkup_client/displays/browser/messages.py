"""What the tower and the game's page say to each other. `page/wire.d.ts` is made from this."""

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.json import Encoder

from walkup_client.ui.descriptions.hud import (
    Arrival,
    Clicks,
    Enemy,
    Footer,
    Header,
    Message,
    Outlook,
    Status,
    StepOdds,
    Teammate,
    Thing,
    Timeline,
)
from walkup_client.ui.descriptions.menus import (
    Cards,
    Entry,
    Form,
    Lobby,
    Menu,
    Page,
    Poster,
    Prompt,
)
from walkup_client.ui.descriptions.scene import Highlight, LineOfFire, Pin, TileCard
from walkup_client.ui.descriptions.style import Palette
from walkup_client.ui.descriptions.text import Hint, Line, Text
from walkup_protocol.catalogue import Catalogue
from walkup_protocol.messages import Frame, Snapshot
from walkup_shared.geometry.grid import Point

_Short: TypeAlias = Annotated[str, Meta(max_length=400)]
Sheet: TypeAlias = Menu | Cards | Form | Prompt | Page | Poster | Lobby
"""Any screen but the map's own."""


class Settings(Struct, frozen=True):
    language: str
    palette: Palette
    blood: bool
    glyphs: bool
    unicode: bool
    pace: float
    volume: int
    mute: bool
    spoken: bool
    claimed_keys: tuple[str, ...]
    keys: dict[str, str]
    """The name of each intent's key."""


class Screen(Struct, frozen=True):
    """The top one. See `Stack`."""

    number: int
    typing: bool
    banner: str
    link: str


class Patch(Struct, frozen=True, tag=True):
    """Tiles that a noise would reach, that a blast would catch, or that an enemy's throw will.

    They are `runs` of x, y and length, since a row of an `Area` may be too wide for a script.
    """

    sort: Literal["earshot", "blast", "throw"]
    runs: tuple[tuple[int, int, int], ...]


class Overlays(Struct, frozen=True):
    """What the interface lays over the map. See `Scene`."""

    target: int | None
    focus: Point | None
    noises: tuple[Point, ...]
    traces: tuple[tuple[Point, str], ...]
    shapes: tuple[Highlight | LineOfFire | Patch, ...]


class Plan(Struct, frozen=True):
    """The whole floor is on show. See `FloorPlan`."""

    title: str
    hints: tuple[Hint, ...]
    pan: Point


class Build(Struct, frozen=True):
    name: str
    fired: str
    perks: tuple[str, ...]


class Regions(Struct):
    """The parts of the page that have changed. `clicks` is null unless the HUD is on show."""

    settings: Settings | UnsetType = UNSET
    words: dict[str, str] | UnsetType = UNSET
    pack: str | UnsetType = UNSET
    screen: Screen | UnsetType = UNSET
    sheets: tuple[Sheet, ...] | UnsetType = UNSET
    plan: Plan | UnsetType | None = UNSET
    clicks: Clicks | UnsetType | None = UNSET
    overlays: Overlays | UnsetType = UNSET
    pins: tuple[Pin, ...] | UnsetType = UNSET
    cards: tuple[TileCard, ...] | UnsetType = UNSET
    header: Header | UnsetType = UNSET
    turn: str | UnsetType = UNSET
    status: Status | UnsetType = UNSET
    notices: tuple[Text, ...] | UnsetType = UNSET
    teammates: tuple[Teammate, ...] | UnsetType = UNSET
    enemies: tuple[Enemy, ...] | UnsetType = UNSET
    things: tuple[Thing, ...] | UnsetType = UNSET
    step_odds: StepOdds | UnsetType | None = UNSET
    build: Build | UnsetType = UNSET
    outlook: Outlook | UnsetType | None = UNSET
    log: tuple[Message, ...] | UnsetType = UNSET
    footer: Footer | Entry | UnsetType = UNSET
    card: tuple[Line, ...] | UnsetType = UNSET
    arrival: Arrival | UnsetType | None = UNSET
    timeline: Timeline | UnsetType | None = UNSET


class Update(Struct, tag="update", omit_defaults=True):
    """`heard` answers `keys`. `scroll` is in rows, and `lines` are text mode's."""

    regions: Regions
    heard: bool = False
    catalogue: Catalogue | None = None
    snapshot: Snapshot | None = None
    frames: tuple[Frame, ...] = ()
    legend: dict[str, tuple[Line, ...]] = {}
    scroll: int = 0
    lines: list[str] = []


class Preview(Struct):
    """A few moments of a run, for the title screen."""

    catalogue: Catalogue
    snapshot: Snapshot
    frames: list[Frame]


class Keep(Struct, tag="keep"):
    """Changes to what the browser stores."""

    changes: dict[str, object]


class Place(Struct, tag="place"):
    """The link that brings the page back here, after a reload or a lost link."""

    kind: str
    subject: str


class Bye(Struct, tag="bye"):
    """The page is to `retry` by itself, `reload`, offer to play `again`, or `stop` for good."""

    text: str
    then: Literal["retry", "reload", "again", "stop"] = "again"


class Open(Struct, tag="open"):
    memory: str = ""
    """Whatever the page was last told to keep."""
    entry_link: tuple[str, str, bool, bool] = "", "", False, False
    secret: _Short = ""
    typing: bool = False
    """The page was in the middle of a line when its last link was lost."""
    touch: bool = False
    locale: _Short = ""
    version: _Short = ""
    """That of the page's files."""


class Keys(Struct, tag="keys"):
    keys: Annotated[list[_Short], Meta(max_length=400)]


class Resync(Struct, tag="resync"):
    """The page's view has failed a checksum."""


ToPage: TypeAlias = Update | Keep | Place | Bye
FromPage: TypeAlias = Open | Keys | Resync

# Only a page's `Scroll` needs the hook. It is no value, and the browser scrolls by itself.
encode = Encoder(enc_hook=lambda scroll: None).encode
