"""Gunmen who sit among the hostages, and are sent to players as hostages."""

from walkup_server.engine.dice import Dice
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Did, Fact, subject_of
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.spawn import new_enemy
from walkup_server.game.senses.enemy_awareness import alert
from walkup_shared.geometry.grid import Cell, steps_between


def unmask(scene: Scene, hostage: Entity, toward: Cell) -> list[Fact]:
    """Turn a false hostage into a gunman.

    He still has to get to his feet, so the player acts first.
    """
    pack, floor = scene.pack, scene.floor
    floor.entities.remove(hostage)
    dice = Dice.named(scene.run.seed, "impostor", floor.number, hostage.at)
    enemy = floor.entities.add(new_enemy(pack, pack.rules.impostor, hostage.at, "n", dice))
    return [Did(subject_of(enemy), Deed.UNMASKED), *alert(scene, enemy, toward)]


def flinch(scene: Scene, near: Cell) -> list[Fact]:
    """Unmask the impostors beside a place where something has landed."""
    fakes = [one for one in scene.floor.entities if one.captive and one.captive.impostor]
    return [
        fact
        for one in fakes
        if steps_between(one.at, near) <= 1
        for fact in unmask(scene, one, near)
    ]
