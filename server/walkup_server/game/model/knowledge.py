"""What one player has seen, heard and come across."""

from functools import cached_property

from msgspec import Struct

from walkup_server.engine.layers import packed, unpacked
from walkup_shared.geometry.grid import Cell, Mask


class RememberedThing(Struct, frozen=True, array_like=True, gc=False):
    """Something that does not move, as it was last seen."""

    alias: int
    kind: str
    at: Cell
    count: int
    visited: bool = False


class Post(Struct, frozen=True, array_like=True, gc=False):
    """Where an enemy was last seen keeping watch."""

    kind: str
    at: Cell
    covers: bytes
    """What it may be looking at, before walls are taken into account."""


class Memory(Struct, dict=True):
    """What one player knows of one floor."""

    tiles: bytes
    things: dict[int, RememberedThing] = {}
    """By entity id."""
    told: bytes = b""
    dark: bytes = b""
    shunned: bytes = b""
    shunned_until: int = 0
    """The cones that the player was last glimpsed in, which exploring keeps out of for a while."""
    live: bytes = b""
    """Water that carried current when last seen."""
    fire: bytes = b""
    fire_until: int = 0
    """What burnt when last seen, and when it is taken to have gone out. Smoke often hides it."""
    posts: dict[int, Post] = {}
    """By entity id."""
    approached: bytes = b""
    """The choices that exploring has already stopped beside."""
    enemies_shown_until: int = 0
    """The seat's tick until which every enemy has a mark."""

    @cached_property
    def checked(self) -> tuple[bytes, bytes, Mask]:
        """A terrain, these tiles as they then were, and the cells in which the two agree."""
        return b"", b"", 0

    def burning(self, now: int) -> Mask:
        return unpacked(self.fire) if now < self.fire_until else 0

    def forget_derived(self) -> None:
        vars(self).clear()

    @property
    def hearsay(self) -> Mask:
        """The cells known only from a plan."""
        return unpacked(self.told)

    @hearsay.setter
    def hearsay(self, cells: Mask) -> None:
        self.told = packed(cells)


class Knowledge(Struct, dict=True):
    memories: dict[int, Memory] = {}
    """By floor."""
    in_view: dict[int, int] = {}
    """The alias of each actor in view, by entity id. Out of sight, an alias is forgotten."""
    last_alias: int = 0
    attacked: int | None = None
    """The tick of the last attack on them."""
    heard: int | None = None
    """The tick of the last noise from out of sight."""
    forewarned: bytes = b""
    """The tiles that they knew to be marked or live, when it was last their move."""
    met: list[str] = []
    """The word for each thing that they have come across."""

    @cached_property
    def _met(self) -> set[str]:
        return set(self.met)

    @cached_property
    def noted(self) -> set[str]:
        """Kinds that need no second look."""
        return set()

    def meet(self, word: str) -> bool:
        """Add to what has been met. True the first time."""
        if word in self._met:
            return False
        self._met.add(word)
        self.met.append(word)
        return True
