"""Things breaking and things going off, each of which can cause the other."""

from walkup_server.game.creatures.damage import deal_indirect_damage, through_armour
from walkup_server.game.creatures.effects import add_effect
from walkup_server.game.creatures.hostages import catch_in_blast
from walkup_server.game.creatures.modifiers import change_to
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Erupted, Fact, Shifted, Sound, Subject, subject_at
from walkup_server.game.model.floor import SMOKE, Layer
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.spawn import lying
from walkup_server.game.model.surfaces import interior, kindle, reshape, soak, spread_from
from walkup_server.game.senses.noise import make_noise
from walkup_shared.geometry.grid import Cell, Mask, cells, has


def batter(scene: Scene, cause: Subject, at: Cell, damage: int) -> list[Fact]:
    """Damage a tile. Cover wears away, and shows it once it is half gone."""
    material, floor = scene.material(at), scene.floor
    if material.shatters:
        return smash(scene, cause, at)
    if not material.toughness:
        return []
    floor.wear[at] = floor.wear.get(at, 0) + damage
    if floor.wear[at] >= material.toughness:
        return smash(scene, cause, at)
    if 2 * floor.wear[at] >= material.toughness:
        floor.layers.add(Layer.WORN, 1 << at)
    return []


def smash(scene: Scene, cause: Subject, at: Cell) -> list[Fact]:
    tile, material = scene.tile(at), scene.material(at)
    wreck = tile.breaks_to or material.wreck
    if not (wreck and has(interior(scene), at)):
        return []
    facts: list[Fact] = [reshape(scene, cause, at, wreck, broke=True)]
    for holder in scene.floor.entities.at(at):
        if holder.contents is not None and not scene.pack.container[holder.kind].refuge:
            spill(scene, holder, at)
    if material.shatters:
        facts += make_noise(scene, at, scene.pack.rules.glass_noise, Sound.GLASS)
    return facts + go_off(scene, subject_at(at, tile.bursts, cause.seat)) if tile.bursts else facts


def spill(scene: Scene, container: Entity, at: Cell) -> None:
    scene.floor.entities.remove(container)
    for thing in container.contents or ():
        item = scene.floor.entities.add(lying(thing, at))
        item.cabinet = container.id if scene.pack.container[container.kind].one_of else 0


def trigger(scene: Scene, device: Entity) -> list[Fact]:
    """Set off a device. One that an earlier blast has already set off does nothing."""
    if not (device.armed and scene.floor.entities.get(device.id)):
        return []
    scene.floor.entities.remove(device)
    return go_off(scene, subject_at(device.at, device.kind, device.armed.seat))


def go_off(scene: Scene, device: Subject) -> list[Fact]:
    blast, layers = scene.pack.device[device.kind].blast, scene.floor.layers
    area = spread_from(scene, device.at, blast.radius)
    facts: list[Fact] = [Erupted(device, area)]
    for actor in scene.actors_in(area):
        if blast.damage:
            force = blast.damage + change_to(scene, actor, "blast").damage
            facts += deal_indirect_damage(scene, device, actor, through_armour(scene, actor, force))
        facts += add_effect(scene, actor, blast.effect, blast.turns)
    if blast.damage:
        facts += catch_in_blast(scene, device, area, blast.damage) + _wreck(scene, device, area)
    if blast.water:
        soak(scene, area)
    if blast.fire:
        kindle(scene, area, fuelled=True)
    if blast.smoke:
        layers.add(SMOKE, area & ~scene.tiles(scene.pack.tiles.opaque), blast.smoke)
    sound = Sound.BLAST if blast.damage else Sound.CLATTER
    return [*facts, *make_noise(scene, device.at, blast.noise, sound), Shifted(device)]


def _wreck(scene: Scene, device: Subject, area: Mask) -> list[Fact]:
    facts: list[Fact] = []
    for at in cells(area):
        material = scene.material(at)
        if material.brittle or material.shatters or material.toughness:
            facts += smash(scene, device, at)
    for other in [one for one in scene.floor.entities if one.armed and has(area, one.at)]:
        facts += trigger(scene, other)
    scene.floor.layers.add(Layer.SCORCH, 1 << device.at)
    return facts
