"""What an action returns: the facts of what happened, or why nothing did."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from walkup_server.game.components import Entity
from walkup_shared.grid import Cell


class Figure(NamedTuple):
    """An entity as it was when something happened."""

    id: int
    kind: str
    at: Cell
    seat: int | None


def figure(entity: Entity) -> Figure:
    return Figure(entity.id, entity.kind, entity.at, entity.seat)


class _Fact(Struct, frozen=True):
    who: Figure


class Moved(_Fact, frozen=True):
    source: Cell


class Arrived(_Fact, frozen=True):
    zone: str
    first_time: bool


class Reshaped(_Fact, frozen=True):
    """A door opened or closed, or something broke."""

    at: Cell
    was: str
    broke: bool = False


class Fired(_Fact, frozen=True):
    target: Figure
    weapon: str
    chance: int
    rolls: tuple[bool, ...]
    damage: int
    """Of each hit."""


class Struck(_Fact, frozen=True):
    target: Figure
    damage: int


class TookDown(_Fact, frozen=True):
    target: Figure
    resisted: bool = False
    helped: bool = False


class Died(_Fact, frozen=True):
    pass


class Faltered(_Fact, frozen=True):
    """A player's health has just become low."""


class Noticed(_Fact, frozen=True):
    pass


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
    hostage: Figure


class Tossed(_Fact, frozen=True):
    catcher: Figure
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
    return Befell(figure(player), what)


Fact: TypeAlias = (
    Moved
    | Arrived
    | Reshaped
    | Fired
    | Struck
    | TookDown
    | Died
    | Faltered
    | Noticed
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


class Done(NamedTuple):
    cost: int
    facts: Sequence[Fact] = ()


class Refusal(StrEnum):
    """Why an action did nothing. A refused action changes no state at all."""

    BLOCKED = "blocked"
    NO_GUN = "no_gun"
    NO_OTHER_GUN = "no_other_gun"
    NO_TARGET = "no_target"
    EMPTY = "empty"
    LOADED = "loaded"
    NO_AMMO = "no_ammo"
    AIMED = "aimed"
    NO_ITEM = "no_item"
    PACK_FULL = "pack_full"
    POOL_FULL = "pool_full"
    PACK_NEEDED = "pack_needed"
    UNHURT = "unhurt"
    NOTHING_THERE = "nothing_there"
    DOORWAY_BLOCKED = "doorway_blocked"
    NO_STAIRS = "no_stairs"
    STAIRS_UNKNOWN = "stairs_unknown"
    HUNTED = "hunted"
    WATCHED = "watched"
    NO_ROUTE = "no_route"
    EXPLORED = "explored"
    ARRIVED = "arrived"
    NO_TEAMMATE = "no_teammate"
    FOLLOWED = "followed"
    FALLEN = "fallen"
    RUN_OVER = "run_over"
    NOT_READY = "not_ready"


Outcome: TypeAlias = Done | Refusal
