"""Fires triggers: in a fixed order, within their limits, and with dice of their own.

One trigger's work can set off another. The chain is cut at a fixed depth and length, so no pack
can make it run for ever.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Final

from walkup_server.content.schema.triggers import Trigger
from walkup_server.engine.dice import Dice
from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.game.creatures.conditions import holds
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import Fact, Triggered, subject_of
from walkup_server.game.model.scene import Scene
from walkup_server.game.triggers.events import Occasion, occasions
from walkup_server.game.triggers.reactions import carry_out

DEEPEST: Final = 4
MOST_FIRINGS: Final = 64
"""For all that one action sets off."""


def with_reactions(scene: Scene, facts: Sequence[Fact]) -> Sequence[Fact]:
    """The facts, and after them all that they set off."""
    first = list(occasions(scene, facts)) if scene.pack.awaited else []
    if not any(scene.totals(one.owner).triggers for one in first):
        return facts
    return [*facts, *_chain(scene, first)]


def each_turn(scene: Scene) -> list[Fact]:
    """What the passing of a turn sets off. The caller lets others react to that."""
    if "turn" not in scene.pack.awaited:
        return []
    passing = [Occasion("turn", one, None) for one in scene.actors_in(scene.bounds)]
    return [fact for firing in _firings(scene, passing) for fact in firing]


def _chain(scene: Scene, first: Iterable[Occasion]) -> list[Fact]:
    facts: list[Fact] = []
    pending, left = first, MOST_FIRINGS
    for _ in range(DEEPEST):
        firings = list(islice(_firings(scene, list(pending)), left))
        if not (new := [fact for firing in firings for fact in firing]):
            break
        facts += new
        pending, left = occasions(scene, new), left - len(firings)
    return facts


def _firings(scene: Scene, pending: Iterable[Occasion]) -> Iterable[list[Fact]]:
    """The facts of each trigger that fires. It fires only once the one before has been taken."""
    for event, owner, other in pending:
        for number, (source, trigger) in enumerate(scene.totals(owner).triggers):
            if not (
                trigger.on == event
                and not scene.run.halted
                and (owner.body.health or event == "die")
                and scene.is_in_use(owner, source)
                and holds(scene, trigger, owner, other)
            ):
                continue
            name = _name(scene, owner, number)
            key, period, count = _tally(scene, owner, trigger, name)
            if (trigger.limit and count >= trigger.limit) or not _is_lucky(
                scene, owner, trigger, name
            ):
                continue
            # One that had nothing to do is neither told nor counted.
            if (done := _react(scene, trigger, owner, other)) is not None:
                if trigger.limit:
                    owner.body.firings[key] = period, count + 1
                yield [Triggered(subject_of(owner), source), *done]


def _react(
    scene: Scene, trigger: Trigger, owner: Entity, other: Entity | None
) -> list[Fact] | None:
    done: list[Fact] | None = None
    for reaction in trigger.then:
        is_due = done is not None or not reaction.price
        if is_due and (facts := carry_out(scene, reaction, owner, other)) is not None:
            done = [*(done or ()), *facts]
    return done


def _name(scene: Scene, owner: Entity, number: int) -> str:
    """What a trigger is counted under: its source, and its place among that source's."""
    sources = [source for source, _ in scene.totals(owner).triggers]
    return f"{sources[number]}.{number - sources.index(sources[number])}"


def _tally(scene: Scene, owner: Entity, trigger: Trigger, name: str) -> tuple[str, int, int]:
    """What its firings are kept under, the present period, and how often it has fired in that."""
    floor = scene.floor
    key = name if trigger.per == "run" else f"{name}@{floor.number}"
    period = floor.ticks // TICKS_PER_TURN if trigger.per == "turn" else 0
    last, count = owner.body.firings.get(key, (period, 0))
    return key, period, count if last == period else 0


def _is_lucky(scene: Scene, owner: Entity, trigger: Trigger, name: str) -> bool:
    if trigger.chance == 100:
        return True
    owner.body.trigger_rolls += 1
    # An id would depend on the order in which things were made. An enemy's post does not.
    who = owner.mind.beat[0] if owner.mind else owner.seat or 0
    return Dice.named(scene.run.seed, name, who, owner.body.trigger_rolls).percent(trigger.chance)
