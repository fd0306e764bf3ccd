"""Keeps the list of what a player has come across, and explains each thing the first time."""

from walkup_server.game.creatures.identification import appearance
from walkup_server.game.model.facts import Fact, Told, subject_of
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.perception.overlays import overlays
from walkup_server.game.senses.player_vision import enemies_in_view, view_of
from walkup_shared.geometry.grid import cells


def take_note(scene: Scene, seat: Seat) -> list[Fact]:
    pack, run, me = scene.pack, scene.run, scene.character(seat)
    if seat.absent or pack.mode[run.mode].practice:
        return []
    seen = view_of(scene, me)
    kinds = [one.kind for one in enemies_in_view(scene, seat)] if seat.knowledge.in_view else []
    kinds += [one.kind for one in seat.memory.things.values() if seen >> one.at & 1]
    words = _words_for(scene, seat, [kind for kind in kinds if kind not in pack.remains])
    if hinted := seen & scene.tiles(pack.tiles.hinted):
        numbers = dict.fromkeys([scene.floor.terrain[at] for at in cells(hinted)])
        words += [f"terrain.{pack.tiles.names[number]}" for number in numbers]
    words += [f"layer.{name}" for name in overlays(scene, seen) if pack.layer[name].hint]
    words += [f"effect.{name}" for name in me.body.effects]
    new = [word for word in words if seat.knowledge.meet(word)]
    for word in _words_for(
        scene, seat, [one.kind for one in [*me.gear.worn.values(), *me.gear.pack]]
    ):
        seat.knowledge.meet(word)
    return [Told(subject_of(me), "first", {"what": word}, "hint") for word in new]


def _words_for(scene: Scene, seat: Seat, kinds: list[str]) -> list[str]:
    """The words for some kinds, without those that were met and cannot change their looks."""
    if seat.knowledge.noted.issuperset(kinds):
        return []
    pack, fresh = scene.pack, [kind for kind in kinds if kind not in seat.knowledge.noted]
    seat.knowledge.noted.update(kind for kind in fresh if appearance(pack, scene.run, kind) == kind)
    return [f"kind.{appearance(pack, scene.run, kind)}" for kind in fresh]
