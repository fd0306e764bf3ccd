"""Traps and grenades: arming them, their fuses, and making them safe."""

from walkup_server.engine.energy import READY
from walkup_server.game.building.destruction import trigger
from walkup_server.game.creatures.benefits import hand_over
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Did, Fact, subject_of
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.spawn import new_device, new_thing
from walkup_server.game.model.surfaces import spread_from
from walkup_shared.geometry.grid import Cell


def arm(scene: Scene, kind: str, at: Cell, seat: int | None) -> list[Fact]:
    device = scene.floor.entities.add(new_device(scene.pack, kind, at, seat))
    fuse, blast = scene.pack.device[kind].fuse, scene.pack.device[kind].blast
    if fuse:
        scene.endanger(spread_from(scene, at, blast.radius))
    return trigger(scene, device) if fuse == 0 else []


def burn_fuses(scene: Scene, ticks: int) -> list[Fact]:
    facts: list[Fact] = []
    entities = scene.floor.entities
    # All the members, since a blast can leave another device, whose fuse burns too.
    for device in entities.members if entities.devices else ():
        if device.armed and device.armed.ticks is not None:
            device.armed.ticks -= ticks
            area = spread_from(scene, device.at, scene.pack.device[device.kind].blast.radius)
            if device.armed.ticks <= 0 and not scene.would_surprise(area):
                facts += trigger(scene, device)
    return facts


def disarm(scene: Scene, player: Entity, device: Entity) -> Outcome:
    if not (salvage := scene.pack.device[device.kind].salvage):
        return Refusal.NOTHING_THERE
    scene.floor.entities.remove(device)
    hand_over(scene, player, new_thing(scene.pack, salvage))
    return Done(READY, [Did(subject_of(player), Deed.DISARMED, f"kind.{device.kind}")])
