"""Reads facts as the events that a trigger can wait for, each from one creature's side."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from walkup_server.content.schema.triggers import Event
from walkup_server.game.model import facts
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Deed, Fact, Handling, Subject
from walkup_server.game.model.scene import Scene
from walkup_shared.geometry.grid import has


class Occasion(NamedTuple):
    event: Event
    owner: Entity
    other: Entity | None


_Named = tuple[Event, Subject, Subject | None]


def occasions(scene: Scene, happened: Sequence[Fact]) -> Iterator[Occasion]:
    """In the order of the facts, and within one the doer's first. Only `die` reaches the dead."""
    gone = [one for one in happened if isinstance(one, facts.Died | facts.GaveUp)]
    fallen = {one.who.id: one.fallen for one in gone}

    def creature(subject: Subject | None) -> Entity | None:
        found = subject and (scene.floor.entities.get(subject.id) or fallen.get(subject.id))
        return found if found and found.actor else None

    for fact in happened:
        for event, who, other in _events(scene, fact):
            owner = creature(who) if event in scene.pack.awaited else None
            if owner and (event == "die" or (owner.is_present and owner.body.health)):
                yield Occasion(event, owner, creature(other))


def _events(scene: Scene, fact: Fact) -> Iterator[_Named]:
    match fact:
        case facts.Moved(who):
            yield "step", who, None
        case facts.Fired(who, target, rolls=rolls):
            yield ("hit" if any(rolls) else "miss"), who, target
            yield ("hurt" if any(rolls) else "missed"), target, who
        case facts.Struck(who, target, damage):
            yield "strike", who, target
            if damage:
                yield "hurt", target, who
        case facts.Harmed(who):
            yield "hurt", who, None
        case facts.TookDown(who, target, resisted=False):
            yield "takedown", who, target
        case facts.Died():
            yield from _death(scene, fact)
        case facts.Did(who, Deed.VAULTED):
            yield "vault", who, None
        case facts.Handled(who, Handling.RELOADED):
            yield "reload", who, None
        case facts.GaveUp(who, to):
            yield "surrender", to, who
        case facts.Did(who, Deed.PUSHED | Deed.FLIPPED):
            yield "push", who, None
        case facts.Did(who, Deed.USED_ABILITY):
            yield "ability", who, None
        case facts.Reshaped(who, was=was, broke=False) if scene.pack.terrain[was].opens_to:
            yield "door", who, None
        case facts.Aimed(who):
            yield "aim", who, None
        case facts.Threw(who):
            yield "throw", who, None
        case facts.Healed(who):
            yield "heal", who, None
        case facts.Noticed(who, at):
            yield "notice", who, None
            for player in [one for one in scene.players() if one.at == at]:
                yield "spotted", facts.subject_of(player), who
        case facts.Freed(who):
            yield "free", who, None
        case facts.Arrived(who, first_time=True):
            yield "arrive", who, None


def _death(scene: Scene, death: facts.Died) -> Iterator[_Named]:
    """A kill by fire or a blast belongs to the player who set it going."""
    killer = death.killer
    if killer.seat is not None and (seat := scene.run.seats[killer.seat]) in scene.seats():
        killer = facts.subject_of(scene.character(seat))
    yield "kill", killer, death.who
    yield "die", death.who, killer
    if not death.killer.id and death.who.seat is None:
        for one in scene.players():
            if one.seat == death.killer.seat or has(scene.sight(one.at), death.who.at):
                yield "accident", facts.subject_of(one), death.who
    if "friend_dies" in scene.pack.awaited:
        for one in scene.actors_in(scene.sight(death.who.at)):
            if (one.seat is None) == (death.who.seat is None):
                yield "friend_dies", facts.subject_of(one), killer
