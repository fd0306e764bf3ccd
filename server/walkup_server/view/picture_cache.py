"""The parts of a seat's picture that seldom change: its kit, build, memory and the climb."""

from msgspec import msgpack
from msgspec.structs import astuple

from walkup_protocol import view
from walkup_protocol.catalogue import Gun
from walkup_server.game.actions.shooting import gun_in
from walkup_server.game.creatures.benefits import capacity
from walkup_server.game.creatures.identification import appearance
from walkup_server.game.model.entities import Entity, ItemInstance
from walkup_server.game.model.floor import PlanMark
from walkup_server.game.model.knowledge import Memory, RememberedThing
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.progress import perks
from walkup_server.game.senses.marks import enemy_marks, open_marks
from walkup_server.view import climb
from walkup_shared.geometry.grid import point

_encode = msgpack.Encoder().encode


class PictureCache:
    """Keeps each part with what it was made from, and makes it anew when that differs.

    To compare is far quicker than to make, and the rules need not know that there is a cache.
    """

    def __init__(self) -> None:
        self._kit: tuple[bytes, view.Kit] | None = None
        self._remembered: dict[int, RememberedThing] = {}
        self._identified = 0
        self._things: dict[int, view.Entity] = {}
        self._course: tuple[object, tuple[view.Route, ...], view.Climb | None] | None = None
        self._build: tuple[object, tuple[str, ...], str] | None = None
        self._marks: tuple[list[PlanMark], int, tuple[view.Mark, ...]] | None = None

    def build(self, scene: Scene, seat: Seat, owned: list[str]) -> tuple[tuple[str, ...], str]:
        """The perks on offer, and the build's name."""
        source = bool(seat.perks_owed), *owned
        if self._build is None or self._build[0] != source:
            self._build = source, perks.offer(scene, seat), perks.build_name(scene.pack, owned)
        return self._build[1:]

    def marks(self, scene: Scene, seat: Seat) -> tuple[view.Mark, ...]:
        found, floor = open_marks(scene, seat) + enemy_marks(scene, seat), scene.floor.number
        if self._marks is None or self._marks[:2] != (found, floor):
            self._marks = found, floor, climb.marks(scene, found)
        return self._marks[2]

    def course(self, scene: Scene) -> tuple[tuple[view.Route, ...], view.Climb | None]:
        """The floor's signs, and the climb. Whatever changes those adds to the timeline."""
        run = scene.run
        source = scene.floor.number, len(run.floors), len(run.timeline), run.knows_finale
        if self._course is None or self._course[0] != source:
            self._course = source, climb.signs(scene), climb.climb(scene.pack, run)
        return self._course[1:]

    def things(self, scene: Scene, memory: Memory) -> dict[int, view.Entity]:
        """By alias. The caller must not change the result."""
        pack, run = scene.pack, scene.run
        if self._remembered != memory.things or self._identified != len(run.identified):
            self._remembered, self._identified = dict(memory.things), len(run.identified)
            self._things = {
                one.alias: view.Entity(
                    one.alias, appearance(pack, run, one.kind), point(one.at), one.count
                )
                for one in memory.things.values()
            }
        return self._things

    def kit(self, scene: Scene, me: Entity) -> view.Kit:
        run, room = scene.run, capacity(scene, me)
        source = _encode((me.gear, room, run.keys, run.identified))
        if self._kit is None or self._kit[0] != source:
            self._kit = source, _fresh_kit(scene, me, room)
        return self._kit[1]


def _fresh_kit(scene: Scene, me: Entity, room: int) -> view.Kit:
    def carried(thing: ItemInstance) -> view.Carried:
        return view.Carried(
            appearance(scene.pack, scene.run, thing.kind),
            thing.count,
            thing.fitted,
            _as_sent(gun_in(scene.pack, thing)) if thing.fitted else None,
        )

    gear = me.gear
    return view.Kit(
        {slot: carried(gear.worn[slot]) for slot in scene.pack.rules.slots if slot in gear.worn},
        gear.in_hand,
        tuple(map(carried, gear.pack)),
        room,
        {pool: gear.ammo.get(pool, 0) for pool in scene.pack.rules.ammo},
        dict(scene.run.keys),
    )


def _as_sent(gun: Gun | None) -> Gun | None:
    """A pack's gun in the protocol's own class, so that it equals the one a client decodes."""
    return gun and Gun(*astuple(gun))
