"""One floor of a run together with its content: what every rule reads."""

from itertools import chain

from msgspec import Struct

from walkup_server.content.schema.base import Stat, Trait
from walkup_server.content.schema.creatures import Effect
from walkup_server.content.schema.pack import Pack, Totals
from walkup_server.content.schema.progress import Mode
from walkup_server.content.schema.terrain import Material, Terrain
from walkup_server.engine.layers import packed, unpacked
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.floor import SMOKE, Floor, Layer
from walkup_server.game.model.run import Run
from walkup_server.game.model.seat import Load, Seat
from walkup_shared.geometry.grid import Cell, Mask, cell, cells, has, mask_of
from walkup_shared.geometry.routes import rings
from walkup_shared.geometry.sight import sight


class Scene(Struct, frozen=True, gc=False):
    pack: Pack
    run: Run
    floor: Floor

    @property
    def mode(self) -> Mode:
        return self.pack.mode[self.run.mode]

    def tile(self, at: Cell) -> Terrain:
        terrain = self.floor.terrain
        return self.pack.tiles.kinds[terrain[at] if 0 <= at < len(terrain) else 0]

    def material(self, at: Cell) -> Material:
        terrain = self.floor.terrain
        return self.pack.tiles.materials[terrain[at] if 0 <= at < len(terrain) else 0]

    def terrain_word(self, at: Cell) -> str:
        return f"terrain.{self.pack.tiles.names[self.floor.terrain[at]]}"

    def layer(self, name: Layer) -> Mask:
        return self.floor.layers.present[name]

    def cell_at(self, x: int, y: int) -> Cell | None:
        return cell(x, y) if x < self.floor.width and y < self.floor.height else None

    def tiles(self, table: bytes) -> Mask:
        """The cells picked by one of the tileset's tables."""
        return self.floor.ground[table]

    @property
    def bounds(self) -> Mask:
        return self.floor.bounds

    def sight(self, origin: Cell) -> Mask:
        """What there is a clear line to, whether or not it is lit."""
        floor, opaque = self.floor, self.pack.tiles.opaque
        if smoke := floor.layers.present[SMOKE]:
            return sight(floor.ground[opaque] | smoke, origin) & floor.bounds
        return floor.ground.view_from(origin, opaque) & floor.bounds

    def actors_in(self, area: Mask) -> list[Entity]:
        """Those on their feet, of either side."""
        actors = self.floor.entities.actors if area else ()
        return [one for one in actors if area >> one.at & 1 and one.is_present and one.body.health]

    def would_surprise(self, area: Mask) -> bool:
        """Whether a player there has not yet had a move since the danger showed. It waits if so."""
        return any(
            seat.in_play
            and player.energy.speed
            and has(area & ~unpacked(seat.knowledge.forewarned), player.at)
            for seat in self.seats()
            for player in [self.character(seat)]
        )

    def endanger(self, area: Mask) -> None:
        """Note a new danger on some tiles. An earlier one there was no warning of it."""
        for seat in self.seats():
            seat.knowledge.forewarned = packed(unpacked(seat.knowledge.forewarned) & ~area)

    def effects(self, entity: Entity) -> list[Effect]:
        return [self.pack.effect[name] for name in (*entity.body.effects, *entity.body.lasting)]

    def occupant(self, at: Cell) -> Entity | None:
        for entity in self.floor.entities.members:
            if entity.at == at and entity.solid:
                return entity
        return None

    def occupied(self) -> Mask:
        return mask_of(entity.at for entity in self.floor.entities.members if entity.solid)

    def enemies(self) -> list[Entity]:
        """The floor's enemies. The caller must not change the list."""
        return self.floor.entities.enemies

    def players(self) -> list[Entity]:
        """Those who are on their feet here."""
        characters = self.floor.entities.characters
        return [one for one in characters if (body := one.body).health and not body.absent]

    def seats(self) -> list[Seat]:
        """Those whose characters are here, standing or down."""
        return [one for one in self.run.seats if one.floor == self.floor.number and not one.absent]

    def seat(self, entity: Entity) -> Seat | None:
        return None if entity.seat is None else self.run.seats[entity.seat]

    def character(self, seat: Seat) -> Entity:
        return self.floor.entities.by_id[seat.entity]

    def load_of(self, seat: Seat) -> Entity | None:
        """The teammate or the body that a player has hold of."""
        if seat.grip is None:
            return None
        if seat.grip.load is Load.TEAMMATE:
            return self.character(self.run.seats[seat.grip.number])
        return self.floor.entities.get(seat.grip.number)

    def is_boss(self, enemy: Entity) -> bool:
        """In any of his forms."""
        return bool(self.pack.enemy[enemy.kind].becomes) or self.has_trait(enemy, "boss")

    def has_trait(self, entity: Entity, trait: Trait) -> bool:
        if entity.seat is None:
            return trait in self.pack.enemy[entity.kind].traits
        return trait in self.totals(entity).traits

    def is_in_use(self, entity: Entity, source: str) -> bool:
        """Whether the source of a trigger or a modifier counts now. A gun must be in hand."""
        table, _, name = source.partition(".")
        item = self.pack.item.get(name) if table == "kind" else None
        return not (item and item.gun) or bool(entity.gear.gun and entity.gear.gun.kind == name)

    def is_immune(self, entity: Entity, effect: str) -> bool:
        return effect in self.totals(entity).immune

    def stat(self, entity: Entity, stat: Stat) -> int:
        """A creature's own figure, plus that of everything it wears, knows and suffers."""
        return self.totals(entity).stats[stat]

    def stats(self, entity: Entity) -> dict[Stat, int]:
        return self.totals(entity).stats

    def totals(self, entity: Entity) -> Totals:
        """A creature's totals, kept while its gear, perks and effects are the same.

        Comparing what it is built from costs a tenth of looking that up.
        """
        actor, builds = entity.actor, self.floor.entities.builds
        assert actor, "only creatures have figures"
        worn, perks, effects = actor.gear.worn, actor.body.perks, actor.body.effects
        last, lasting = builds.get(entity.id), actor.body.lasting
        if last and last[0] == (entity.kind, worn, perks, effects, lasting):
            return last[1]
        kinds = tuple([thing.kind for thing in worn.values()])
        build = self.pack.build(entity.kind, kinds, tuple(perks), (*effects, *lasting))
        builds[entity.id] = (
            (entity.kind, dict(worn), list(perks), dict(effects), list(lasting)),
            build,
        )
        return build


def scene_of(pack: Pack, run: Run, seat: Seat) -> Scene:
    return Scene(pack, run, run.floors[seat.floor])


def free_tile_near(scene: Scene, place: Cell) -> Cell:
    tiles = scene.pack.tiles
    free = scene.tiles(tiles.walkable) & ~scene.occupied()
    outward = rings(1 << place, scene.tiles(tiles.passable))
    return next((at for ring in chain(outward, [free]) for at in cells(ring & free)), place)
