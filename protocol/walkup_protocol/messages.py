"""Every message that crosses a link, in either direction."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from walkup_protocol.actions import Action, Index
from walkup_protocol.base import Record, Tagged
from walkup_protocol.catalogue import Catalogue
from walkup_protocol.events import Event, Note
from walkup_protocol.view import Area, Entity, Kit, Place, Strip, Summary, Tally, Vitals
from walkup_shared.grid import Point

VERSION = 1

Text: TypeAlias = Annotated[str, Meta(max_length=1024)]


class Hello(Tagged, frozen=True):
    """The first message on a link. Without a name, the visitor can only browse and watch."""

    version: int
    name: Text = ""
    token: Text = ""
    language: Text = "en"
    bot: bool = False


class Browse(Tagged, frozen=True):
    """Leave any run, and ask for the lobby."""


class Start(Tagged, frozen=True):
    """Begin a run. Empty fields take the pack's defaults; with no seed, the server picks one."""

    mode: Text = ""
    difficulty: Text = ""
    seed: Text | None = None
    pack: Text = ""
    abandon: Text = ""
    """A saved run to give up, in the same step."""


class Resume(Tagged, frozen=True):
    run: Text


class Watch(Tagged, frozen=True):
    player: Text


class Command(Tagged, frozen=True):
    """An action, with an id above any used before in the run, and the last frame seen."""

    id: Index
    seen: Index
    action: Action


class Resync(Tagged, frozen=True):
    """Ask for a new snapshot."""


ClientMessage: TypeAlias = Hello | Browse | Start | Resume | Watch | Command | Resync


class Welcome(Tagged, frozen=True):
    version: int
    name: str = ""
    token: str = ""
    """Present once, when the name has just been claimed."""


class RunInfo(Record, frozen=True):
    """A run as the lobby lists it. `outcome`, `seed` and `digest` are empty until it ends."""

    id: str
    player: str
    mode: str
    difficulty: str
    floor: int
    turn: int
    rescued: int = 0
    outcome: str = ""
    killed_by: str = ""
    seed: str = ""
    digest: str = ""


class Profile(Record, frozen=True):
    """What outlives a player's runs."""

    runs: int = 0
    wins: int = 0
    best_floor: int = 0
    rescued: int = 0
    kills: int = 0
    history: tuple[RunInfo, ...] = ()
    """The latest endings, newest first."""


class Lobby(Tagged, frozen=True):
    """The answer to `browse`. It also comes whenever a run lets its viewer go."""

    live: tuple[RunInfo, ...] = ()
    saved: tuple[RunInfo, ...] = ()
    profile: Profile = Profile()


class Changes(Tagged, frozen=True, kw_only=True):
    """A difference between two views. A field that is absent has not changed."""

    seq: int
    checksum: int
    place: Place | None = None
    """A new floor: forget all tiles and entities before applying the rest."""
    turn: int | None = None
    at: Point | None = None
    sight: Area | None = None
    tiles: tuple[Strip, ...] = ()
    entities: tuple[Entity, ...] = ()
    gone: tuple[int, ...] = ()
    vitals: Vitals | None = None
    kit: Kit | None = None
    tally: Tally | None = None
    order: str | None = None
    """The standing order under way. Empty when input is awaited."""
    summary: Summary | None = None


class Snapshot(Changes, frozen=True, kw_only=True):
    """All that the viewer knows, as its difference from knowing nothing."""

    run: str
    player: str
    watching: bool = False
    last_command: int = 0
    history: tuple[Note, ...] = ()


class Frame(Changes, frozen=True, kw_only=True):
    """What one input changed."""

    done: int | None = None
    """The command that this frame answers."""
    events: tuple[Event, ...] = ()
    warning: bool = False
    """A new danger: commands sent before this frame was seen are refused."""
    stopped: str = ""
    """Why the standing order ended."""


class Refused(Tagged, frozen=True):
    """The answer to a command that did nothing. The word `refusal.<code>` explains it."""

    id: int
    code: str


class Error(Tagged, frozen=True):
    """The answer to any other message that failed. After a fatal one the link closes."""

    code: str
    detail: str = ""
    fatal: bool = False


ServerMessage: TypeAlias = Welcome | Catalogue | Lobby | Snapshot | Frame | Refused | Error
