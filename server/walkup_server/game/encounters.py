"""Keeps the list of what a player has come across, and explains each thing the first time."""

from walkup_server.game.facts import Fact, Told, figure
from walkup_server.game.guises import appearance
from walkup_server.game.overlays import overlays
from walkup_server.game.perception import enemies_in_view
from walkup_server.game.scene import Scene
from walkup_server.game.state import Seat
from walkup_server.game.vision import view_of
from walkup_shared.grid import cells


def take_note(scene: Scene, seat: Seat) -> list[Fact]:
    pack, run, me = scene.pack, scene.run, scene.character(seat)
    if seat.absent or pack.mode[run.mode].practice:
        return []
    seen = view_of(scene, me)
    kinds = [one.kind for one in enemies_in_view(scene, seat)]
    kinds += [one.kind for one in seat.memory.things.values() if seen >> one.at & 1]
    words = [f"kind.{appearance(pack, run, kind)}" for kind in kinds if kind not in pack.remains]
    hinted, terrain = cells(seen & scene.tiles(pack.tiles.hinted)), scene.floor.terrain
    words += [
        f"terrain.{pack.tiles.names[one]}" for one in dict.fromkeys([terrain[at] for at in hinted])
    ]
    words += [f"layer.{name}" for name in overlays(scene, seen) if pack.layer[name].hint]
    words += [f"effect.{name}" for name in me.body.effects]
    new = [word for word in words if seat.meet(word)]
    for thing in [*me.gear.worn.values(), *me.gear.pack]:
        seat.meet(f"kind.{appearance(pack, run, thing.kind)}")
    return [Told(figure(me), "first", {"what": word}, "hint") for word in new]
