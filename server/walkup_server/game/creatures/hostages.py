"""What can befall a hostage who is still tied up."""

from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact, HostageHurt, Subject, subject_of
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.surfaces import stain
from walkup_shared.geometry.grid import Mask, has


def lose(scene: Scene, hostage: Entity) -> None:
    scene.floor.entities.remove(hostage)
    scene.run.lost += 1
    scene.run.remember(scene.floor.number, "lost", f"kind.{hostage.kind}")
    if scene.floor.task:
        scene.floor.task.lost_a_hostage = True


def catch_in_blast(scene: Scene, device: Subject, area: Mask, damage: int) -> list[Fact]:
    """Only a player's own blast hurts them. A captured friend is spared."""
    health, facts = scene.mode.hostage_health, list[Fact]()
    for hostage in (
        list(scene.floor.entities.captives) if health and device.seat is not None else ()
    ):
        if (held := hostage.captive) and not held.friend and has(area, hostage.at):
            # An impostor plays his part, or a blast would be a way to tell.
            held.wounds += damage
            killed = held.wounds >= health
            facts.append(HostageHurt(subject_of(hostage), killed))
            if killed and held.impostor:
                scene.floor.entities.remove(hostage)
            elif killed:
                stain(scene, hostage.at)
                lose(scene, hostage)
    return facts
