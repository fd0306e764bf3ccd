"""One player's place in a run."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct, field

from walkup_protocol.actions import Order, Wait
from walkup_protocol.view import Wound
from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.game.model.knowledge import Knowledge, Memory
from walkup_shared.geometry.grid import Cell


class Control(StrEnum):
    """Who plays a seat. Only `players.seating` changes it."""

    PLAYER = "player"
    AWAY = "away"
    """Nobody is at the keys, and the character fends for itself."""
    SHELTERED = "sheltered"
    """Away, and left in peace for long enough to go into hiding."""
    BOT = "bot"
    GONE = "gone"
    """Out of the party for good."""


class Condition(StrEnum):
    STANDING = "standing"
    DOWN = "down"
    CAPTURED = "captured"
    MAYDAY = "mayday"
    """Fallen alone, and waiting there for another run to answer."""


# To look a member up on its enum costs as much as three calls, and these are wanted at every step.
_PLAYER, _SHELTERED, _GONE = Control.PLAYER, Control.SHELTERED, Control.GONE
_STANDING, _CAPTURED = Condition.STANDING, Condition.CAPTURED


class Captivity(Struct):
    remaining: int = 0
    """Ticks until one who is down is captured, or a captive works loose."""
    escaped_alone: bool = False
    """Has worked loose while nobody else was playing."""


class Pacing(Struct):
    """What the co-op clock keeps for a seat."""

    engaged: bool = False
    """The clock stops for them."""
    timeouts: int = 0
    """In a row."""
    calm_since: int = 0
    """The tick from which one who is away has been left in peace."""


class Load(StrEnum):
    TEAMMATE = "teammate"
    BODY = "body"


class Grip(Struct, frozen=True):
    """What a player is dragging."""

    load: Load
    number: int
    """A teammate's seat, or a body's entity id."""


class SeatStats(Struct):
    actions: int = 0
    shots: int = 0
    hits: int = 0
    kills: int = 0
    takedowns: int = 0
    rescued: int = 0
    revives: int = 0
    freed: int = 0
    wounds: list[Wound] = []
    """The latest, for the recap."""


class Seat(Struct):
    number: int
    floor: int = 1
    entity: int = 0
    ticks: int = 0
    control: Control = Control.PLAYER
    condition: Condition = Condition.STANDING
    order: Order | Wait | None = None
    grip: Grip | None = None
    ping: tuple[int, Cell, int] | None = None
    """The floor, the place and the turn."""
    perks_owed: int = 0
    spent: int = 0
    """The ticks that count toward the party's time."""
    favours: list[str] = []
    knowledge: Knowledge = field(default_factory=Knowledge)
    pacing: Pacing = field(default_factory=Pacing)
    captivity: Captivity = field(default_factory=Captivity)
    deeds: SeatStats = field(default_factory=SeatStats)

    @property
    def attended(self) -> bool:
        return self.control is _PLAYER

    @property
    def away(self) -> bool:
        """Left to itself, whether in hiding or not."""
        return self.control in (Control.AWAY, _SHELTERED)

    @property
    def gone(self) -> bool:
        return self.control is _GONE

    @property
    def absent(self) -> bool:
        """The character is out of the world, where nothing sees it and it sees nothing."""
        return self.condition is _CAPTURED or self.control is _SHELTERED or self.control is _GONE

    @property
    def in_play(self) -> bool:
        return self.control is _PLAYER and self.condition is _STANDING

    @property
    def unattended(self) -> bool:
        """On their feet, with nobody at the keys."""
        return self.control is not _PLAYER and self.condition is _STANDING

    @property
    def turn(self) -> int:
        return self.ticks // TICKS_PER_TURN

    @property
    def memory(self) -> Memory:
        """What they know of the floor that they are on."""
        return self.knowledge.memories[self.floor]

    def drags(self, load: Load) -> bool:
        return self.grip is not None and self.grip.load is load


def release(seats: Iterable[Seat], grip: Grip) -> None:
    """Whoever of these has hold of a load lets go."""
    for seat in seats:
        if seat.grip == grip:
            seat.grip = None
