"""The catalogue: all that a client needs to draw and word a game whose content it does not have."""

from walkup_protocol.base import Record, Tagged


class Look(Record, frozen=True):
    """How a thing is drawn. `plain` stands in for `glyph` where only ASCII will do."""

    glyph: str
    colour: str
    plain: str = ""


class Blast(Record, frozen=True):
    """What a device does when it goes off."""

    radius: int = 0
    damage: int = 0
    noise: int = 0
    fire: bool = False
    water: bool = False
    smoke: int = 0
    """For how many turns."""
    effect: str = ""
    turns: int = 0


class Terrain(Record, frozen=True):
    """A kind of tile. Tiles are sent as positions in `Catalogue.terrain`; 0 means unseen."""

    id: str
    look: Look
    background: str = ""
    walkable: bool = False
    opaque: bool = False
    cover: bool = False
    opens: bool = False
    closes: bool = False
    stairs: str = ""
    lines: str = ""
    """Drawn in `light`, `heavy`, `double` or `dashed` lines, meeting neighbours that `joins`."""
    joins: bool = False
    lock: str = ""
    """The key that opens it."""
    noise: int = 0
    """The least that a step onto it makes, unless crouched."""
    traits: tuple[str, ...] = ()
    blast: Blast | None = None
    """What happens when it breaks."""
    leaves_obstacle: bool = False
    """It `shatters`, but into nothing that a throw can land on."""


class Layer(Record, frozen=True):
    """Something that lies over terrain. A look with a space for its glyph only tints."""

    look: Look
    background: str = ""
    hazard: bool = False
    opaque: bool = False


class Gun(Record, frozen=True):
    ammo: str
    magazine: int
    damage: int
    base: int
    best_range: int
    falloff: int
    noise: int
    burst: int = 1
    time: int = 100
    """What a shot costs, as a percentage of a turn."""
    reload_time: int = 100
    loads: int = 0
    """The most rounds that one reload puts in, if there is a limit."""
    ambush: int = 1
    """What damage is multiplied by against somebody who is not alert."""
    traits: tuple[str, ...] = ()


class Benefit(Record, frozen=True):
    """What consuming an item or freeing a hostage does."""

    heal: int = 0
    effect: str = ""
    turns: int = 0
    reveals: bool = False
    gives: str = ""
    stamina: int = 0
    cures: tuple[str, ...] = ()
    key: str = ""
    identifies: bool = False


class Figures(Record, frozen=True):
    """Those of the rules' numbers that a client needs, to show what an action would do."""

    door_muffling: int = 0
    clatter: int = 0
    """The noise with which a thrown item lands."""
    top_heat: int = 0
    zeroing: int = 0
    zeroing_shots: int = 0
    zeroing_reach: int = 0
    step_dodge: int = 0
    dash_dodge: int = 0
    flanking: int = 0
    to_capstone: int = 0
    """How many perks of a family open its capstones."""
    mark_size: int = 0


class Kind(Record, frozen=True):
    """A kind of entity.

    `role` is `player`, `enemy`, `hostage`, `item`, `remains`, `container` or `device`.
    """

    role: str
    look: Look
    health: int = 0
    stats: dict[str, int] = {}
    """A creature's own stats, or what an item adds to its wearer's."""
    traits: tuple[str, ...] = ()
    slot: str = ""
    gun: Gun | None = None
    benefit: Benefit | None = None
    ammo: str = ""
    key: str = ""
    """The key that an item is, or that a container needs."""
    blast: Blast | None = None
    family: str = ""
    makes: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    """Those three are a named item's, as for a perk."""
    favour: str = ""
    """The one that a hostage owes for being freed."""


class Perk(Record, frozen=True):
    """One that costs `stamina` is an ability. `aims` is `direction`, `enemy`, `tile` or empty."""

    stamina: int = 0
    aims: str = ""
    family: str = ""
    capstone: bool = False
    ability: str = ""
    makes: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    """The events and states that it brings about, and that it waits for. Two combine if one makes
    what the other needs. Each has a word under `link`, or else under `effect`."""


class Favour(Record, frozen=True):
    """`uses` names what it does, for programs: `saves`, `shows`, `unlocks`, `freezes`, `pages`,
    `minutes`, `cools` or `hinders`. One that `saves` is never called, and works by itself.
    """

    uses: tuple[str, ...] = ()


class Unlock(Record, frozen=True):
    """What a profile must show, by the names of its totals, to earn a kit or some items."""

    needs: dict[str, int]
    kit: str = ""
    items: tuple[str, ...] = ()


class Catalogue(Tagged, frozen=True):
    """Sent after `welcome`, and again before the snapshot of a run that has other content."""

    pack: str
    terrain: tuple[Terrain, ...]
    kinds: dict[str, Kind]
    player: str
    slots: tuple[str, ...]
    modes: tuple[str, ...]
    """The first is the default."""
    difficulties: tuple[str, ...]
    default_difficulty: str
    words: dict[str, str]
    layers: dict[str, Layer] = {}
    """In the order of drawing."""
    figures: Figures = Figures()
    perks: dict[str, Perk] = {}
    kits: tuple[str, ...] = ()
    """The first is the default."""
    unlocks: dict[str, Unlock] = {}
    tutorial: str = ""
    """The mode that teaches the game, if there is one."""
    languages: tuple[str, ...] = ()
    """Those that the pack has words in."""
    daily_modes: tuple[str, ...] = ()
    """Those with the day's seed, the default difficulty and kit, and no Mayday."""
    practice_modes: tuple[str, ...] = ()
    """Those that are never ranked, with the default difficulty and kit, and no Mayday."""
    families: tuple[str, ...] = ()
    """Those of the perks. Each has words under `family`."""
    kit_families: dict[str, str] = {}
    """The family that a kit leans to, for those that have one."""
    favours: dict[str, Favour] = {}
    overtime: dict[str, tuple[str, ...]] = {}
    """For each mode that has Overtime, the tower rule that each level adds."""
    lights: dict[str, str] = {}
    """The colour of the light in each zone that has its own, as `#rrggbb`."""
    helpful_effects: tuple[str, ...] = ()
    """Those that do their bearer some good, and no harm."""
