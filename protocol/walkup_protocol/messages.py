"""Every message that crosses a link, in either direction."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from walkup_protocol.actions import Action, Index
from walkup_protocol.base import Record, Tagged
from walkup_protocol.catalogue import Catalogue
from walkup_protocol.events import Event, Note
from walkup_protocol.limits import Limits
from walkup_protocol.listings import Call, Profile, RunInfo, ScoreTable
from walkup_protocol.view import (
    Area,
    Climb,
    Crew,
    Entity,
    Kit,
    Mark,
    Place,
    Strip,
    Summary,
    Tally,
    Vitals,
)
from walkup_shared.geometry.grid import Point

VERSION = 1

Text: TypeAlias = Annotated[str, Meta(max_length=1024)]


Admission: TypeAlias = Literal["anyone", "named", "invited"]
Stance: TypeAlias = Literal["mute", "block", "invite", "unmute", "unblock", "uninvite", "clear"]


class Hello(Tagged, frozen=True):
    """The first message on a link. Without a name, the visitor can only browse and watch."""

    version: int
    name: Text = ""
    token: Text = ""
    """For a new name, a secret of 20 or more characters becomes its token."""
    language: Text = "en"
    bot: bool = False
    password: Text = ""
    throwaway: bool = False
    """A new name is for testing: it is never ranked, and expires with its runs."""
    claim: bool = True
    """Whether to take the name if nobody has it."""
    wait: bool = True
    """After too many passwords, whether to be answered late, or at once with `too_many_tries`."""


class Browse(Tagged, frozen=True):
    """Leave any run, and ask for the lobby. With `follow`, for its updates as well."""

    follow: bool = False


class ListScores(Tagged, frozen=True):
    """Ask for the score tables."""


class SetPassword(Tagged, frozen=True):
    """Set the account's password, and sign out every other token."""

    password: Text
    old: Text | None = None
    """If given, it must be the password that the account has."""
    wait: bool = True
    """As in `hello`."""


class SignOut(Tagged, frozen=True):
    """End the token that this link signed in with, and go on without a name."""


class Abandon(Tagged, frozen=True):
    """Give up a saved run for good, without starting another."""

    run: Text


class Start(Tagged, frozen=True):
    """Begin a run. Empty fields take the pack's defaults; with no seed, the server picks one."""

    mode: Text = ""
    difficulty: Text = ""
    seed: Text | None = None
    pack: Text = ""
    abandon: Text = ""
    """A saved run to give up, in the same step."""
    admit: Admission = "anyone"
    party: bool = False
    """Make an invite at once."""
    mayday: bool = False
    """Falling alone brings one call for rescue, in place of death."""
    kit: Text = ""
    overtime: Index = 0
    """A level that the profile has opened, in a mode that has it."""


class Join(Tagged, frozen=True):
    """Take a seat in a party: by its invite, or by its run's id if it is open."""

    invite: Text = ""
    run: Text = ""


class Answer(Tagged, frozen=True):
    """Begin a rescue: by a Mayday's code, or by its run's id if it is on the board."""

    code: Text = ""
    run: Text = ""


class Lead(Tagged, frozen=True):
    """What a party's leader can do. Any member can `remove` their own seat."""

    order: Literal["invite", "open", "close", "let_rescuer_in", "countdown", "bot", "remove"]
    seat: Index | None = None
    seconds: Annotated[int, Meta(ge=0, le=600)] = 0


class Resume(Tagged, frozen=True):
    """Take your seat in a run of yours."""

    run: Text


class Watch(Tagged, frozen=True):
    """Watch a player, or a run by its id. With neither, the next live run."""

    player: Text = ""
    run: Text = ""
    seat: Index | None = None
    """Whose view, in a party."""


class Command(Tagged, frozen=True):
    """An action, with an id above any used before in the run, and the last frame seen."""

    id: Index
    seen: Index
    action: Action
    careful: bool = False
    """Refuse it if, from what the player knows, it can hurt them or a teammate."""


class Describe(Tagged, frozen=True):
    """Ask for a pack's catalogue, or in a run for the run's. A language replaces the last."""

    pack: Text = ""
    language: Text = ""


class Fetch(Tagged, frozen=True):
    """Ask for a part of a finished run's replay file. Begin with offset 0."""

    run: Text
    offset: Index = 0


class Resync(Tagged, frozen=True):
    """Ask for a new snapshot."""


class Say(Tagged, frozen=True):
    """A line of chat, for the player and the watchers."""

    text: Text


class Moderate(Tagged, frozen=True):
    """How the player treats one account, in all their runs."""

    name: Text
    stance: Stance


class Admit(Tagged, frozen=True):
    """Who may watch this run. `invited` makes it private."""

    who: Admission


class Report(Tagged, frozen=True):
    """Tell the host of a name or, with `line`, of something that it said in chat."""

    name: Text
    line: Text = ""


ClientMessage: TypeAlias = (
    Hello
    | Browse
    | ListScores
    | SetPassword
    | SignOut
    | Abandon
    | Start
    | Resume
    | Watch
    | Command
    | Resync
    | Say
    | Moderate
    | Admit
    | Join
    | Answer
    | Lead
    | Fetch
    | Describe
    | Report
)


class Welcome(Tagged, frozen=True):
    """The answer to `hello`, `set_password` and `sign_out`."""

    version: int
    limits: Limits
    name: str = ""
    token: str = ""
    """Present when the name has just been claimed, or signed into by password."""
    has_password: bool = False
    packs: tuple[str, ...] = ()
    """Those on offer. The first is the default."""


class Lobby(Tagged, frozen=True):
    """The answer to `browse`. It also comes whenever a run lets its viewer go."""

    live: tuple[RunInfo, ...] = ()
    """At most 100: the most watched, and then the least idle."""
    saved: tuple[RunInfo, ...] = ()
    profile: Profile = Profile()
    playing: int = 0
    """How many live runs there are, listed or not."""
    best: tuple[RunInfo, ...] = ()
    endings: tuple[RunInfo, ...] = ()
    parties: tuple[RunInfo, ...] = ()
    """Live runs that this visitor can join without an invite."""
    calls: tuple[Call, ...] = ()
    """The Maydays that this visitor can answer, and their own."""
    dailies_tried: tuple[str, ...] = ()
    """The packs whose daily tower this visitor has entered today. Another try is unranked."""
    words: dict[str, str] = {}
    """What the games of the listed runs call them, each word under `games.<pack>`."""


class Scores(Tagged, frozen=True):
    """The answer to `list_scores`."""

    tables: tuple[ScoreTable, ...] = ()
    words: dict[str, str] = {}
    """As in `lobby`."""


class Audience(Tagged, frozen=True):
    """Who is watching. It follows the snapshot that begins a visit, and any change."""

    names: tuple[str, ...] = ()
    """At most 50."""
    watchers: int = 0
    """All of them, with a name or without."""
    admit: str = "anyone"
    player_away: bool = False
    stances: dict[str, str] = {}
    """Whom the player has muted, blocked or invited, by the latest. Only the player is told."""
    earlier_stances: dict[str, tuple[str, ...]] = {}
    """Those that hold besides the latest."""


class Member(Record, frozen=True):
    """Who has, or had, a seat. A bot's seat has no name."""

    seat: int
    name: str = ""
    connected: bool = False
    countdown: int = 0
    """The seconds that they have left to act, as of this message."""


class Party(Tagged, frozen=True):
    """What frames cannot hold of a party or a Mayday: names, codes and wall time."""

    run: str
    members: tuple[Member, ...]
    leader: int = 0
    door: str = "invite"
    """Who can join: `invite`, `open`, or `rescuer`."""
    countdown: int = 8
    invite: str = ""
    """Only the leader is told."""
    call: Call | None = None
    rescuers: tuple[RunInfo, ...] = ()
    """The rescues under way."""
    rescuer: str = ""


class Chat(Tagged, frozen=True):
    """A line from the player or a watcher."""

    name: str
    text: str


class Announcement(Tagged, frozen=True):
    """A line from the tower's host, to everyone."""

    text: str


class Reported(Tagged, frozen=True):
    """The answer to `report`."""

    name: str


class Changes(Tagged, frozen=True, kw_only=True):
    """A difference between two views. A field that is absent has not changed."""

    seq: int
    checksum: int
    place: Place | None = None
    """A new floor: forget all tiles and entities before applying the rest."""
    turn: int | None = None
    at: Point | None = None
    sight: Area | None = None
    layers: dict[str, Area] = {}
    """What lies over the tiles in sight. Each replaces the old, or if empty removes it."""
    tiles: tuple[Strip, ...] = ()
    entities: tuple[Entity, ...] = ()
    gone: tuple[int, ...] = ()
    vitals: Vitals | None = None
    kit: Kit | None = None
    tally: Tally | None = None
    order: str | None = None
    """The standing order under way. Empty when input is awaited."""
    summary: Summary | None = None
    crew: Crew | None = None
    marks: tuple[Mark, ...] | None = None
    """All of this floor's. A new `place` clears them."""
    climb: Climb | None = None


class Snapshot(Changes, frozen=True, kw_only=True):
    """All that the viewer knows, as its difference from knowing nothing."""

    run: str
    player: str
    watching: bool = False
    last_command: int = 0
    history: tuple[Note, ...] = ()
    chat: tuple[Chat, ...] = ()
    """The latest lines that were said while this viewer was there."""
    daily: str = ""
    """For a daily run, `ranked` or `unranked`."""


class Frame(Changes, frozen=True, kw_only=True):
    """What one input changed."""

    done: int | None = None
    """The command that this frame answers."""
    events: tuple[Event, ...] = ()
    warning: bool = False
    """A new danger: commands sent before this frame was seen are refused."""
    stopped: str = ""
    """Why the standing order ended."""


class Tape(Tagged, frozen=True):
    """The answer to `fetch`. `size` is that of the whole file."""

    run: str
    offset: int
    size: int
    data: bytes


class Refused(Tagged, frozen=True):
    """The answer to a command that did nothing. The word `refusal.<code>` explains it."""

    id: int
    code: str


class Error(Tagged, frozen=True):
    """The answer to any other message that failed. After a fatal one the link closes."""

    code: str
    detail: str = ""
    fatal: bool = False
    retry: bool = False
    """Connecting again later may work."""
    reason: str = ""
    """The host's own words, for a ban or a kick. The detail has them too."""


ServerMessage: TypeAlias = (
    Welcome
    | Catalogue
    | Lobby
    | Scores
    | Snapshot
    | Frame
    | Refused
    | Error
    | Audience
    | Chat
    | Announcement
    | Party
    | Tape
    | Reported
)
