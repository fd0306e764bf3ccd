"""Whether an action can hurt the party or a hostage, found by trying it on what the seat knows."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from itertools import cycle
from typing import TypeAlias

from walkup_server.engine.dice import Dice
from walkup_server.game.actions.shooting import gun_of
from walkup_server.game.building.destruction import smash, trigger
from walkup_server.game.building.electricity import live
from walkup_server.game.building.hazards import expose_everyone, hazards, marked
from walkup_server.game.model.facts import Fact, Fired, Harmed, HostageHurt, Moved, subject_at
from walkup_server.game.model.floor import FIRE, Layer
from walkup_server.game.model.outcomes import Done, Outcome
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.model.surfaces import interior, wetness
from walkup_server.game.players.known_scene import KnownScene
from walkup_server.game.senses.player_vision import view_of
from walkup_server.game.triggers import firing
from walkup_shared.geometry.chains import Charge, Ground, chain
from walkup_shared.geometry.grid import Cell, Mask, cells, grown, has

Rule: TypeAlias = Callable[[Scene, Seat], Outcome]
_Injuries: TypeAlias = Counter[tuple[int | None, str]]
"""How often each seat is hurt by each cause."""
_LONGEST_CHAIN = 8
_HOSTAGE = -1
"""Stands for a seat, among the injuries."""


class Harm(StrEnum):
    HURTS_TEAMMATE = "hurts_teammate"
    HURTS_YOU = "hurts_you"
    MAY_HURT_TEAMMATE = "may_hurt_teammate"
    MAY_HURT_YOU = "may_hurt_you"
    MAY_HURT_HOSTAGE = "may_hurt_hostage"


class _LoadedDice(Dice):
    """Answers each chance and each range from a list that repeats."""

    chances: Iterator[bool]
    ranges: Iterator[int]

    def percent(self, chance: int) -> bool:
        return next(self.chances)

    def between(self, low: int, high: int) -> int:
        return max(low, min(high, next(self.ranges)))


def foresee(scene: Scene, seat: Seat, rule: Rule) -> Harm | None:
    """The worst that a rule can do to the party, at once or by what it sets going.

    Harm that was coming anyway does not count, so a step on the way out of danger is harmless.
    """
    known = KnownScene(scene, seat)
    shown = marked(scene) & known.seen, live(scene) & known.seen
    anyway, risked_anyway = _Injuries(), _Injuries()
    if _in_danger(scene, seat):
        untouched = known.copy()[0]
        anyway, risked_anyway = _aftermath(untouched, *shown), _spreading_fire(untouched)
    outcomes: list[set[int | None]] = []
    at_risk: set[int | None] = set()
    for dice in _lucks(scene, seat):
        trial, player = known.copy()
        if actor := trial.character(player).actor:
            actor.dice = dice
        effects, aflame = _effects(trial), _in_fire(trial)
        if not isinstance(done := rule(trial, player), Done):
            return None
        facts = firing.with_reactions(trial, done.facts)
        at_once = _injuries(trial, facts, effects) + _shocks(trial, facts, shown[1])
        hurt = (at_once - aflame) + (_aftermath(trial, *shown) - anyway)
        outcomes.append({number for number, _ in hurt})
        at_risk |= {number for number, _ in _spreading_fire(trial) - risked_anyway - anyway}
        if not any(isinstance(fact, Fired) for fact in done.facts):
            break
    if _HOSTAGE in at_risk.union(*outcomes) and not any(one - {_HOSTAGE} for one in outcomes):
        return Harm.MAY_HURT_HOSTAGE
    outcomes, at_risk = [one - {_HOSTAGE} for one in outcomes], at_risk - {_HOSTAGE}
    if any(hurt_seats - {seat.number} for hurt_seats in outcomes):
        always = all(hurt_seats - {seat.number} for hurt_seats in outcomes)
        return Harm.HURTS_TEAMMATE if always else Harm.MAY_HURT_TEAMMATE
    if at_risk - {seat.number} and not all(outcomes):
        return Harm.MAY_HURT_TEAMMATE
    if at_risk or any(outcomes):
        return Harm.HURTS_YOU if all(outcomes) else Harm.MAY_HURT_YOU
    return None


def is_plain_step(scene: Scene, seat: Seat, to: Cell) -> bool:
    """Whether a step is onto empty ground with no danger in view, and so needs no trial."""
    me, tile = scene.character(seat), scene.tile(to)
    if not (tile.walkable or tile.opens_to) or scene.occupant(to):
        return False
    if me.body.sprinting and (tile.sharp or tile.cover):
        return False
    has_step_trigger = any(trigger.on == "step" for _, trigger in scene.totals(me).triggers)
    if _in_danger(scene, seat) or (has_step_trigger and seat.knowledge.in_view):
        return False
    return not any(one.at == to for one in scene.floor.entities.devices)


def _in_danger(scene: Scene, seat: Seat) -> bool:
    found = hazards(scene)
    in_view = found and found & view_of(scene, scene.character(seat))
    return bool(in_view or seat.memory.burning(seat.ticks))


def _lucks(scene: Scene, seat: Seat) -> Iterator[Dice]:
    """The ways that a shot can go: home, wide to each side or past, and into cover.

    A burst is tried with all of its rounds going each way, and with them scattered.
    """
    yield _LoadedDice(0, cycle([True]), cycle([0]))
    me = scene.character(seat)
    gun, held = gun_of(scene, me), me.gear.gun
    rounds = min(gun.burst, held.count) if gun and held else 1
    for aside in (-1, 0, 1):
        yield _LoadedDice(0, cycle([False]), cycle([aside]))
    yield _LoadedDice(0, cycle([False] * rounds + [True] * rounds), cycle([0]))
    if rounds > 1:
        yield _LoadedDice(0, cycle([False]), cycle([-1, 0, 1]))
        for aside in (-1, 0, 1):
            yield _LoadedDice(0, cycle([True] + [False] * 2 * rounds), cycle([aside]))


def _aftermath(scene: Scene, marks: Mask, current: Mask) -> _Injuries:
    """What befalls those who then stay put, as fuses burn down and fire reaches what bursts."""
    effects, facts = _effects(scene), list[Fact]()
    for _ in range(_LONGEST_CHAIN):
        facts += expose_everyone(scene)
        if not (more := _set_off_pending(scene)):
            break
        facts += more
    found = _injuries(scene, facts, effects) | _in_fire(scene)
    for player in scene.players():
        if has(marks, player.at):
            found[player.seat, "marked"] += 1
        if has(current, player.at) and not scene.has_trait(player, "insulated"):
            found[player.seat, "live"] += 1
    return found


def _set_off_pending(scene: Scene) -> list[Fact]:
    fire, facts = scene.layer(FIRE), list[Fact]()
    for device in list(scene.floor.entities.devices):
        if device.armed and (device.armed.ticks is not None or has(fire, device.at)):
            facts += trigger(scene, device)
    for at in cells(grown(fire) & scene.tiles(scene.pack.tiles.flammable)) if fire else ():
        if scene.tile(at).bursts:
            facts += smash(scene, subject_at(at, FIRE), at)
    return facts


def _spreading_fire(scene: Scene) -> _Injuries:
    """What may befall those who stay put, if fire spreads along its fuel to whatever goes off.

    The creeping flames themselves do not count, since they are seen coming.
    """
    if not (fire := scene.layer(FIRE)):
        return Counter()
    pack, tiles = scene.pack, scene.pack.tiles
    devices = [one for one in scene.floor.entities.devices if one.armed]
    bursting = scene.tiles(tiles.bursting)
    kinds = [(one.at, one.kind) for one in devices]
    kinds += [(at, scene.tile(at).bursts) for at in cells(bursting)]
    blasts = [(at, pack.device[kind].blast) for at, kind in kinds]
    ground = Ground(
        walls=scene.tiles(tiles.opaque),
        brittle=scene.tiles(tiles.brittle),
        walkable=scene.tiles(tiles.walkable),
        fuel=scene.tiles(tiles.flammable) & interior(scene) & ~scene.layer(Layer.SCORCH),
        wet=wetness(scene),
    )
    waiting = [Charge(at, one.radius, bool(one.damage), one.fire) for at, one in blasts]
    found = chain(ground, waiting, fire=fire)
    if not found.charges:
        return Counter()
    effects, aflame, facts = _effects(scene), _in_fire(scene), list[Fact]()
    for at in cells(found.burnt & ground.fuel & ~bursting):
        facts += smash(scene, subject_at(at, FIRE), at)
    for charge in found.charges:
        for device in [one for one in devices if one.at == charge.at]:
            facts += trigger(scene, device)
        if scene.tile(charge.at).bursts:
            facts += smash(scene, subject_at(charge.at, FIRE), charge.at)
    return _injuries(scene, facts, effects) | (_in_fire(scene) - aflame)


def _effects(scene: Scene) -> dict[int, dict[str, int]]:
    return {one.id: dict(one.body.effects) for one in scene.players()}


def _injuries(scene: Scene, facts: Sequence[Fact], before: dict[int, dict[str, int]]) -> _Injuries:
    """The wounds among some facts, and the ill effects that have begun or been renewed."""
    found: _Injuries = Counter(
        (fact.who.seat, fact.by)
        for fact in facts
        if isinstance(fact, Harmed) and fact.who.seat is not None
    )
    found[_HOSTAGE, "blast"] = sum(isinstance(fact, HostageHurt) for fact in facts)
    for player in scene.players():
        for name, ticks in player.body.effects.items():
            effect = scene.pack.effect[name]
            is_ill = effect.harm or effect.blinds or effect.speed < 100
            if is_ill and ticks > before.get(player.id, {}).get(name, 0):
                found[player.seat, name] = 1
    return +found


def _in_fire(scene: Scene) -> _Injuries:
    burning = scene.pack.rules.burning.effect
    return Counter(
        (one.seat, burning)
        for one in scene.players()
        if has(scene.layer(FIRE), one.at) and not scene.is_immune(one, burning)
    )


def _shocks(scene: Scene, facts: Sequence[Fact], current: Mask) -> _Injuries:
    """Steps into water that is seen to be live, whose wire may be out of sight."""
    wading = {
        fact.who.id for fact in facts if isinstance(fact, Moved) and has(current, fact.who.at)
    }
    return Counter(
        (one.seat, "live")
        for one in scene.players()
        if one.id in wading and not scene.has_trait(one, "insulated")
    )
