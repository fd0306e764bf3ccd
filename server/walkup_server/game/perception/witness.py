"""The one gate between the world and a player: what they see, remember and witness."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import takewhile

from msgspec import Struct

from walkup_protocol.actions import Follow, Hold, Poise, Wait
from walkup_server.engine.energy import TICKS_PER_TURN
from walkup_server.engine.layers import packed, unpacked
from walkup_server.game.building.electricity import live
from walkup_server.game.model.entities import Entity
from walkup_server.game.model.facts import (
    Announced,
    Befell,
    Called,
    Died,
    Erupted,
    Fact,
    Faltered,
    Fate,
    Fired,
    GaveUp,
    Glimpsed,
    Harmed,
    Moved,
    Noticed,
    Reshaped,
    Retreated,
    Shifted,
    Shouted,
    Sighted,
    Sound,
    Sounded,
    Struck,
    Threw,
    Told,
    subject_at,
    subject_of,
)
from walkup_server.game.model.floor import FIRE, SMOKE
from walkup_server.game.model.scene import Scene
from walkup_server.game.model.seat import Seat
from walkup_server.game.senses.light import dark_sight, darkness, is_blind
from walkup_server.game.senses.player_memory import learn, remember_things, track_actors
from walkup_server.game.senses.player_vision import known_cone, view_of
from walkup_server.game.senses.sentries import remember_posts
from walkup_shared.geometry.grid import Mask, cells, has, mask_of, select, steps_between
from walkup_shared.geometry.sight import RADIUS, sight

_FIGHT_TURNS = 8
"""A wound this long after the last one begins a new fight."""
_FRESH_NOISE = 10 * TICKS_PER_TURN
"""A noise this long after the last one is worth stopping for."""
_SHUNNED = 20 * TICKS_PER_TURN
_FIRE_REMEMBERED = 6 * TICKS_PER_TURN
_UNEVENTFUL = (Moved, Shifted)
_ALARMING = (Fate.DOWN, Fate.MAYDAY)
_DISORIENTING = (Fate.TIMED_OUT, Fate.REVIVED, Fate.FREED, Fate.ESCAPED, Fate.RESCUED)


class Interruption(StrEnum):
    ENEMY = "enemy"
    SPOTTED = "spotted"
    ATTACKED = "attacked"
    DISCOVERY = "discovery"
    ENGAGED = "engaged"
    FALL = "fall"
    NOISE = "noise"
    HAZARD = "hazard"
    COMMAND = "command"


_MILD = (Interruption.DISCOVERY, Interruption.NOISE)


class Witnessed(Struct, frozen=True, gc=False):
    """A fact, with who was in view around that moment and who was still in view after it."""

    fact: Fact
    you: int
    """The witness's seat."""
    aliases: dict[int, int]
    sight: Mask


class SeatReport(Struct):
    """What one input was like from one seat."""

    witnessed: list[Witnessed] = []
    warning: bool = False
    stopped: str = ""
    known_before: tuple[int, bytes, frozenset[int]] | None = None
    """The floor, its tiles and the ids of its things, as remembered before the first look."""
    looked_at: Mask = 0

    def note_look(self, seat: Seat, seen: Mask) -> None:
        if self.known_before is None and (memory := seat.knowledge.memories.get(seat.floor)):
            self.known_before = seat.floor, memory.tiles, frozenset(memory.things)
        self.looked_at |= seen

    def interrupt(self, seat: Seat, why: str, *, warning: bool = False) -> None:
        self.warning |= warning
        patient = why in _MILD and isinstance(seat.order, Follow | Hold | Poise)
        if seat.order and not patient:
            seat.order, self.stopped = None, why


def perceive(scene: Scene, seat: Seat, facts: list[Fact], report: SeatReport) -> None:
    """Bring a seat's knowledge up to date after one action by anybody."""
    me = scene.character(seat)
    alone = not scene.run.is_party
    if alone and _are_far_off(facts, me, seat):
        return
    seen = view_of(scene, me)
    facts = [fact for fact in facts if _touches(scene, fact, me, seen, seat)]
    # A teammate out of sight can change what is in sight, by untying a hostage at its rim.
    if not facts and alone:
        return
    before = seat.knowledge.in_view
    report.note_look(seat, seen)
    _remember_ground(scene, seat, seen, facts)
    if new := track_actors(scene, seat, me, seen):
        report.interrupt(seat, Interruption.ENEMY, warning=True)
    remember_posts(scene, seat, seen)
    if found := remember_things(scene, seat, me, seen):
        report.interrupt(seat, Interruption.DISCOVERY)
        new += [one for one in found if one.at != me.at]
    # What comes into view is told after the player's own deed, and before anything that it does.
    if new:
        own = len(list(takewhile(lambda fact: fact.who.seat == seat.number, facts)))
        facts[own:own] = {one.kind: Sighted(subject_of(one)) for one in new}.values()
    aliases = before | seat.knowledge.in_view | {me.id: 0}
    for fact in facts:
        report.witnessed.append(Witnessed(fact, seat.number, aliases, seen))
        if isinstance(fact, _UNEVENTFUL):
            continue
        _react(seat, fact, report)
        if isinstance(fact, Glimpsed) and (enemy := scene.floor.entities.get(fact.who.id)):
            _shun(seat, known_cone(scene, seat, enemy))
        elif isinstance(fact, Died | GaveUp):
            seat.memory.shunned_until = 0


def _remember_ground(scene: Scene, seat: Seat, seen: Mask, facts: list[Fact]) -> None:
    learn(scene, seat, seen | mask_of([fact.at for fact in facts if isinstance(fact, Reshaped)]))
    memory = seat.memory
    if memory.told:
        memory.hearsay &= ~seen
    if (dark := darkness(scene)) or memory.dark:
        memory.dark = packed(unpacked(memory.dark) & ~seen | dark & seen)
    if (current := live(scene)) or memory.live:
        memory.live = packed(unpacked(memory.live) & ~seen | current & seen)
    if (fire := scene.layer(FIRE) & seen) or memory.fire:
        memory.fire = packed(memory.burning(seat.ticks) & ~seen | fire)
        if fire:
            memory.fire_until = seat.ticks + _FIRE_REMEMBERED


def _shun(seat: Seat, cone: Mask) -> None:
    memory = seat.memory
    before = unpacked(memory.shunned) if seat.ticks < memory.shunned_until else 0
    memory.shunned, memory.shunned_until = packed(before | cone), seat.ticks + _SHUNNED


def _react(seat: Seat, fact: Fact, report: SeatReport) -> None:
    """Stop a standing order, or warn, if a fact calls for it."""
    mine = fact.who.seat == seat.number
    match fact:
        case Noticed() | Glimpsed():
            report.interrupt(seat, Interruption.SPOTTED, warning=True)
        case Fired(target=target) | Struck(target=target) if target.seat == seat.number:
            report.interrupt(seat, Interruption.ATTACKED, warning=_first_wound(seat))
            seat.knowledge.attacked = seat.ticks
        case Harmed() if mine:
            report.interrupt(seat, Interruption.ATTACKED, warning=_first_wound(seat))
        case Shouted(warning=True) | Announced() | Told(tone="danger"):
            report.interrupt(seat, Interruption.HAZARD, warning=True)
        case Told(line="about", tone="good"):
            report.interrupt(seat, Interruption.DISCOVERY)
        case Called():
            report.interrupt(seat, Interruption.ENEMY)
        case Sounded():
            heard = seat.knowledge.heard
            is_awaited = isinstance(seat.order, Wait) and fact.sound is not Sound.STEPS
            if is_awaited or heard is None or seat.ticks - heard >= _FRESH_NOISE:
                report.interrupt(seat, Interruption.NOISE)
            seat.knowledge.heard = seat.ticks
        case Befell(_, what) if what in _ALARMING:
            report.interrupt(seat, Interruption.FALL, warning=True)
        case Befell(_, what) if mine and what in _DISORIENTING:
            report.warning = True
        case Faltered() if mine:
            report.warning = True


def look_again(scene: Scene, seat: Seat, report: SeatReport) -> None:
    """Refresh a view when no fact has done so.

    In the dark, an enemy comes into view or leaves it by merely turning.
    """
    if not seat.absent and (darkness(scene) or is_blind(scene, scene.character(seat))):
        perceive(scene, seat, [Shifted(subject_at(0))], report)


def forget_the_fleeting(scene: Scene, seat: Seat, report: SeatReport) -> None:
    """Forget what was new and showed for only a part of an input, since no frame ever drew it."""
    if seat.absent or not report.known_before or report.known_before[0] != seat.floor:
        return
    _, tiles, things = report.known_before
    if not (fleeting := report.looked_at & ~view_of(scene, scene.character(seat))):
        return
    memory, now = seat.memory, bytearray(seat.memory.tiles)
    for at in cells(fleeting & ~select(tiles, scene.pack.tiles.known) & ~memory.hearsay):
        now[at] = 0
    memory.tiles = bytes(now)
    memory.things = {
        key: one for key, one in memory.things.items() if key in things or not has(fleeting, one.at)
    }


def hear_of(seat: Seat, news: Sequence[Fact], report: SeatReport) -> None:
    """What is known without being seen."""
    report.witnessed += [Witnessed(fact, seat.number, {}, 0) for fact in news]


def _are_far_off(facts: list[Fact], me: Entity, seat: Seat) -> bool:
    """Whether these are only steps far out of sight, as most of what happens on a floor is."""
    for fact in facts:
        moved = isinstance(fact, Moved) and fact.who.id not in seat.knowledge.in_view
        if not (moved and steps_between(fact.who.at, me.at) > RADIUS):
            return False
    return True


def _touches(scene: Scene, fact: Fact, me: Entity, seen: Mask, seat: Seat) -> bool:
    if isinstance(fact, Moved):
        return fact.who.id in seat.knowledge.in_view or has(seen, fact.who.at)
    if isinstance(fact, (Shifted, Befell, Announced)):
        return True
    if isinstance(fact, Told):
        return fact.who.seat in (None, seat.number)
    if isinstance(fact, Sounded):
        return _hears(scene, me, fact.earshot) and not has(seen, fact.who.at)
    if isinstance(fact, Called):
        return _hears(scene, me, fact.earshot) or has(seen, fact.who.at)
    if isinstance(fact, Erupted):
        return bool(fact.area & seen)
    if isinstance(fact, Threw) and has(seen, fact.to):
        return True
    if isinstance(fact, Reshaped):
        # At the rim of the view, a closed door can be seen where its open doorway cannot.
        if scene.pack.terrain[fact.was].opaque:
            walls = scene.tiles(scene.pack.tiles.opaque) | scene.layer(SMOKE) | 1 << fact.at
            lit = ~darkness(scene) | dark_sight(scene, me)
            seen |= 0 if is_blind(scene, me) else sight(walls, me.at) & lit
        return has(seen, fact.at)
    if isinstance(fact, Died | Retreated) and fact.who.id in seat.knowledge.in_view:
        return True
    return has(seen, fact.who.at)


def _hears(scene: Scene, player: Entity, earshot: Mask) -> bool:
    return has(earshot, player.at) and not scene.has_trait(player, "deaf")


def _first_wound(seat: Seat) -> bool:
    turns = [wound.turn for wound in seat.deeds.wounds[-2:]]
    return turns[-1:] == [seat.turn] and (len(turns) == 1 or turns[1] - turns[0] >= _FIGHT_TURNS)
