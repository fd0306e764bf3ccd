"""What gives a player away after they have gone: bodies, blood, and doors left open."""

from walkup_server.engine.layers import packed, unpacked
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Did, Fact, subject_of
from walkup_server.game.model.floor import AJAR, BLOOD
from walkup_server.game.model.scene import Scene
from walkup_server.game.senses.enemy_awareness import cone_area
from walkup_server.game.senses.light import dark_sight, darkness
from walkup_server.game.senses.noise import disturb
from walkup_shared.geometry.grid import cells, distance, has, mask_of


def bodies(scene: Scene) -> list[Entity]:
    remains = scene.pack.remains
    return [
        one
        for one in scene.floor.entities.remains
        if one.kind in remains and remains[one.kind].clue
    ]


def look_for_clues(scene: Scene, enemy: Entity) -> list[Fact]:
    """Let an enemy notice bodies, blood and open doors.

    It makes for the furthest drop that is new to it, which is how a trail gets followed.
    """
    mind = enemy.enemy_mind
    dead = mask_of([one.at for one in bodies(scene)]) if scene.floor.entities.remains else 0
    blood, ajar = scene.layer(BLOOD), scene.layer(AJAR)
    new = dead | blood | ajar
    new = new and new & ~unpacked(mind.examined)
    if not new or scene.has_trait(enemy, "machine") or not (new := new & cone_area(scene, enemy)):
        return []
    new &= scene.sight(enemy.at) & (~darkness(scene) | dark_sight(scene, enemy))
    new = mask_of(at for at in cells(new) if not scene.tile(at).hides or has(blood, at))
    if not new:
        return []
    mind.examined = packed(unpacked(mind.examined) | new)
    clues = {Deed.SAW_BODY: new & dead, Deed.SAW_BLOOD: new & blood, Deed.SAW_DOOR: new}
    deed, places = next((deed, places) for deed, places in clues.items() if places)
    if deed is not Deed.SAW_DOOR:
        mind.unease = scene.pack.rules.wary_turns
    roused = disturb(enemy, max(cells(places), key=lambda at: distance(enemy.at, at)))
    return [Did(subject_of(enemy), deed)] if roused else []
