"""Prisoners and machines that have changed sides. They stay put, and nobody shoots at them."""

from walkup_server.game.creatures.damage import deal_indirect_damage, through_armour
from walkup_server.game.model.entities import ALERT, Ally, Entity
from walkup_server.game.model.facts import Fact, Shifted, Sprayed, subject_at
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import Cell, distance


def enlist(scene: Scene, kind: str, at: Cell, seat: int) -> list[Fact]:
    """It takes the place of any remains on its tile."""
    entities, weapon = scene.floor.entities, scene.pack.item.get(scene.pack.remains[kind].gun)
    for old in [one for one in entities.remains if one.at == at and one.kind in scene.pack.remains]:
        entities.remove(old)
    rounds = weapon.gun.magazine if weapon and weapon.gun else 0
    entities.add(Entity(kind, at, ally=Ally(seat, rounds)))
    return [Shifted(subject_at(at))]


def fire(scene: Scene) -> list[Fact]:
    """A turn of each ally: one round at the nearest enemy who is fighting."""
    facts: list[Fact] = []
    for one in scene.floor.entities.allies:
        ally, weapon = one.ally, scene.pack.item.get(scene.pack.remains[one.kind].gun)
        if not (ally and ally.rounds and weapon and weapon.gun):
            continue
        in_sight = scene.actors_in(scene.sight(one.at))
        foes = [foe for foe in in_sight if foe.mind and foe.mind.state is ALERT]
        if foe := min(foes, key=lambda foe: distance(foe.at, one.at), default=None):
            ally.rounds -= 1
            shooter = subject_at(one.at, one.kind, ally.seat)
            damage = through_armour(scene, foe, weapon.gun.damage)
            facts += [Sprayed(shooter, foe.at), *deal_indirect_damage(scene, shooter, foe, damage)]
    return facts
