"""The catalogue: all that a client needs to draw and word a game whose content it does not have."""

from walkup_protocol.base import Record, Tagged


class Look(Record, frozen=True):
    """How a thing is drawn. `plain` stands in for `glyph` where only ASCII will do."""

    glyph: str
    colour: str
    plain: str = ""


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


class Gun(Record, frozen=True):
    ammo: str
    magazine: int
    damage: int
    base: int
    best_range: int
    falloff: int
    noise: int
    burst: int = 1


class Benefit(Record, frozen=True):
    """What consuming an item or freeing a hostage does."""

    heal: int = 0
    effect: str = ""
    turns: int = 0
    reveals: bool = False
    gives: str = ""


class Kind(Record, frozen=True):
    """A kind of entity. `role` is `player`, `enemy`, `hostage`, `item` or `remains`."""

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
