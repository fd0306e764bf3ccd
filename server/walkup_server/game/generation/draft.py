"""A floor while it is being made."""

from collections.abc import Iterable, Mapping

from walkup_server.content.schema.floors import Mark
from walkup_server.content.schema.pack import Pack
from walkup_server.engine.dice import Dice
from walkup_server.engine.layers import Layers
from walkup_server.engine.partition import Rect
from walkup_server.game.model.entities import Entity, Population
from walkup_server.game.model.floor import Site
from walkup_server.game.model.spawn import (
    lying,
    new_container,
    new_device,
    new_enemy,
    new_hostage,
    new_thing,
)
from walkup_shared.geometry.grid import (
    STRIDE,
    Cell,
    Mask,
    cell,
    cells,
    grown,
    mask_of,
    select,
    spans,
)
from walkup_shared.geometry.routes import reachable

_KINDLED_TURNS = 4


class Draft:
    def __init__(
        self, pack: Pack, dice: Dice, width: int, height: int, locked: tuple[str, ...] = ()
    ) -> None:
        self.pack, self.dice = pack, dice
        self.width = max(width, pack.rules.floor_size[0])
        self.height = max(height, pack.rules.floor_size[1])
        self.shell = Rect((self.width - width) // 2, (self.height - height) // 2, width, height)
        self.terrain = bytearray(STRIDE * self.height)
        self.entities = Population()
        self.layers = Layers()
        self.locked = locked
        self.fork: Cell | None = None
        self.landmarks: dict[str, Cell] = {}
        self.sites: list[Site] = []
        self.openings: list[tuple[Cell, Mark]] = []
        """Marks that leave it to the zone what goes there."""
        self.reserved: Mask = 0
        """What authored rooms cover."""
        self.strongroom: Mask = 0
        self.start: Cell = 0
        self.exit: Cell | None = None
        self.rooms: list[Mask] = []
        self.room_count = 0

    def lay(self, places: Iterable[Cell], terrain: str) -> None:
        number = self.pack.tiles.numbers[terrain]
        for at in places:
            self.terrain[at] = number

    def fill(self, area: Mask, terrain: str) -> None:
        """As `lay`, a stretch of a row at a time."""
        tile = bytes([self.pack.tiles.numbers[terrain]])
        for start, stop in spans(area):
            self.terrain[start:stop] = tile * (stop - start)

    def cover(self, box: Rect, terrain: str) -> None:
        row = bytes([self.pack.tiles.numbers[terrain]]) * box.width
        for start in range(cell(box.x, box.y), cell(box.x, box.y + box.height), STRIDE):
            self.terrain[start : start + box.width] = row

    def where(self, table: bytes) -> Mask:
        return select(bytes(self.terrain), table)

    @property
    def stairs(self) -> Mask:
        return mask_of(at for at in (self.start, self.exit, self.fork) if at is not None)

    @property
    def handled(self) -> Mask:
        """The switches and containers, which somebody has to be able to stand beside."""
        switches = self.where(self.pack.tiles.switches)
        return switches | mask_of(one.at for one in self.entities if one.contents is not None)

    def stock(self, weights: Mapping[str, int]) -> str:
        """The item to put down.

        An item that is locked gives way to the first that is not, and no other roll changes.
        """
        kind = self.dice.weighted(weights)
        return next((one for one in (kind, *weights) if one not in self.locked), kind)

    def press(self, at: Cell, mark: Mark) -> None:
        """Put down whatever one character of a drawing stands for."""
        if mark.terrain:
            self.lay([at], mark.terrain)
        if mark.enemy:
            dice = self.dice.fork()
            self.entities.add(new_enemy(self.pack, mark.enemy, at, mark.facing, dice, mark.routine))
        if mark.any:
            self.openings.append((at, mark))
            return
        if mark.remains:
            self.entities.add(Entity(mark.remains, at))
        if mark.landmark:
            self.landmarks[mark.landmark] = at
        for layer in mark.layers:
            self.layers.add(layer, 1 << at, _KINDLED_TURNS if layer == "fire" else 1)
        if mark.device:
            self.entities.add(new_device(self.pack, mark.device, at))
        if mark.container:
            self.entities.add(
                new_container(self.pack, mark.container, at, [mark.item] if mark.item else [])
            )
        elif mark.item:
            self.entities.add(lying(new_thing(self.pack, mark.item), at))
        if mark.hostage:
            self.entities.add(new_hostage(mark.hostage, at))
        if mark.place == "start":
            self.start = at
        elif mark.place == "exit":
            self.exit = at
        elif mark.place == "fork":
            self.fork = at


def empty_spot(draft: Draft, *choices: Mask) -> Cell | None:
    """An empty cell from the first of the masks that has one."""
    taken = mask_of(entity.at for entity in draft.entities)
    for choice in choices:
        if free := choice & ~taken:
            return draft.dice.pick(list(cells(free)))
    return None


def out_of_the_way(draft: Draft, choices: Mask, passable: Mask) -> Cell | None:
    """A cell that can be blocked for good without cutting anything off."""
    free = choices & passable & ~mask_of(entity.at for entity in draft.entities)
    free &= ~grown(draft.handled | mask_of(one.at for one in draft.entities if one.captive))
    whole = reachable(draft.start, passable)
    for at in draft.dice.shuffled(list(cells(free))):
        rest = whole & ~(1 << at)
        if reachable(draft.start, rest) == rest:
            return at
    return None
