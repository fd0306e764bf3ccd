"""What the rules keep about a fight: intents, an enemy's aim, and squads."""

from enum import StrEnum

from msgspec import Struct

from walkup_shared.geometry.grid import Cell


class Act(StrEnum):
    """The sorts of thing that an alert enemy does."""

    SHOOT = "shoot"
    STRIKE = "strike"
    THROW = "throw"
    MARK = "mark"
    """Announce an attack on some tiles."""
    HIT_MARKED = "hit_marked"
    MOVE = "move"
    RELOAD = "reload"
    AIM = "aim"
    WORK = "work"
    """Call, heal, build or the like. The tactic says which."""
    WAIT = "wait"


ATTACKS = frozenset({Act.SHOOT, Act.STRIKE, Act.THROW, Act.MARK})
"""No enemy does one of these without having shown it."""
AIMED_MARKS = ("watch_lane", "volley")
"""The tactics whose marked tiles endanger only players."""


class Intent(Struct, omit_defaults=True, gc=False):
    """What an alert enemy has shown that it will do next."""

    tactic: str
    act: Act
    cost: int
    """Of one such action."""
    until: int
    """The floor's tick of the players' next ordinary turn. Until then it does nothing more."""
    target: int = 0
    """The id of the player whom it is about."""
    path: list[Cell] = []
    at: Cell | None = None
    item: str = ""
    count: int = 0
    """The actions until its work is finished."""
    warned: bool = True
    """Whether the target of an attack has had the chance of a move since it showed."""
    begun: bool = False


class Zeroing(Struct, array_like=True, gc=False):
    """An enemy's shots in a row at one player, who stood at `origin` for the first."""

    target: int
    origin: Cell
    shots: int = 0


class SquadPlan(StrEnum):
    GATHER = "gather"
    ENTER = "enter"
    OPEN_FIRE = "open_fire"
    PIN_AND_FLANK = "pin_and_flank"
    FLUSH = "flush"
    FALL_BACK = "fall_back"


class Squad(Struct, omit_defaults=True):
    """Enemies who act on one plan. It holds nothing that none of them perceived."""

    leader: int
    members: list[int]
    foe_at: Cell
    """Where one of them last saw a player."""
    plan: SquadPlan | None = None
    turns: int = 0
    """Spent on this plan."""
    camp: Cell | None = None
    camped: int = 0
    """For how many turns the foe has been at `camp` or beside it, as far as they know."""
    chosen: int = 0
    """The member who goes round, or throws."""
    relay: int = 0
    """The member whose radio holds them together."""
    strength: int = 0
    """The most health that they have had between them."""
    refuge: Cell | None = None
    """Where they fall back to, or once did."""
    overheard: list[int] = []
    """The seats that heard the plan called, or saw it."""

    @property
    def has_fallen_back(self) -> bool:
        return self.refuge is not None and self.plan is not SquadPlan.FALL_BACK
