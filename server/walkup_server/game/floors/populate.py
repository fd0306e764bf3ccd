"""Spends a floor's budgets on hostages, enemies and supplies."""

from walkup_server.content.plans import Fittings, Stage, Zone
from walkup_server.content.schema import Difficulty
from walkup_server.game.floors.draft import Draft
from walkup_server.game.floors.locks import hide_treasure
from walkup_server.game.spawn import (
    lying,
    new_container,
    new_device,
    new_enemy,
    new_hostage,
    new_thing,
)
from walkup_shared.grid import (
    STEPS,
    Cell,
    Direction,
    Mask,
    bearing,
    cells,
    grown,
    has,
    mask_of,
    selector,
)
from walkup_shared.paths import reachable
from walkup_shared.sight import sight

_QUIET_STEPS = 9
_BEAT_STEPS = 16
_TO_A_POST = 2
_STOWED = 50
_CARDINALS: tuple[Direction, ...] = ("n", "e", "s", "w")


def populate(draft: Draft, zone: Zone, stage: Stage, difficulty: Difficulty) -> None:
    dice, tiles = draft.dice, draft.pack.tiles
    passable = draft.where(tiles.passable)
    stairs = mask_of(at for at in (draft.start, draft.exit) if at is not None)
    doors = draft.where(tiles.doors)
    ground = reachable(draft.start, passable) & ~doors & ~stairs
    quiet = sight(draft.where(tiles.opaque), draft.start)
    quiet |= reachable(draft.start, passable, _QUIET_STEPS)
    rooms = dice.shuffled([room & ground for room in draft.rooms if not room & stairs] or [ground])

    posts = []
    for number in range(stage.hostages):
        room = rooms[number % len(rooms)]
        if (at := _out_of_the_way(draft, room & ~grown(doors), passable)) is not None:
            draft.entities.add(new_hostage(dice.weighted(zone.hostages), at))
            passable &= ~(1 << at)
            posts.append(room)
            if number < stage.captors:
                _post_captor(draft, at, ground & ~quiet)

    posts += [*rooms[len(posts) :], ground]
    _post_enemies(draft, zone, stage.threat * difficulty.threat // 100, posts, ground & ~quiet)
    _give_beats(draft, passable, ground & ~quiet)

    supplies = [dice.pick(group) for group in stage.finds]
    count = stage.supplies * difficulty.supplies // 100
    for kind in supplies:
        _leave(draft, kind, dice.pick(rooms), ground)
    for _ in range(count):
        kind = dice.weighted(zone.supplies)
        if not (dice.percent(_STOWED) and _stow(draft, zone.fittings, kind, ground)):
            _leave(draft, kind, dice.pick(rooms), ground)
    hide_treasure(draft, zone.fittings, ground & ~mask_of(one.at for one in draft.entities))
    _set_traps(draft, zone.fittings, ground & ~quiet & ~grown(stairs), passable)


def _leave(draft: Draft, kind: str, *choices: Mask) -> None:
    if (at := _spot(draft, *choices)) is not None:
        draft.entities.add(lying(new_thing(draft.pack, kind), at))


def _stow(draft: Draft, fittings: Fittings, item: str, ground: Mask) -> bool:
    """Only furniture that holds something looks as if it might, so nobody searches in vain."""
    pack = draft.pack
    kinds = {on: name for name in fittings.containers for on in pack.container[name].on}
    furniture = draft.where(selector(name in kinds for name in pack.tiles.names))
    tied = mask_of(one.at for one in draft.entities if one.captive)
    if (at := _spot(draft, furniture & grown(ground & ~tied))) is not None:
        kind = kinds[pack.tiles.names[draft.terrain[at]]]
        draft.entities.add(new_container(pack, kind, at, [item]))
    return at is not None


def _set_traps(draft: Draft, fittings: Fittings, allowed: Mask, passable: Mask) -> None:
    """Near doors, where they tell, but never where there is no way round."""
    near_doors = grown(grown(draft.where(draft.pack.tiles.doors))) or allowed
    for kind in [kind for kind, count in fittings.traps.items() for _ in range(count)]:
        free = allowed & near_doors & ~grown(mask_of(one.at for one in draft.entities))
        if (at := _out_of_the_way(draft, free, passable)) is not None:
            draft.entities.add(new_device(draft.pack, kind, at))
            passable &= ~(1 << at)


def _post_captor(draft: Draft, hostage: Cell, allowed: Mask) -> None:
    if (at := _spot(draft, grown(1 << hostage) & allowed)) is not None:
        pack, facing = draft.pack, bearing(hostage, at)
        draft.entities.add(new_enemy(pack, pack.rules.captor, at, facing, draft.dice.fork()))


def _spot(draft: Draft, *choices: Mask) -> Cell | None:
    """An empty cell from the first of the masks that has one."""
    taken = mask_of(entity.at for entity in draft.entities)
    for choice in choices:
        if free := choice & ~taken:
            return draft.dice.pick(list(cells(free)))
    return None


def _out_of_the_way(draft: Draft, choices: Mask, passable: Mask) -> Cell | None:
    """A cell that can be blocked for good without cutting anything off."""
    for at in draft.dice.shuffled(list(cells(choices & passable))):
        rest = reachable(draft.start, passable) & ~(1 << at)
        if reachable(draft.start, rest) == rest:
            return at
    return None


def _post_enemies(draft: Draft, zone: Zone, budget: int, posts: list[Mask], allowed: Mask) -> None:
    """The rooms with hostages are manned first. Enemies come in pairs, since one is no puzzle."""
    pack, dice, opaque = draft.pack, draft.dice, draft.where(draft.pack.tiles.opaque)
    roomy = allowed & ~grown(draft.where(pack.tiles.doors))
    number = 0
    while affordable := {
        kind: weight for kind, weight in zone.enemies.items() if pack.enemy[kind].threat <= budget
    }:
        kind = dice.weighted(affordable)
        budget -= pack.enemy[kind].threat
        at = _spot(draft, posts[number // _TO_A_POST % len(posts)] & roomy, roomy)
        if at is None:
            return
        views = [view for view in _CARDINALS if not has(opaque, at + STEPS[view])]
        draft.entities.add(new_enemy(pack, kind, at, dice.pick(views or _CARDINALS), dice.fork()))
        number += 1


def _give_beats(draft: Draft, passable: Mask, allowed: Mask) -> None:
    for entity in draft.entities:
        if entity.mind and entity.mind.routine == "patrol":
            near = reachable(entity.at, passable, _BEAT_STEPS) & allowed
            far = near & ~reachable(entity.at, passable, _BEAT_STEPS // 3)
            stops = (_spot(draft, far, near) for _ in range(2))
            entity.mind.beat += [at for at in stops if at is not None]
