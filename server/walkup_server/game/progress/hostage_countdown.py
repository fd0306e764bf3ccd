"""The countdown. No captor shoots a hostage without one."""

from walkup_server.game.creatures import hostages
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Announced, Fact, News, subject_of
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.surfaces import stain
from walkup_server.game.progress import objectives
from walkup_server.game.senses.light import is_blind
from walkup_shared.geometry.grid import steps_between

_ARMS_LENGTH = 2


def countdown(scene: Scene) -> int:
    """The fewest turns that any hostage on the floor has left, or 0 if nobody is counting."""
    held = [one.captive for one in scene.floor.entities.captives]
    return min([one.countdown for one in held if one and one.captor], default=0)


def reprieve(scene: Scene) -> list[Fact]:
    """End each countdown whose captor has been stopped."""
    facts: list[Fact] = []
    for hostage in scene.floor.entities.captives:
        if (held := hostage.captive) and held.captor and not scene.floor.entities.get(held.captor):
            held.captor = 0
            facts.append(Announced(subject_of(hostage), News.REPRIEVE))
    return facts


def within_reach(scene: Scene, captor: Entity) -> Entity | None:
    """A hostage whom a captor could begin to count on."""
    for hostage in scene.floor.entities.captives:
        is_near = steps_between(hostage.at, captor.at) <= _ARMS_LENGTH
        if is_near and hostage.is_hostage and hostage.captive and not hostage.captive.captor:
            return hostage
    return None


def threaten(scene: Scene, captor: Entity, hostage: Entity, extra: int = 0) -> list[Fact]:
    held = hostage.captive
    assert held, "only captives are threatened"
    held.captor, held.countdown = captor.id, scene.pack.rules.captor_turns + extra
    return [Announced(subject_of(captor), News.COUNTDOWN, held.countdown)]


def keep_counting(scene: Scene) -> list[Fact]:
    """A turn of each countdown. It pauses while the captor is stunned or blinded."""
    facts: list[Fact] = []
    for hostage in scene.floor.entities.captives:
        if not ((held := hostage.captive) and held.captor):
            continue
        captor = scene.floor.entities.get(held.captor)
        if captor and captor.energy.speed and not is_blind(scene, captor):
            held.countdown -= 1
            if not held.countdown:
                facts += _execute(scene, captor, hostage)
    return facts


def _execute(scene: Scene, captor: Entity, hostage: Entity) -> list[Fact]:
    hostages.lose(scene, hostage)
    if remains := scene.pack.enemy[captor.kind].remains:
        scene.floor.entities.add(Entity(remains, hostage.at))
    stain(scene, hostage.at)
    return [Announced(subject_of(hostage), News.EXECUTION), *objectives.review(scene)]
