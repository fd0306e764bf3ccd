"""A copy of a floor as one seat knows it, on which a rule can be tried without telling secrets."""

from msgspec import msgpack
from msgspec.structs import replace

from walkup_server.engine.dice import Dice
from walkup_server.engine.layers import Layers, packed, unpacked
from walkup_server.game.model.entities import Entity, ItemInstance, Population
from walkup_server.game.model.floor import FIRE, UNLIT, Floor, Layer
from walkup_server.game.model.knowledge import Knowledge, RememberedThing
from walkup_server.game.model.run import Run
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Captivity, Seat, SeatStats
from walkup_server.game.model.spawn import lying, new_container, new_device, new_hostage
from walkup_server.game.senses.light import is_powered
from walkup_server.game.senses.player_vision import view_of
from walkup_shared.geometry.grid import Mask, cells, has, select

_ENDLESS_HEALTH = 10**6
_encode, _decode = msgpack.Encoder().encode, msgpack.Decoder(list[Entity]).decode


class KnownScene:
    """Makes scenes from a seat's memory and view. They share nothing that a rule changes."""

    def __init__(self, scene: Scene, seat: Seat) -> None:
        self._scene, self._seat = scene, seat
        self.seen = view_of(scene, scene.character(seat))
        self._entities = _encode(_known_entities(scene, seat, self.seen))
        layers = {name: scene.layer(name) & self.seen for name in Layer}
        layers[FIRE] |= seat.memory.burning(seat.ticks) & ~self.seen
        layers[UNLIT] = unpacked(seat.memory.dark) & ~self.seen
        self._layers = {name.value: packed(mask) for name, mask in layers.items() if mask}
        self._terrain = _known_terrain(scene, seat)
        self._wear = _worst_wear(scene, seat, layers[Layer.WORN])

    def copy(self) -> tuple[Scene, Seat]:
        """A fresh scene, and the seat in it. Nobody there rolls their real dice, or can fall."""
        real, run = self._scene.floor, self._scene.run
        entities = Population(_decode(self._entities), real.entities.last_id)
        for one in entities.members:
            if one.actor:
                one.actor.dice = Dice(0)
            if one.seat is not None and one.body.health:
                one.body.health += _ENDLESS_HEALTH
                one.body.max_health += _ENDLESS_HEALTH
        floor = Floor(
            real.number,
            real.zone,
            real.width,
            real.height,
            self._terrain,
            real.start,
            real.exit,
            real.rooms,
            entities,
            Layers({name: [mask] for name, mask in self._layers.items()}),
            dict(self._wear),
        )
        seats = [self._copy_seat(one) for one in run.seats]
        copied = Run(run.seed, run.mode, run.difficulty, seats, {floor.number: floor})
        copied.keys, copied.identified = dict(run.keys), list(run.identified)
        return Scene(self._scene.pack, copied, floor), seats[self._seat.number]

    def _copy_seat(self, seat: Seat) -> Seat:
        memory = self._seat.memory
        knowledge = Knowledge(
            {self._seat.floor: replace(memory, things=dict(memory.things))},
            dict(self._seat.knowledge.in_view),
            forewarned=packed(self._scene.bounds),
        )
        return replace(
            seat,
            knowledge=knowledge,
            favours=list(seat.favours),
            pacing=replace(seat.pacing),
            captivity=Captivity(),
            deeds=SeatStats(),
        )


def _known_entities(scene: Scene, seat: Seat, seen: Mask) -> list[Entity]:
    """The party, whoever is in view, and what is remembered."""
    known = [
        one
        for one in scene.floor.entities.actors
        if one.seat is not None or one.id in seat.knowledge.in_view
    ]
    for number, thing in seat.memory.things.items():
        if entity := _as_remembered(scene, thing, seen):
            entity.id = number
            known.append(entity)
    return known


def _as_remembered(scene: Scene, thing: RememberedThing, seen: Mask) -> Entity | None:
    pack, kind, at = scene.pack, thing.kind, thing.at
    if kind in pack.device:
        # A fuse that is out of sight may have burnt down long ago.
        is_there = pack.device[kind].fuse is None or has(seen, at)
        return new_device(pack, kind, at) if is_there else None
    if kind in pack.hostage:
        return new_hostage(kind, at)
    if kind in pack.container:
        return new_container(pack, kind, at, ())
    return lying(ItemInstance(kind, thing.count), at) if kind in pack.item else None


def _known_terrain(scene: Scene, seat: Seat) -> bytes:
    """The remembered tiles, with bare floor for the rest, and the power as everyone can tell it."""
    tiles = scene.pack.tiles
    walkable = [number for number, one in enumerate(tiles.kinds) if one.walkable]
    bare = min(walkable, key=lambda number: bool(tiles.kinds[number].material))
    breakers = [number for number, one in enumerate(tiles.kinds) if one.cuts_power]
    table = bytearray(range(256))
    table[0] = bare
    for number in breakers:
        table[number] = tiles.numbers.get(tiles.kinds[number].switches_to, bare)
    if is_powered(scene):
        return seat.memory.tiles.translate(table)
    terrain = seat.memory.tiles.replace(b"\0", bytes([bare]))
    return terrain if select(terrain, tiles.tripped) else bytes(breakers[:1]) + terrain[1:]


def _worst_wear(scene: Scene, seat: Seat, worn: Mask) -> dict[int, int]:
    """The most damage that each tile in view can have taken, to look as it does."""
    materials, remembered = scene.pack.tiles.materials, seat.memory.tiles
    tough = select(remembered, scene.pack.tiles.tough)
    most = {
        at: materials[remembered[at]].toughness - 1
        for at in cells(tough & view_of(scene, scene.character(seat)))
    }
    return {at: wear if has(worn, at) else wear // 2 for at, wear in most.items()}
