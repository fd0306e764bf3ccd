"""One floor of a run together with its content: what every rule reads."""

from typing import NamedTuple

from walkup_server.content.schema import Pack, Stat, Terrain, Trait
from walkup_server.game.components import Entity
from walkup_server.game.state import Floor, Run, Seat
from walkup_shared.grid import Cell, Mask, box, mask_of, select
from walkup_shared.sight import sight


class Scene(NamedTuple):
    pack: Pack
    run: Run
    floor: Floor

    def tile(self, at: Cell) -> Terrain:
        terrain = self.floor.terrain
        return self.pack.tiles.kinds[terrain[at] if 0 <= at < len(terrain) else 0]

    def tiles(self, table: bytes) -> Mask:
        """The cells picked by one of the tileset's tables."""
        return select(self.floor.terrain, table)

    @property
    def bounds(self) -> Mask:
        return box(0, 0, self.floor.width, self.floor.height)

    def sight(self, origin: Cell) -> Mask:
        return sight(self.tiles(self.pack.tiles.opaque), origin) & self.bounds

    def occupant(self, at: Cell) -> Entity | None:
        for entity in self.floor.entities.members:
            if entity.at == at and entity.solid:
                return entity
        return None

    def occupied(self) -> Mask:
        return mask_of(entity.at for entity in self.floor.entities.members if entity.solid)

    def enemies(self) -> list[Entity]:
        return [entity for entity in self.floor.entities.members if entity.mind]

    def players(self) -> list[Entity]:
        """Those who are on their feet here."""
        members = self.floor.entities.members
        return [one for one in members if one.seat is not None and one.is_about and one.body.health]

    def seats(self) -> list[Seat]:
        """Those whose characters are here, standing or down."""
        return [one for one in self.run.seats if one.floor == self.floor.number and not one.absent]

    def seat(self, entity: Entity) -> Seat | None:
        return None if entity.seat is None else self.run.seats[entity.seat]

    def character(self, seat: Seat) -> Entity:
        entity = self.floor.entities.get(seat.entity)
        assert entity is not None, "a seat's character is always on the seat's floor"
        return entity

    def has_trait(self, entity: Entity, trait: Trait) -> bool:
        return trait in self.pack.creature(entity.kind).traits

    def stat(self, entity: Entity, stat: Stat) -> int:
        """A creature's own figure, plus that of everything it wears."""
        total = self.pack.creature(entity.kind).stats.get(stat, 0)
        for thing in entity.gear.worn.values():
            total += self.pack.item[thing.kind].stats.get(stat, 0)
        return total


def scene_of(pack: Pack, run: Run, seat: Seat) -> Scene:
    return Scene(pack, run, run.floors[seat.floor])
