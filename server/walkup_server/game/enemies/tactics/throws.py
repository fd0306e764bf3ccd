"""Tactics with a thrown device. Whatever has a fuse marks its tiles while that burns."""

from walkup_server.game.actions.throwing import throw
from walkup_server.game.building.hazards import marked
from walkup_server.game.creatures.cover import is_sheltered
from walkup_server.game.enemies.tactics import positioning
from walkup_server.game.enemies.tactics.plans import Plan
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Shouted, subject_of
from walkup_server.game.model.fighting import Act
from walkup_server.game.model.outcomes import Done, Outcome
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import Cell, distance, has, line, steps_between

_CAMPING = 2


def flush_out(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Throw a grenade at a foe who has stayed in one place."""
    is_camping = foe and enemy.enemy_mind.stale >= _CAMPING
    return lobbing(scene, enemy, foe.at, "flush_out") if foe and is_camping else None


def demolish(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Throw a charge at a foe who is behind cover."""
    is_covered = foe and is_sheltered(scene, foe.at, enemy.at)
    return lobbing(scene, enemy, foe.at, "demolish") if foe and is_covered else None


def smoke_screen(scene: Scene, enemy: Entity, foe: Entity | None) -> Plan | None:
    """Put smoke between itself and the foe, to close in behind."""
    if not foe or distance(enemy.at, foe.at) < 4:
        return None
    return throwing(scene, enemy, line(enemy.at, foe.at)[-2], "smoke_screen")


def lobbing(scene: Scene, enemy: Entity, at: Cell, tactic: str) -> Plan | None:
    """A throw, but not where it would catch the thrower or a friend, or one is already fizzing."""
    radius, own_side = blast_radius(scene, enemy), [enemy, *positioning.friends(scene, enemy)]
    if has(marked(scene, for_enemies=True), at):
        return None
    if any(steps_between(one.at, at) <= radius for one in own_side):
        return None
    return throwing(scene, enemy, at, tactic)


def throwing(scene: Scene, enemy: Entity, at: Cell, tactic: str) -> Plan | None:
    """A throw at a tile in its sight. One that has been shown lands there, whoever has moved."""
    index = device_in_pack(scene, enemy, fused=True)
    if index is None or at == enemy.at or not has(scene.sight(enemy.at), at):
        return None

    def do() -> Outcome:
        thrown, enemy.enemy_mind.stale = throw(scene, enemy, index, at), 0
        if not isinstance(thrown, Done) or tactic == "smoke_screen":
            return thrown
        return Done(thrown.cost, [Shouted(subject_of(enemy), tactic, warning=True), *thrown.facts])

    return Plan(Act.THROW, do, at=at, item=enemy.gear.pack[index].kind, tactic=tactic)


def blast_radius(scene: Scene, enemy: Entity) -> int:
    """That of the first thing that it can throw."""
    if (index := device_in_pack(scene, enemy, fused=True)) is None:
        return 0
    return scene.pack.device[scene.pack.item[enemy.gear.pack[index].kind].device].blast.radius


def device_in_pack(scene: Scene, enemy: Entity, *, fused: bool) -> int | None:
    devices = (scene.pack.device.get(scene.pack.item[one.kind].device) for one in enemy.gear.pack)
    return next(
        (at for at, one in enumerate(devices) if one and (one.fuse is not None) == fused), None
    )
