"""The parts of what one player knows."""

from typing import Self

from walkup_protocol.base import Record
from walkup_protocol.catalogue import Gun
from walkup_shared.geometry.grid import STRIDE, Mask, Point, cell

_ROW = (1 << STRIDE) - 1


class Area(Record, frozen=True, array_like=True):
    """A set of tiles: bit `i` of `rows[j]` is the tile at (`x + i`, `y + j`)."""

    x: int
    y: int
    rows: tuple[int, ...]

    @classmethod
    def of(cls, mask: Mask) -> Self:
        if not mask:
            return cls(0, 0, ())
        y = ((mask & -mask).bit_length() - 1) // STRIDE
        mask >>= y * STRIDE
        rows, columns = [], 0
        while mask:
            rows.append(mask & _ROW)
            columns |= rows[-1]
            mask >>= STRIDE
        x = (columns & -columns).bit_length() - 1
        return cls(x, y, tuple([row >> x for row in rows]))

    def mask(self) -> Mask:
        mask = 0
        for row in reversed(self.rows):
            mask = mask << STRIDE | row
        return mask << cell(self.x, self.y)


class Strip(Record, frozen=True, array_like=True):
    """The terrain of neighbouring tiles in one row, from (`x`, `y`) eastward."""

    x: int
    y: int
    terrain: tuple[int, ...]


class Odds(Record, frozen=True):
    """The chance of a shot in percent, and how it comes about."""

    chance: int
    base: int
    range: int = 0
    """Points lost to distance."""
    aim: int = 0
    cover: int = 100
    """The percentage that cover leaves."""
    behind: tuple[Point, ...] = ()
    """The tiles that give that cover."""
    extra: int = 0
    """Points from perks, gear and effects, on either side. They count before cover."""
    extra_damage: int = 0
    time: int = 100
    """The percentage of the gun's usual time that the shot takes."""
    dodge: int = 0
    """Points lost to the target's last move. They count before cover."""
    zeroing: int = 0
    """Points gained by earlier shots. They count after cover."""
    flanking: int = 0
    """Damage added, since the target's cover faces another way."""
    damage: int = 0
    """What each round that hits would do, all told."""


class Intent(Record, frozen=True):
    """All that an alert enemy will do before the viewer's next ordinary turn, unless it is foiled.

    `act` is `shoot`, `strike`, `throw`, `mark`, `hit_marked`, `move`, `reload`, `aim`, `work` or
    `wait`. A client takes an unknown one for `work`.
    """

    act: str
    tactic: str = ""
    times: int = 1
    """How often it does it, at most. 0 is not until later."""
    seat: int | None = None
    """The player whom it is meant for."""
    odds: Odds | None = None
    """Of a shot or a blow at the viewer, if they stay where they are."""
    path: tuple[Point, ...] = ()
    """Its steps, for as long as they are in sight."""
    at: Point | None = None
    """Where its throw lands or its work is done, if that is in sight."""
    item: str = ""
    count: int = 0
    """Its actions until the work is finished."""
    risk: int = 0
    step_risks: tuple[int, ...] = ()
    """The chance that it hits the viewer at least once: in a turn where they stand, and in a step
    each way, clockwise from north, however long that takes."""


class Entity(Record, frozen=True):
    """Something on the map: in view, or, if it does not move, remembered."""

    id: int
    kind: str
    at: Point
    count: int = 0
    """Rounds in a box of ammunition or in a gun."""
    health: int = 0
    state: str = ""
    """`calm`, `suspicious`, `alert`, `searching` or `wary`."""
    doing: str = ""
    """What sets it apart just now: `aiming`, `unloaded`, or the name of a tactic."""
    effects: tuple[str, ...] = ()
    cone: Area | None = None
    next: Point | None = None
    """The tile that it will step to or turn toward."""
    odds: Odds | None = None
    """The viewer's shot at it."""
    threat: int = 0
    """Its chance to hit the viewer, in percent."""
    facing: str = ""
    intent: Intent | None = None
    step_threats: tuple[int, ...] = ()
    """`threat` after a step each way, clockwise from north. 0 if it would have no shot."""
    zeroed: int = 0
    """How many of its earlier shots at the viewer count toward its next."""
    plan: str = ""
    """That of its squad, if it has one."""
    leads: bool = False


class Route(Record, frozen=True):
    """What the sign over a staircase says of the floor that it leads to."""

    zone: str
    prize: str = ""
    hazard: str = ""
    """A tower rule."""


class Mark(Record, frozen=True):
    """Roughly where something is that the viewer has not seen yet.

    `sort` is `hostage`, `cabinet`, `refuge`, `prize`, `gear`, `lieutenant`, `objective`, `stairs`
    or `enemy`. `at` is the middle of a square, `Figures.mark_size` tiles a side, that holds it.
    """

    sort: str
    subject: str
    """The word for it."""
    at: Point


class Storey(Record, frozen=True):
    """A floor that the party has reached."""

    floor: int
    zone: str
    minutes: int = 0
    """Until midnight, when it was first reached."""
    prize: str = ""
    hazard: str = ""


class Lieutenant(Record, frozen=True):
    """`state` is `waiting`, `retreated` or `beaten`. `rule` is the tower rule that he imposes."""

    kind: str
    floor: int
    rule: str
    state: str


class Climb(Record, frozen=True):
    """The run so far, and what is known to lie ahead."""

    storeys: tuple[Storey, ...]
    lieutenants: tuple[Lieutenant, ...] = ()
    finale: str = ""
    """Empty until a memo has given it away, or the last floor is reached."""
    overtime: int = 0
    heat_rules: tuple[str, ...] = ()
    """The tower rule of each level of heat, from the first."""


class Place(Record, frozen=True):
    floor: int
    floors: int
    zone: str
    width: int
    height: int
    onward: str = ""
    """Which way the stairs to the next floor go; empty on the last."""
    rescue: int = 0
    """In answer to a Mayday, the floor on which the captive is held."""
    routes: tuple[str, ...] = ()
    """Where there is a choice, the zones that the main stairs and the service stairs lead to."""
    homeward: bool = False
    """The run has turned back, to leave the way that it came. `onward` is then the way back."""
    signs: tuple[Route, ...] = ()
    """One for each staircase that leads on, the main one first, if it names a prize or a hazard."""


class Vitals(Record, frozen=True):
    health: int
    max_health: int
    stats: dict[str, int]
    crouched: bool = False
    aimed: bool = False
    effects: dict[str, int] = {}
    """Turns left, by effect."""
    stamina: int = 0
    sprinting: bool = False
    hidden: bool = False
    dragging: bool = False
    noise: int = 0
    """That of a step on bare floor."""
    perks: tuple[str, ...] = ()
    offer: tuple[str, ...] = ()
    """The perks of which one can be chosen now."""
    times: dict[str, int] = {}
    """For `step`, `reload` and `throw`, the percentage of the usual time, unless 100."""
    build: str = ""
    """The word for what the perks add up to: a capstone, or a family."""
    favours: tuple[str, ...] = ()


class Carried(Record, frozen=True):
    kind: str
    count: int = 0
    fitted: str = ""
    gun: Gun | None = None
    """With an attachment `fitted`, the gun as that makes it."""


class Kit(Record, frozen=True):
    worn: dict[str, Carried]
    in_hand: str
    """The slot of the gun in hand; empty if there is none."""
    pack: tuple[Carried, ...]
    capacity: int
    ammo: dict[str, int]
    keys: dict[str, int] = {}
    """These belong to the whole party."""


class Task(Record, frozen=True):
    """The floor's objective, while it is open."""

    objective: str
    left: int
    turns: int = 0
    """On its clock, if one is running."""
    bars: bool = False
    """Whether the stairs are shut until it is done."""
    terrain: str = ""
    """What has to be walked into, if anything."""


class Clock(Record, frozen=True):
    """The time until midnight."""

    minutes: int
    """Negative once it has passed."""
    budget: int
    """The minutes that the run began with."""
    turns: int
    """In a minute."""


class Tally(Record, frozen=True):
    rescued: int = 0
    captive: int = 0
    """Hostages still tied up on this floor."""
    kills: int = 0
    lost: int = 0
    heat: int = 0
    countdown: int = 0
    """Turns until a captor on this floor shoots a hostage, if one has begun to count."""
    task: Task | None = None
    lesson: str = ""
    fuse: int = 0
    """Turns until a blast on the viewer's tile, if one is coming."""
    clock: Clock | None = None
    tower_rules: tuple[str, ...] = ()
    """Those in force on this floor."""
    heat_tenths: int = 0
    """Of the way to the next level."""
    next_rule: str = ""
    """The tower rule that the next level of heat brings."""
    takeoff: int = 0
    """Turns until the last enemy gets away, and the run is lost, once that count has begun."""


class Mate(Record, frozen=True):
    """One member of the party, the viewer included."""

    seat: int
    floor: int
    at: Point
    health: int
    max_health: int
    state: str
    """What they are doing, or what has become of them."""
    turns: int = 0
    """Until one who is down is captured, or a captive works loose."""
    ping: tuple[int, int, int] | None = None
    """The floor, x and y."""
    weapon: str = ""
    """The kind of gun in their hand."""
    crouched: bool = False


PARTY_ORDERS = ("follow", "hold", "poise")
"""The states, and orders, that leave a player's keys free."""
UNATTENDED = ("away", "sheltered", "bot")
"""The states of a member who is on their feet with nobody at the keys."""


class Crew(Record, frozen=True):
    """The viewer's party. A run played alone has none."""

    seat: int
    eyes: int
    """Whose view this is: the viewer's own, or while captured a teammate's."""
    mates: tuple[Mate, ...]
    ready: bool = False
    """Whether an action that takes time would be accepted."""
    engaged: bool = False
    dragging: bool = False


class Share(Record, frozen=True):
    """One member's part in a party's run."""

    seat: int
    kills: int
    rescued: int
    revives: int
    freed: int
    """Teammates untied."""


class Wound(Record, frozen=True):
    turn: int
    by: str
    damage: int
    left: int
    weapon: str = ""
    chance: int = 100


class Summary(Record, frozen=True):
    """How a run ended. `outcome` is `won` or `died`; for a rescue, also `rescued` or `recalled`."""

    outcome: str
    floor: int
    turns: int
    actions: int
    shots: int
    hits: int
    kills: int
    takedowns: int
    rescued: int
    hostages: int
    killed_by: str = ""
    recap: tuple[Wound, ...] = ()
    party: tuple[Share, ...] = ()
    ending: str = ""
    """After a win, which one it was."""
    met: tuple[str, ...] = ()
    """The words for all that this player came across."""
    perks: tuple[str, ...] = ()
    build: str = ""
    """The word for what those add up to: a capstone, or a family."""
