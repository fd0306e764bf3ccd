"""The one gate between the world and a player: what they see, remember and witness."""

from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from msgspec import Struct

from walkup_protocol.actions import Follow, Hold, Poise
from walkup_server.game.awareness import wedge
from walkup_server.game.components import Entity
from walkup_server.game.facts import (
    Befell,
    Fact,
    Faltered,
    Fate,
    Fired,
    Moved,
    Noticed,
    Reshaped,
    Sighted,
    Struck,
    figure,
)
from walkup_server.game.scene import Scene
from walkup_server.game.state import Glimpse, Memory, Seat
from walkup_shared.grid import Mask, has, mask_of, select, spans
from walkup_shared.sight import sight

_FIGHT_TURNS = 8
"""A wound this long after the last one begins a new fight."""
_ALARMING = (Fate.DOWN, Fate.MAYDAY)
_DISORIENTING = (Fate.TIMED_OUT, Fate.REVIVED, Fate.FREED, Fate.ESCAPED, Fate.RESCUED)


class Interruption(StrEnum):
    ENEMY = "enemy"
    SPOTTED = "spotted"
    ATTACKED = "attacked"
    DISCOVERY = "discovery"
    ENGAGED = "engaged"
    FALL = "fall"
    COMMAND = "command"


class Witnessed(NamedTuple):
    """A fact, with who was in view around that moment and who was still in view after it."""

    fact: Fact
    you: int
    """The witness's seat."""
    aliases: dict[int, int]
    sight: Mask


class Impressions(Struct):
    """What one input was like from one seat."""

    witnessed: list[Witnessed] = []
    warning: bool = False
    stopped: str = ""

    def interrupt(self, seat: Seat, why: str, *, warning: bool = False) -> None:
        self.warning |= warning
        patient = why == Interruption.DISCOVERY and isinstance(seat.order, Follow | Hold | Poise)
        if seat.order and not patient:
            seat.order, self.stopped = None, why


def known_cone(scene: Scene, seat: Seat, enemy: Entity) -> Mask:
    """An enemy's cone as the player can work it out: unseen tiles might be open."""
    tiles, memory = scene.pack.tiles, seat.memory.tiles
    known = select(memory, tiles.known)
    walls = select(memory, tiles.opaque) & known
    return wedge(scene.pack, enemy) & sight(walls, enemy.at) & known & ~walls & ~(1 << enemy.at)


def enemies_in_view(scene: Scene, seat: Seat) -> list[Entity]:
    return [enemy for enemy in scene.enemies() if enemy.id in seat.in_view]


def perceive(scene: Scene, seat: Seat, facts: list[Fact], impressions: Impressions) -> None:
    """Bring a seat's knowledge up to date after one action by anybody."""
    me = scene.character(seat)
    seen = scene.sight(me.at)
    facts = [fact for fact in facts if _touches(scene, fact, me, seen, seat)]
    # A teammate out of sight can change what is in sight, by untying a hostage at its rim.
    if not facts and not scene.run.is_party:
        return
    before = seat.in_view
    changed = mask_of(fact.at for fact in facts if isinstance(fact, Reshaped))
    learn(scene, seat, seen | changed)
    seat.memory.hearsay &= ~seen
    new = _track_actors(scene, seat, me, seen, impressions)
    new += _remember_things(scene, seat, me, seen, impressions)
    # What comes into view is told after the player's own deed, and before anything that it does.
    own = len(list(takewhile(lambda fact: fact.who.seat == seat.number, facts)))
    facts[own:own] = {one.kind: Sighted(figure(one)) for one in new}.values()
    aliases = before | seat.in_view | {me.id: 0}
    for fact in facts:
        impressions.witnessed.append(Witnessed(fact, seat.number, aliases, seen))
        if isinstance(fact, Noticed):
            impressions.interrupt(seat, Interruption.SPOTTED, warning=True)
        elif isinstance(fact, Faltered) and fact.who.id == me.id:
            impressions.warning = True
        elif isinstance(fact, Fired | Struck) and fact.target.id == me.id:
            impressions.interrupt(seat, Interruption.ATTACKED, warning=_first_wound(seat))
            seat.attacked = seat.ticks
        elif isinstance(fact, Befell) and fact.what in _ALARMING:
            impressions.interrupt(seat, Interruption.FALL, warning=True)
        elif (
            isinstance(fact, Befell) and fact.who.seat == seat.number and fact.what in _DISORIENTING
        ):
            impressions.warning = True


def hear_of(seat: Seat, news: list[Befell], impressions: Impressions) -> None:
    """For one who is out of the world, and sees nothing."""
    impressions.witnessed += [Witnessed(fact, seat.number, {}, 0) for fact in news]


def _touches(scene: Scene, fact: Fact, me: Entity, seen: Mask, seat: Seat) -> bool:
    if isinstance(fact, Befell):
        return True
    if isinstance(fact, Reshaped):
        # At the rim of the view, a closed door can be seen where its open doorway cannot.
        if scene.pack.terrain[fact.was].opaque:
            seen |= sight(scene.tiles(scene.pack.tiles.opaque) | 1 << fact.at, me.at)
        return has(seen, fact.at)
    if isinstance(fact, Moved) and fact.who.id in seat.in_view:
        return True
    return has(seen, fact.who.at)


def _first_wound(seat: Seat) -> bool:
    turns = [wound.turn for wound in seat.deeds.wounds[-2:]]
    return turns[-1:] == [seat.turn] and (len(turns) == 1 or turns[1] - turns[0] >= _FIGHT_TURNS)


def _new_alias(seat: Seat) -> int:
    seat.last_alias += 1
    return seat.last_alias


def learn(scene: Scene, seat: Seat, places: Mask) -> None:
    terrain = scene.floor.terrain
    memory = seat.memories.setdefault(seat.floor, Memory(bytes(len(terrain))))
    tiles = bytearray(memory.tiles)
    for start, stop in spans(places):
        tiles[start:stop] = terrain[start:stop]
    if tiles != memory.tiles:
        memory.tiles = bytes(tiles)


def _remember_things(
    scene: Scene, seat: Seat, me: Entity, seen: Mask, impressions: Impressions
) -> list[Entity]:
    """Returns what is new and worth a mention."""
    memory, new = seat.memory, []
    present = [one for one in scene.floor.entities.members if not one.actor and seen >> one.at & 1]
    things = {number: old for number, old in memory.things.items() if not seen >> old.at & 1}
    # Aliases are handed out in reading order, since entity ids tell what else was made.
    for entity in sorted(present, key=lambda one: one.at):
        glimpse = memory.things.get(entity.id)
        if not glimpse:
            glimpse = Glimpse(_new_alias(seat), entity.kind, entity.at, 0)
            if entity.captive or (entity.thing and not scene.pack.item[entity.kind].ammo):
                impressions.interrupt(seat, Interruption.DISCOVERY)
                if entity.at != me.at:
                    new.append(entity)
        glimpse.count = entity.thing.count if entity.thing else 0
        glimpse.visited |= entity.at == me.at or not (entity.thing or entity.captive)
        things[entity.id] = glimpse
    memory.things = things
    return new


def _track_actors(
    scene: Scene, seat: Seat, me: Entity, seen: Mask, impressions: Impressions
) -> list[Entity]:
    """Returns the enemies who have just come into view."""
    actors = [one for one in scene.floor.entities.members if one.is_about and seen >> one.at & 1]
    in_view, new = {}, []
    for actor in sorted(actors, key=lambda one: one.at):
        if actor is me:
            continue
        in_view[actor.id] = seat.in_view.get(actor.id) or _new_alias(seat)
        if actor.mind and actor.id not in seat.in_view:
            impressions.interrupt(seat, Interruption.ENEMY, warning=True)
            new.append(actor)
    seat.in_view = in_view
    return new
