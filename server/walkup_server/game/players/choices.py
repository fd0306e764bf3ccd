"""What walking into would spend, start or set free, and so is no standing order's to touch."""

from walkup_protocol.actions import Explore, Order, Travel
from walkup_server.content.schema.terrain import Container, Terrain
from walkup_server.engine.layers import packed, unpacked
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.progress import objectives
from walkup_shared.geometry.grid import Cell, Mask, grown, mask_of, select


def hostages(scene: Scene, seat: Seat) -> Mask:
    """Without a captured player, whose freeing spends nothing and risks nothing."""
    return mask_of(
        one.at
        for one in seat.memory.things.values()
        if one.kind in scene.pack.hostage and one.kind != scene.pack.rules.captive
    )


def unlockable_doors(scene: Scene, seat: Seat) -> Mask:
    """The locked doors that one of the party's keys would be spent on."""
    found = 0
    for key in scene.run.keys:
        found |= select(seat.memory.tiles, scene.pack.tiles.opened_by(key))
    return found


def switches(scene: Scene, seat: Seat) -> Mask:
    """What the floor's objective asks to have walked into."""
    table = objectives.targets(scene)
    return select(seat.memory.tiles, table) if table else 0


def reserved_containers(scene: Scene, seat: Seat) -> Mask:
    """Refuges and cabinets, which serve once, and whatever is locked."""
    containers = scene.pack.container
    return mask_of(
        one.at
        for one in seat.memory.things.values()
        if one.kind in containers and _is_reserved(containers[one.kind])
    )


def _is_reserved(container: Container) -> bool:
    return container.refuge or container.one_of or bool(container.lock)


def every_choice(scene: Scene, seat: Seat) -> Mask:
    return (
        hostages(scene, seat)
        | unlockable_doors(scene, seat)
        | switches(scene, seat)
        | reserved_containers(scene, seat)
    )


def leaves_door_to_player(order: Order, ahead: Terrain) -> bool:
    """Forcing a door is heard, so it takes a key of its own. A program's exploring forces it."""
    is_a_persons = isinstance(order, Travel) or (isinstance(order, Explore) and order.hands_off)
    return is_a_persons and bool(ahead.opens_to and ahead.noise)


def note_approach(scene: Scene, seat: Seat, at: Cell) -> None:
    """Remember the choices beside a tile, so that exploring does not come back to them."""
    if beside := every_choice(scene, seat) & grown(1 << at):
        seat.memory.approached = packed(unpacked(seat.memory.approached) | beside)
