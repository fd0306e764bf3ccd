"""Entities, and the components that make one a person, an item or a hostage.

None of them leads back to its owner, so the garbage collector is told to pass them over.
"""

from enum import StrEnum
from functools import cached_property
from sys import intern

from msgspec import Struct

from walkup_server.content.schema.creatures import Routine
from walkup_server.content.schema.pack import Totals
from walkup_server.engine.dice import Dice
from walkup_server.engine.energy import Energy
from walkup_server.engine.entities import Placed, Roster
from walkup_server.game.model.fighting import Intent, Zeroing
from walkup_shared.geometry.grid import Cell, Direction


class ItemInstance(Struct, array_like=True, gc=False):
    """An item, wherever it is. `count` is the rounds in a gun or a box of ammunition."""

    kind: str
    count: int = 0
    fitted: str = ""


class Body(Struct, omit_defaults=True, gc=False):
    health: int
    max_health: int
    effects: dict[str, int] = {}
    """Ticks left, by effect."""
    lasting: list[str] = []
    """The effects of the tower rules that are in force."""
    crouched: bool = False
    exposed: bool = False
    """Stood up to fire, and has not acted since."""
    aimed: bool = False
    absent: bool = False
    """A player who is out of the world for now: in hiding, captured or gone."""
    fatigue: int = 0
    """Stamina that has been spent."""
    sprinting: bool = False
    pressing: bool = False
    owed_a_move: bool = False
    """A player who has been stunned, and has not acted since."""
    perks: list[str] = []
    firings: dict[str, tuple[int, int]] = {}
    """For each trigger that has a limit: the period in which it last fired, and how often."""
    trigger_rolls: int = 0
    given_time_at: tuple[int, int] | None = None
    """The floor and the tick."""
    dodge: tuple[int, int] = (0, 0)
    """The points that its last move earned, and the floor's last tick on which they count."""
    trail: list[tuple[Cell, int]] = []
    """The tiles that it has lately left, and when."""
    cover: Cell | None = None
    """The furniture that it is fighting from behind."""


class Gear(Struct, omit_defaults=True, gc=False):
    worn: dict[str, ItemInstance] = {}
    in_hand: str = ""
    pack: list[ItemInstance] = []
    ammo: dict[str, int] = {}

    @property
    def gun(self) -> ItemInstance | None:
        return self.worn.get(self.in_hand)


class Awareness(StrEnum):
    CALM = "calm"
    SUSPICIOUS = "suspicious"
    ALERT = "alert"
    SEARCHING = "searching"
    WARY = "wary"


CALM, SUSPICIOUS, ALERT = Awareness.CALM, Awareness.SUSPICIOUS, Awareness.ALERT
SEARCHING, WARY = Awareness.SEARCHING, Awareness.WARY


class Mind(Struct, omit_defaults=True, gc=False):
    """What an enemy believes and intends. It holds nothing that the enemy did not perceive."""

    routine: Routine
    facing: Direction
    beat: list[Cell]
    """The places that it patrols in turn, or its one post."""
    state: Awareness = Awareness.CALM
    """Changed only by `enemy_states`."""
    lead: Cell | None = None
    """Where it last saw or heard somebody."""
    route: list[Cell] = []
    glance: Direction | None = None
    """Where it will look next."""
    patience: int = 0
    tactic: str = ""
    streak: int = 0
    """For how many actions in a row it has followed that tactic, without a step if it is work."""
    cooldown: int = 0
    """Actions until it can next mark a lane, order a volley or call a squad."""
    intent: Intent | None = None
    zeroing: Zeroing | None = None
    quarry: int = 0
    """The id of the player whom it last saw."""
    pinned_from: Cell | None = None
    glimpsed: bool = False
    """It has seen something, and is about to look again."""
    examined: bytes = b""
    """The clues that it has already seen."""
    stale: int = 0
    """For how many of its actions the lead has not changed."""
    unease: int = 0
    """Actions until one who is wary is calm again."""
    marked: list[Cell] = []
    """The tiles that its next action will hit."""
    spent: list[str] = []
    """Tactics that it can use only once."""
    empty_handed: bool = False


class Actor(Struct, omit_defaults=True, gc=False):
    """What everyone who takes turns has. Each rolls their own dice, so none affects another's."""

    body: Body
    gear: Gear
    energy: Energy
    dice: Dice


class Captive(Struct, gc=False):
    """Marks a hostage. A `friend` is a captured player: of this run if `seat` says so."""

    friend: bool = False
    seat: int | None = None
    captor: int = 0
    countdown: int = 0
    impostor: bool = False
    wounds: int = 0


class Armed(Struct, gc=False):
    """Marks a device. `seat` is whoever set or threw it, if a player did."""

    ticks: int | None = None
    seat: int | None = None


class Ally(Struct, gc=False):
    """Marks remains that fire for a player."""

    seat: int
    rounds: int


class Entity(Placed):
    actor: Actor | None = None
    mind: Mind | None = None
    seat: int | None = None
    thing: ItemInstance | None = None
    captive: Captive | None = None
    armed: Armed | None = None
    contents: list[ItemInstance] | None = None
    was: str = ""
    """Of remains, the kind of enemy that a medic could make of them."""
    ally: Ally | None = None
    cabinet: int = 0
    """Of an item, the id of the container that gives only one of its things."""

    @property
    def solid(self) -> bool:
        return self.is_present or self.captive is not None

    @property
    def is_hostage(self) -> bool:
        """A real one: no player, and no impostor."""
        return self.captive is not None and not (self.captive.friend or self.captive.impostor)

    @property
    def is_present(self) -> bool:
        return self.actor is not None and not self.actor.body.absent

    @property
    def body(self) -> Body:
        assert self.actor is not None
        return self.actor.body

    @property
    def gear(self) -> Gear:
        assert self.actor is not None
        return self.actor.gear

    @property
    def energy(self) -> Energy:
        assert self.actor is not None
        return self.actor.energy

    @property
    def dice(self) -> Dice:
        assert self.actor is not None
        return self.actor.dice

    @property
    def enemy_mind(self) -> Mind:
        """The mind of an entity that is known to have one."""
        assert self.mind is not None, f"a {self.kind} has no mind"
        return self.mind


class Population(Roster[Entity]):
    """An entity gains or loses no component while it is on a floor, so these lists stay true."""

    def share_names(self) -> None:
        """Keep one copy of each kind's name, where decoding has made many."""
        for one in self.members:
            one.kind, one.was = intern(one.kind), intern(one.was)
            if one.thing:
                one.thing.kind = intern(one.thing.kind)

    @cached_property
    def actors(self) -> list[Entity]:
        return [one for one in self.members if one.actor]

    @cached_property
    def enemies(self) -> list[Entity]:
        return [one for one in self.members if one.mind]

    @cached_property
    def characters(self) -> list[Entity]:
        return [one for one in self.members if one.seat is not None]

    @cached_property
    def captives(self) -> list[Entity]:
        return [one for one in self.members if one.captive]

    @cached_property
    def devices(self) -> list[Entity]:
        return [one for one in self.members if one.armed]

    @cached_property
    def fixtures(self) -> list[Entity]:
        """All that takes no turns."""
        return [one for one in self.members if not one.actor]

    @cached_property
    def builds(self) -> dict[int, tuple[object, Totals]]:
        """By id: what a creature was last built from, and the result."""
        return {}

    @cached_property
    def allies(self) -> list[Entity]:
        return [one for one in self.members if one.ally]

    @cached_property
    def remains(self) -> list[Entity]:
        return [one for one in self.fixtures if not (one.thing or one.captive or one.armed)]
