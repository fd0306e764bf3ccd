"""Calling in a favour."""

from collections.abc import Callable
from typing import TypeAlias

from walkup_server.content.schema.tower_rules import Favour
from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.game.model.facts import Fact, Shifted, Told, subject_at, subject_of
from walkup_server.game.model.floor import ActiveObjective
from walkup_server.game.model.outcomes import Done, Outcome, Refusal
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.model.surfaces import reshape
from walkup_server.game.progress import floor_events, midnight, objectives
from walkup_server.game.progress.hostage_countdown import countdown
from walkup_server.game.senses.enemy_awareness import idle_enemies
from walkup_server.game.senses.noise import disturb
from walkup_server.game.triggers.reactions import carry_out
from walkup_shared.geometry.grid import cells, select, selector
from walkup_shared.geometry.routes import rings

_Step: TypeAlias = Callable[[Scene, Seat, Favour], list[Fact]]


def call(scene: Scene, seat: Seat, name: str) -> Outcome:
    """It is refused only for want of a use that the player can see, since a refusal is news."""
    if name not in seat.favours:
        return Refusal.NO_FAVOUR
    favour = scene.pack.favour[name]
    lacks_a_clock = favour.minutes and not midnight.has_clock(scene.pack, scene.run)
    if favour.saves or lacks_a_clock or (favour.freezes and not _is_counting(scene)):
        return Refusal.NO_USE
    seat.favours.remove(name)
    scene.run.remember(seat.floor, "called", f"favour.{name}")
    me = scene.character(seat)
    facts: list[Fact] = [Told(subject_of(me), "favour_called", {"what": f"favour.{name}"}, "good")]
    for reaction in favour.then:
        facts += carry_out(scene, reaction, me, None) or []
    for field, step in _STEPS.items():
        facts += step(scene, seat, favour) if getattr(favour, field) else []
    return Done(0, facts)


def _is_counting(scene: Scene) -> bool:
    return bool(countdown(scene) or _with_a_deadline(scene)) or scene.run.takeoff is not None


def _with_a_deadline(scene: Scene) -> ActiveObjective | None:
    task = scene.floor.task
    return task if task and task.turns and not task.holding else None


def _event(scene: Scene, seat: Seat, favour: Favour) -> list[Fact]:
    return floor_events.happen(scene, favour.event)


def _show(scene: Scene, seat: Seat, favour: Favour) -> list[Fact]:
    seat.memory.enemies_shown_until = seat.ticks + favour.shows * TICKS_PER_TURN
    return []


def _page(scene: Scene, seat: Seat, favour: Favour) -> list[Fact]:
    """They stay there, so the way that they guarded is clear for good."""
    at, tiles = scene.character(seat).at, scene.pack.tiles
    ground = scene.tiles(tiles.walkable)
    *_, furthest = (
        ring & ground for ring in rings(1 << at, scene.tiles(tiles.passable)) if ring & ground
    )
    place, facts = next(cells(furthest)), list[Fact]()
    for enemy in idle_enemies(scene, at)[: favour.pages]:
        enemy.enemy_mind.beat = [place]
        facts += disturb(enemy, place)
    return facts


def _unlock(scene: Scene, seat: Seat, favour: Favour) -> list[Fact]:
    floor, pack = scene.floor, scene.pack
    locks = select(
        floor.terrain, selector(bool(one.lock and one.opens_to) for one in pack.tiles.kinds)
    )
    facts: list[Fact] = [
        reshape(scene, subject_at(at), at, scene.tile(at).opens_to) for at in cells(locks)
    ]
    floor.unlocked = True
    return [*facts, *objectives.unbar(scene), Shifted(subject_at(0))]


def _freeze(scene: Scene, seat: Seat, favour: Favour) -> list[Fact]:
    run = scene.run
    for hostage in scene.floor.entities.captives:
        if hostage.captive and hostage.captive.captor:
            hostage.captive.countdown += favour.freezes
    if task := _with_a_deadline(scene):
        task.turns += favour.freezes
    if run.takeoff is not None:
        run.takeoff += favour.freezes * TICKS_PER_TURN
    return []


def _put_back(scene: Scene, seat: Seat, favour: Favour) -> list[Fact]:
    midnight.put_back(scene.run, favour.minutes)
    return []


_STEPS: dict[str, _Step] = {
    "event": _event,
    "shows": _show,
    "pages": _page,
    "unlocks": _unlock,
    "freezes": _freeze,
    "minutes": _put_back,
}
"""By the field of a favour that asks for each."""
