"""Turns a frame's events into beats: what happened on the way to the new view, and where."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from walkup_client.ui.descriptions.scene import (
    Beat,
    Bullet,
    Explosion,
    Fall,
    Missile,
    Triggered,
    Wound,
)
from walkup_protocol.events import Burst, Event, Fell, Hurt, Note, Shot, Stepped, Thrown
from walkup_protocol.view import Entity
from walkup_shared.geometry.grid import Point, bearing, cell, line, point

_STEP, _FLIGHT, _IMPACT = 0.06, 0.03, 0.08


def beats(
    before: Mapping[int, Entity], events: tuple[Event, ...], player: Point, *, few: bool = False
) -> Iterator[Beat]:
    """The beats of a frame. There are none if nobody does more than take one step.

    With `few`, a shot shows its whole path at once, for as long.
    """
    entities, moved, has_triggered = dict(before), set[int](), False
    for event in events:
        match event:
            case Stepped(number, kind, to):
                if number in moved:
                    yield Beat(_STEP, dict(entities))
                    moved.clear()
                moved.add(number)
                old = entities.pop(number, None)
                if to is not None:
                    entities[number] = (
                        replace(old, at=to, next=None) if old else Entity(number, kind, to)
                    )
            case Shot():
                moved.clear()
                flight = list(_flight(event))
                if few and flight:
                    whole = replace(flight[-1], muzzle=flight[0].muzzle)
                    yield Beat(_FLIGHT * len(flight), dict(entities), whole)
                else:
                    yield from (Beat(_FLIGHT, dict(entities), bullet) for bullet in flight)
            case Hurt(_, at, amount):
                moved.clear()
                yield Beat(_IMPACT, dict(entities), Wound(at, amount))
            case Thrown(kind, source, to):
                for over in line(cell(*source), cell(*to))[::2]:
                    yield Beat(_FLIGHT, dict(entities), Missile(kind, point(over)))
            case Burst(kind, area):
                for fading in (False, True):
                    yield Beat(_IMPACT, dict(entities), Explosion(kind, area.mask(), fading))
            case Fell(number, at):
                entities.pop(number, None)
                yield Beat(_IMPACT, dict(entities), Fall(at))
            case Note("you_triggered") if not has_triggered:
                has_triggered = True
                yield Beat(_IMPACT, dict(entities), Triggered(player))


def _flight(shot: Shot) -> Iterator[Bullet]:
    """A round in flight: half way, and then all the way."""
    source, target = cell(*shot.source), cell(*shot.to)
    path, heading = tuple(map(point, line(source, target))), bearing(source, target)
    for number, reach in enumerate(sorted({(len(path) + 1) // 2, len(path)} - {0})):
        yield Bullet(path[:reach], heading, None if number else shot.source)
    if not path and not shot.hit:
        yield Bullet((shot.source,), heading)
