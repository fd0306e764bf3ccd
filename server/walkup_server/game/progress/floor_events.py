"""A floor's event."""

from walkup_server.content.schema.progress import Event
from walkup_server.engine.dice import Dice
from walkup_server.game.building.devices import arm
from walkup_server.game.building.fire import sprinkle
from walkup_server.game.creatures.effects import add_affliction
from walkup_server.game.model.facts import Fact, Shifted, Told, subject_at
from walkup_server.game.model.floor import UNLIT, Layer
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.spawn import lying, new_thing
from walkup_server.game.progress import heat
from walkup_server.game.senses.enemy_awareness import idle_enemies
from walkup_server.game.senses.noise import disturb
from walkup_server.game.senses.player_vision import view_of
from walkup_shared.geometry.grid import Cell, cells
from walkup_shared.geometry.routes import reachable
from walkup_shared.geometry.sight import disc

_OUT_OF_THE_WAY, _LURED = 4, 5


def tick(scene: Scene) -> list[Fact]:
    if not (pending := scene.floor.omen):
        return []
    pending.turns -= 1
    if pending.turns:
        return []
    event, first = (
        scene.pack.event[pending.event],
        pending.times == scene.pack.event[pending.event].times,
    )
    pending.turns, pending.times = event.every, pending.times - 1
    scene.floor.omen = pending if pending.times else None
    told = Told(subject_at(0), "about", {"what": f"event.{pending.event}"}, "danger")
    return [*([told] if first else []), *_happen(scene, event), Shifted(subject_at(0))]


def _happen(scene: Scene, event: Event) -> list[Fact]:
    pack, floor = scene.pack, scene.floor
    facts: list[Fact] = []
    for at in _places(scene, event):
        if event.device:
            facts += arm(scene, event.device, at, None)
        if event.item:
            floor.entities.add(lying(new_thing(pack, event.item), at))
        for enemy in idle_enemies(scene, at)[:_LURED] if event.lure else ():
            facts += disturb(enemy, at)
    if event.blackout:
        floor.layers.add(UNLIT, scene.bounds)
    if event.sprinklers:
        facts += sprinkle(scene, scene.layer(Layer.SPRINKLER))
    if event.squad:
        facts += heat.send_squad(scene)
    if event.cools:
        heat.cool(pack, scene.run)
    return facts + [
        fact for one in scene.enemies() for fact in add_affliction(scene, one, event.inflicts)
    ]


def _places(scene: Scene, event: Event) -> list[Cell]:
    """Where an event may strike: near a player, only where they can see it coming."""
    ground = scene.tiles(scene.pack.tiles.walkable) & reachable(
        scene.floor.start, scene.tiles(scene.pack.tiles.passable)
    )
    near = 0
    for player in scene.players():
        near |= disc(player.at, event.near or _OUT_OF_THE_WAY) & (
            view_of(scene, player) if event.near else -1
        )
    choices = list(cells(ground & (near if event.near else ~near)))
    dice = Dice.named(scene.run.seed, "event", scene.floor.number, scene.floor.ticks)
    return [dice.pick(choices) for _ in range(event.count)] if choices else []
