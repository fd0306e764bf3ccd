"""The facts of what happened, as the rules report them."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from walkup_server.game.model.entities import Entity
from walkup_shared.geometry.grid import Cell, Mask


class Subject(Struct, frozen=True, gc=False):
    """An entity as it was when something happened."""

    id: int
    kind: str
    at: Cell
    seat: int | None


def subject_of(entity: Entity) -> Subject:
    return Subject(entity.id, entity.kind, entity.at, entity.seat)


def subject_at(at: Cell, kind: str = "", seat: int | None = None) -> Subject:
    """A cause that is nobody: a fire, a blast, the building."""
    return Subject(0, kind, at, seat)


class _Fact(Struct, frozen=True):
    who: Subject


class Moved(_Fact, frozen=True):
    source: Cell


class Arrived(_Fact, frozen=True):
    zone: str
    first_time: bool
    same_zone: bool


class Reshaped(_Fact, frozen=True):
    """A door opened or closed, or something broke."""

    at: Cell
    was: str
    broke: bool = False


class Fired(_Fact, frozen=True):
    target: Subject
    weapon: str
    chance: int
    rolls: tuple[bool, ...]
    damage: int
    """Of each hit."""


class Struck(_Fact, frozen=True):
    target: Subject
    damage: int


class TookDown(_Fact, frozen=True):
    target: Subject
    resisted: bool = False
    helped: bool = False


class Died(_Fact, frozen=True):
    killer: Subject
    fallen: Entity
    """As it fell. It is no longer on the floor."""


class GaveUp(_Fact, frozen=True):
    to: Subject
    fallen: Entity


class Retreated(_Fact, frozen=True):
    """An enemy has got away from the floor."""


class Triggered(_Fact, frozen=True):
    source: str
    """The word for the perk, the item, the effect or the creature whose trigger fired."""


class Harmed(_Fact, frozen=True):
    """By anything but a blow or a shot that was meant for them."""

    by: str
    damage: int


class HostageHurt(_Fact, frozen=True):
    """By a player's blast."""

    killed: bool


class Sprayed(_Fact, frozen=True):
    """A shot at a place."""

    at: Cell


class Threw(_Fact, frozen=True):
    item: str
    to: Cell
    """Where it lands."""


class Erupted(_Fact, frozen=True):
    area: Mask


class Sound(StrEnum):
    STEPS = "steps"
    VOICE = "voice"
    GUNFIRE = "gunfire"
    GLASS = "glass"
    CLATTER = "clatter"
    BLAST = "blast"
    ALARM = "alarm"


class Sounded(_Fact, frozen=True):
    sound: Sound
    earshot: Mask


class Shifted(_Fact, frozen=True):
    """Light or smoke may have changed what can be seen."""


class Shouted(_Fact, frozen=True):
    tactic: str
    warning: bool = False


class Called(_Fact, frozen=True):
    """A squad's new plan, or the end of its plans, said aloud."""

    call: str
    earshot: Mask


class Deed(StrEnum):
    VAULTED = "vaulted"
    PUSHED = "pushed"
    FLIPPED = "flipped"
    SWITCHED = "switched"
    UNLOCKED = "unlocked"
    OPENED = "opened"
    HID = "hid"
    WINDED = "winded"
    PRESSED = "pressed"
    GRABBED = "grabbed"
    LET_GO = "let_go"
    STOWED = "stowed"
    SET = "set"
    DISARMED = "disarmed"
    SAW_BODY = "saw_body"
    SAW_BLOOD = "saw_blood"
    SAW_DOOR = "saw_door"
    ENTERED = "entered"
    SWUNG = "swung"
    GOT_KEY = "got_key"
    FITTED = "fitted"
    CHOSE = "chose"
    RESTED = "rested"
    USED_ABILITY = "used_ability"
    UNMASKED = "unmasked"
    BUILT = "built"
    PATCHED_UP = "patched_up"
    ORDERED_FIRE = "ordered_fire"
    DROPPED_GUN = "dropped_gun"
    LOST_TRACK = "lost_track"
    SHUT_OUT = "shut_out"
    RAISED = "raised"
    INTERRUPTED = "interrupted"


class Did(_Fact, frozen=True):
    """A deed that needs only telling. `subject` is the word for what it was done to."""

    deed: Deed
    subject: str = ""


class News(StrEnum):
    POWER_OFF = "power_off"
    POWER_ON = "power_on"
    ALARM = "alarm"
    RADIO = "radio"
    SQUAD = "squad"
    PURSUED = "pursued"
    COUNTDOWN = "countdown"
    REPRIEVE = "reprieve"
    EXECUTION = "execution"


class Announced(_Fact, frozen=True):
    """All on the floor know of it."""

    news: News
    count: int = 0


class Told(_Fact, frozen=True):
    """A line for one player, or if `who` is nobody for all on the floor."""

    line: str
    words: dict[str, int | str] = {}
    tone: str = ""
    everywhere: bool = False
    """It is for the whole party, on whatever floor."""


class Identified(_Fact, frozen=True):
    guise: str
    item: str


class Faltered(_Fact, frozen=True):
    """A player's health has just become low."""


class Noticed(_Fact, frozen=True):
    at: Cell
    """Where it takes a foe to be."""


class Glimpsed(_Fact, frozen=True):
    """An enemy has half seen a player."""


class Sighted(_Fact, frozen=True):
    """It came into one player's view."""


class Stirred(_Fact, frozen=True):
    """An enemy heard something, and will look into it."""


class Fled(_Fact, frozen=True):
    pass


class Aimed(_Fact, frozen=True):
    pass


class Handling(StrEnum):
    TOOK = "took"
    DROPPED = "dropped"
    WORE = "wore"
    REMOVED = "removed"
    DREW = "drew"
    RELOADED = "reloaded"
    CONSUMED = "consumed"
    RECEIVED = "received"
    OVERFLOWED = "overflowed"
    FOUND = "found"
    COLLECTED = "collected"


class Handled(_Fact, frozen=True):
    how: Handling
    item: str
    count: int = 0


class Healed(_Fact, frozen=True):
    amount: int


class Affected(_Fact, frozen=True):
    effect: str
    began: bool


class Mapped(_Fact, frozen=True):
    pass


class Freed(_Fact, frozen=True):
    hostage: Subject


class Tossed(_Fact, frozen=True):
    catcher: Subject
    item: str


class Fate(StrEnum):
    JOINED = "joined"
    LEFT = "left"
    DEPUTISED = "deputised"
    TIMED_OUT = "timed_out"
    AWAY = "away"
    SHELTERED = "sheltered"
    RETURNED = "returned"
    TOOK_STAIRS = "took_stairs"
    DOWN = "down"
    DRAGGED = "dragged"
    REVIVED = "revived"
    CAPTURED = "captured"
    FREED = "freed"
    ESCAPED = "escaped"
    PINGED = "pinged"
    MAYDAY = "mayday"
    RESCUED = "rescued"
    ANSWERED = "answered"


class Befell(_Fact, frozen=True):
    """News of a member of the party, which all of it hears wherever they are."""

    what: Fate


def befell(player: Entity, what: Fate) -> Befell:
    return Befell(subject_of(player), what)


Fact: TypeAlias = (
    Moved
    | Arrived
    | Reshaped
    | Fired
    | Struck
    | TookDown
    | Died
    | GaveUp
    | Retreated
    | Triggered
    | Harmed
    | HostageHurt
    | Sprayed
    | Threw
    | Erupted
    | Sounded
    | Shifted
    | Shouted
    | Called
    | Did
    | Announced
    | Told
    | Identified
    | Faltered
    | Noticed
    | Glimpsed
    | Sighted
    | Stirred
    | Fled
    | Aimed
    | Handled
    | Healed
    | Affected
    | Mapped
    | Freed
    | Tossed
    | Befell
)


def is_for_all(fact: Fact) -> bool:
    """Whether the whole party hears of it, wherever they are."""
    return isinstance(fact, Befell) or (isinstance(fact, Told) and fact.everywhere)
