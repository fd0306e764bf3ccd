"""The view that a snapshot and its frames add up to, rebuilt without any I/O."""

from collections import deque
from collections.abc import Mapping
from zlib import crc32

from walkup_protocol.catalogue import Catalogue, Gun, Kind, Terrain
from walkup_protocol.events import Note
from walkup_protocol.messages import Changes, Frame, Snapshot
from walkup_protocol.view import (
    Carried,
    Climb,
    Crew,
    Entity,
    Kit,
    Mark,
    Mate,
    Place,
    Summary,
    Tally,
    Vitals,
)
from walkup_shared.geometry.grid import (
    MAX_WIDTH,
    STRIDE,
    Cell,
    Mask,
    Point,
    box,
    cell,
    has,
    mask_of,
    select,
    selector,
    square_round,
)
from walkup_shared.geometry.routes import earshot

HISTORY_LENGTH = 200
_MAX_HEIGHT = 255


class DriftError(Exception):
    """A frame does not follow from the view. A new snapshot mends it."""


class Checksummer:
    """CRC-32 of the terrain bytes in reading order, then `id,x,y;` for the viewer and entities.

    For one view after another, it works out again only the part that differs.
    """

    def __init__(self) -> None:
        self._tiles: tuple[bytes, int] = b"", 0
        self._entities: Mapping[int, Entity] = {}
        self._terrain_sum, self._listing = 0, b""

    def of(self, place: Place, tiles: bytes, at: Point, entities: Mapping[int, Entity]) -> int:
        if (tiles, width := place.width) != self._tiles:
            rows = [tiles[start : start + width] for start in range(0, len(tiles), STRIDE)]
            self._tiles, self._terrain_sum = (tiles, width), crc32(b"".join(rows))
        if entities != self._entities:
            self._entities = dict(entities)
            lines = [b"%d,%d,%d;" % (key, *entities[key].at) for key in sorted(entities)]
            self._listing = b"".join(lines)
        return crc32(b"0,%d,%d;%b" % (*at, self._listing), self._terrain_sum)


class Mirror:
    """What one player knows. `tiles` holds a byte for each cell of `walkup_shared.grid`."""

    def __init__(self, catalogue: Catalogue, snapshot: Snapshot) -> None:
        self.catalogue = catalogue
        self._stairs: dict[str, list[int]] = {}
        for number, tile in enumerate(catalogue.terrain):
            if tile.stairs:
                self._stairs.setdefault(tile.stairs, []).append(number)
        self._closed = selector(tile.opens for tile in catalogue.terrain)
        self._passable = selector(tile.walkable or tile.opens for tile in catalogue.terrain)
        self.run = snapshot.run
        self.player = snapshot.player
        self.watching = snapshot.watching
        self.history: deque[Note] = deque(snapshot.history, HISTORY_LENGTH)
        self.seq = 0
        self.place = Place(0, 0, "", 0, 0)
        self.turn = 0
        self.at: Point = (0, 0)
        self.sight: Mask = 0
        self.layers: dict[str, Mask] = {}
        self.tiles = b""
        self.entities: dict[int, Entity] = {}
        self._roles: dict[str, list[Entity]] | None = None
        self.vitals = Vitals(0, 0, {})
        self.kit = Kit({}, "", (), 0, {})
        self.tally = Tally()
        self.order = ""
        self.summary: Summary | None = None
        self.crew: Crew | None = None
        self.marks: tuple[Mark, ...] = ()
        self.climb: Climb | None = None
        self._checksum = Checksummer()
        self._merge(snapshot)

    def apply(self, frame: Frame) -> None:
        if frame.seq != self.seq + 1:
            raise DriftError(f"frame {frame.seq} follows frame {self.seq}")
        self._merge(frame)
        self.history += [event for event in frame.events if isinstance(event, Note)]

    @property
    def here(self) -> Cell:
        x, y = self.at
        return y * STRIDE + x

    @property
    def ready(self) -> bool:
        """Whether the player can act now. Alone, they always can."""
        return self.crew is None or self.crew.ready

    @property
    def state(self) -> str:
        """The player's own state in their party."""
        crew = self.crew
        return next((one.state for one in crew.mates if one.seat == crew.seat), "") if crew else ""

    @property
    def gun(self) -> Gun | None:
        held = self.kit.worn.get(self.kit.in_hand)
        return self.gun_in(held) if held else None

    def gun_in(self, carried: Carried) -> Gun | None:
        return carried.gun or self.catalogue.kinds[carried.kind].gun

    def teammates(self) -> list[Mate]:
        return [one for one in self.crew.mates if one.seat != self.crew.seat] if self.crew else []

    def terrain(self, at: Cell) -> Terrain:
        return self.catalogue.terrain[self.tiles[at] if 0 <= at < len(self.tiles) else 0]

    def kind(self, entity: Entity) -> Kind:
        return self.catalogue.kinds[entity.kind]

    def having_role(self, role: str) -> list[Entity]:
        if self._roles is None:
            self._roles = {}
            for entity in self.entities.values():
                self._roles.setdefault(self.kind(entity).role, []).append(entity)
        return list(self._roles.get(role, ()))

    def underfoot(self) -> list[Entity]:
        return [item for item in self.having_role("item") if item.at == self.at]

    def can_take_down(self, enemy: Entity) -> bool:
        """Whether walking into it would do it, as far as can be told from here."""
        watched = enemy.state == "alert" or (enemy.cone and has(enemy.cone.mask(), self.here))
        helpless = {"stunned", "blinded"} & set(enemy.effects)
        return bool(helpless or not watched) and not {"armoured", "boss"} & set(
            self.kind(enemy).traits
        )

    def layers_at(self, at: Cell) -> list[str]:
        return [name for name in self.catalogue.layers if has(self.layers.get(name, 0), at)]

    def hazards(self) -> Mask:
        """The tiles known to be harmful to step on."""
        found = mask_of(cell(*one.at) for one in self.having_role("device"))
        for name, mask in self.layers.items():
            layer = self.catalogue.layers.get(name)
            found |= mask if layer and layer.hazard else 0
        return found

    def earshot(self, source: Cell, loudness: int) -> Mask:
        """How far a noise would carry, over the tiles that are known."""
        closed, muffling = select(self.tiles, self._closed), self.catalogue.figures.door_muffling
        return earshot(source, loudness, self.passable(), closed, muffling)

    def passable(self) -> Mask:
        """The known floor and doors, locked or not."""
        return select(self.tiles, self._passable)

    def ways_on(self) -> list[Cell]:
        """The stairs to the next floor that have been seen. The main ones come first."""
        numbers = self._stairs.get(self.place.onward, ())
        return [at for at in map(self.tiles.find, numbers) if at >= 0]

    def way_on(self) -> Cell | None:
        return next(iter(self.ways_on()), None)

    def area_of(self, mark: Mark) -> Mask:
        """The tiles on which what a mark stands for may be."""
        return square_round(mark.at, self.catalogue.figures.mark_size) & box(
            0, 0, self.place.width, self.place.height
        )

    def _merge(self, changes: Changes) -> None:
        self.seq = changes.seq
        if place := changes.place:
            if not (0 < place.width <= MAX_WIDTH and 0 < place.height <= _MAX_HEIGHT):
                raise DriftError("the floor has an impossible size")
            self.place, self.tiles, self.entities = place, bytes(STRIDE * place.height), {}
            self.layers, self.marks = {}, ()
        self._merge_map(changes)
        if changes.turn is not None:
            self.turn = changes.turn
        if changes.order is not None:
            self.order = changes.order
        if changes.marks is not None:
            self.marks = changes.marks
        self.climb = changes.climb or self.climb
        self.at = changes.at or self.at
        self.vitals = changes.vitals or self.vitals
        self.kit = changes.kit or self.kit
        self.tally = changes.tally or self.tally
        self.summary = changes.summary or self.summary
        self.crew = changes.crew or self.crew
        if changes.checksum != self._checksum.of(self.place, self.tiles, self.at, self.entities):
            raise DriftError(f"the checksum of frame {changes.seq} is wrong")

    def _merge_map(self, changes: Changes) -> None:
        if changes.sight:
            self.sight = changes.sight.mask()
        if changes.layers:
            layers = self.layers | {name: area.mask() for name, area in changes.layers.items()}
            self.layers = {name: mask for name, mask in layers.items() if mask}
        if changes.tiles:
            tiles, known = bytearray(self.tiles), range(len(self.catalogue.terrain))
            for strip in changes.tiles:
                if not all(value in known for value in strip.terrain):
                    raise DriftError("a tile is not in the catalogue")
                start = cell(strip.x, strip.y)
                tiles[start : start + len(strip.terrain)] = strip.terrain
            self.tiles = bytes(tiles)
        if changes.place or changes.gone or changes.entities:
            self._roles = None
        for number in changes.gone:
            self.entities.pop(number, None)
        for entity in changes.entities:
            if entity.kind not in self.catalogue.kinds:
                raise DriftError(f"{entity.kind!r} is not in the catalogue")
            self.entities[entity.id] = entity
