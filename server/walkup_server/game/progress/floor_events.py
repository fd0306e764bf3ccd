"""What happens to a floor by itself: its one event, and those of its zone and its rules."""

from itertools import islice

from walkup_server.content.schema.progress import Event
from walkup_server.engine.dice import Dice
from walkup_server.game.building.devices import arm
from walkup_server.game.building.fire import sprinkle
from walkup_server.game.creatures.effects import add_affliction
from walkup_server.game.model.facts import Fact, Shifted, Told, subject_at
from walkup_server.game.model.floor import FIRE, UNLIT, Layer, PendingEvent
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.spawn import lying, new_thing
from walkup_server.game.model.surfaces import kindle, wetness
from walkup_server.game.progress import heat
from walkup_server.game.senses.clues import bodies
from walkup_server.game.senses.enemy_awareness import idle_enemies
from walkup_server.game.senses.noise import disturb
from walkup_server.game.senses.player_vision import view_of
from walkup_shared.geometry.grid import Cell, Mask, cells, grown, has, mask_of
from walkup_shared.geometry.routes import reachable, rings
from walkup_shared.geometry.sight import disc

_OUT_OF_THE_WAY, _LURED = 4, 5


def begin(scene: Scene) -> list[Fact]:
    """What the zone always does, for whoever arrives first."""
    name = scene.pack.zone[scene.floor.zone].event
    return happen(scene, name) if name else []


def tick(scene: Scene) -> list[Fact]:
    pack, floor, facts = scene.pack, scene.floor, list[Fact]()
    if omen := floor.omen:
        is_first = omen.times == pack.event[omen.event].times
        if facts := _count_down(scene, omen):
            told = Told(subject_at(0), "about", {"what": f"event.{omen.event}"}, "danger")
            facts = [told, *facts] if is_first else facts
        floor.omen = omen if omen.times else None
    names = [pack.zone[floor.zone].event, *(pack.tower_rule[one].event for one in floor.rules)]
    for name in filter(None, dict.fromkeys(names)):
        if name not in floor.recurring:
            event = pack.event[name]
            turns = Dice.named(scene.run.seed, name, floor.number).between(*event.after)
            floor.recurring[name] = PendingEvent(name, turns, event.times)
        facts += _count_down(scene, floor.recurring[name])
    return facts


def happen(scene: Scene, name: str) -> list[Fact]:
    pack, floor, event = scene.pack, scene.floor, scene.pack.event[name]
    facts: list[Fact] = []
    for at in _places(scene, name, event):
        if event.device:
            facts += arm(scene, event.device, at, None)
        if event.item:
            floor.entities.add(lying(new_thing(pack, event.item), at))
        if event.fire:
            kindle(scene, 1 << at, fuelled=True)
        for enemy in idle_enemies(scene, at)[:_LURED] if event.lure else ():
            facts += disturb(enemy, at)
    if event.blackout:
        floor.layers.add(UNLIT, scene.bounds)
    if event.sprinklers:
        facts += sprinkle(scene, scene.layer(Layer.SPRINKLER))
    if event.squad:
        facts += heat.send_squad(scene)
    if event.both_stairs:
        heat.send_squad(scene, from_above=True)
    if event.cools:
        heat.cool(scene)
    facts += _track(scene, event.tracks) + (_find_bodies(scene) if event.finds_bodies else [])
    facts += [
        fact for one in scene.enemies() for fact in add_affliction(scene, one, event.inflicts)
    ]
    return [*facts, Shifted(subject_at(0))]


def _count_down(scene: Scene, pending: PendingEvent) -> list[Fact]:
    if not pending.times:
        return []
    pending.turns -= 1
    if pending.turns > 0:
        return []
    pending.turns, pending.times = scene.pack.event[pending.event].every, pending.times - 1
    return happen(scene, pending.event)


def _track(scene: Scene, count: int) -> list[Fact]:
    """The players are told so whether or not anybody is left to come."""
    players = scene.players() if count else []
    if not players:
        return []
    at = scene.floor.reported = players[scene.floor.ticks % len(players)].at
    told = Told(subject_at(0), "tracked", {}, "bad")
    return [told, *(fact for one in idle_enemies(scene, at)[:count] for fact in disturb(one, at))]


def _find_bodies(scene: Scene) -> list[Fact]:
    """Each body is missed once, unless it has been hidden."""
    floor, facts = scene.floor, list[Fact]()
    missed = [
        one for one in bodies(scene) if one.id not in floor.missed and not scene.tile(one.at).hides
    ]
    sent = []
    for body in missed:
        floor.missed.append(body.id)
        for enemy in [one for one in idle_enemies(scene, body.at) if one not in sent][:1]:
            sent.append(enemy)
            enemy.enemy_mind.unease = scene.pack.rules.wary_turns
            facts += disturb(enemy, body.at)
    return [Told(subject_at(0), "radio_check", {}, "bad"), *facts] if missed else []


def _places(scene: Scene, name: str, event: Event) -> list[Cell]:
    """Where an event may strike: near a player, only where they can see it coming."""
    if not (event.device or event.item or event.fire or event.lure):
        return []
    passable = scene.tiles(scene.pack.tiles.passable)
    ground = scene.tiles(scene.pack.tiles.walkable) & reachable(scene.floor.start, passable)
    near = 0
    for player in scene.players():
        if event.near:
            near |= disc(player.at, event.near) & view_of(scene, player)
        else:
            near |= disc(player.at, _OUT_OF_THE_WAY) | (scene.sight(player.at) if event.fire else 0)
    ground &= near if event.near else ~near
    if event.fire:
        ground &= ~_spared_by_fire(scene)
    if event.behind:
        outward = (at for ring in rings(1 << scene.floor.start, passable) for at in cells(ring))
        return list(islice((at for at in outward if has(ground, at)), event.count))
    choices = list(cells(ground))
    dice = Dice.named(scene.run.seed, name, scene.floor.number, scene.floor.ticks)
    return [dice.pick(choices) for _ in range(event.count)] if choices else []


def _spared_by_fire(scene: Scene) -> Mask:
    """What cannot catch, and the tiles round anybody, or round the stairs that they come by."""
    floor = scene.floor
    people = mask_of(one.at for one in floor.entities if one.solid)
    burnt = scene.layer(Layer.SCORCH) | scene.layer(FIRE)
    return grown(people | floor.stairs) | burnt | wetness(scene)
