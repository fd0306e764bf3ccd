"""Leaves supplies and traps about a floor."""

from walkup_server.content.schema.floors import Fittings, Zone
from walkup_server.content.schema.progress import Stage
from walkup_server.game.generation.contents.locks import hide_treasure
from walkup_server.game.generation.draft import Draft, empty_spot, out_of_the_way
from walkup_server.game.model.spawn import lying, new_container, new_device, new_thing
from walkup_shared.geometry.grid import Mask, grown, mask_of, selector

_STOWED = 50


def supply(
    draft: Draft, zone: Zone, stage: Stage, count: int, rooms: list[Mask], ground: Mask
) -> None:
    dice = draft.dice
    certain = [draft.stock(dict.fromkeys(group, 1)) for group in stage.finds]
    for kind in certain + [
        kind for kind, many in zone.fittings.litter.items() for _ in range(many)
    ]:
        leave(draft, kind, dice.pick(rooms), ground)
    for _ in range(count):
        kind = draft.stock(zone.supplies)
        if not (dice.percent(_STOWED) and _stow(draft, zone.fittings, kind, ground)):
            leave(draft, kind, dice.pick(rooms), ground)
    hide_treasure(draft, zone.fittings, ground & ~mask_of(one.at for one in draft.entities))


def leave(draft: Draft, kind: str, *choices: Mask) -> None:
    if (at := empty_spot(draft, *choices)) is not None:
        draft.entities.add(lying(new_thing(draft.pack, kind), at))


def _stow(draft: Draft, fittings: Fittings, item: str, ground: Mask) -> bool:
    """Put a supply in furniture.

    Only furniture that holds something looks as if it might, so nobody searches in vain.
    """
    pack = draft.pack
    kinds = {on: name for name in fittings.containers for on in pack.container[name].on}
    furniture = draft.where(selector(name in kinds for name in pack.tiles.names))
    tied = mask_of(one.at for one in draft.entities if one.captive)
    if (at := empty_spot(draft, furniture & grown(ground & ~tied))) is not None:
        kind = kinds[pack.tiles.names[draft.terrain[at]]]
        draft.entities.add(new_container(pack, kind, at, [item]))
    return at is not None


def set_traps(draft: Draft, fittings: Fittings, allowed: Mask, passable: Mask) -> None:
    """Lay traps near doors, where they tell, but never where there is no way round."""
    near_doors = grown(grown(draft.where(draft.pack.tiles.doors))) or allowed
    for kind in [kind for kind, count in fittings.traps.items() for _ in range(count)]:
        free = allowed & near_doors & ~grown(mask_of(one.at for one in draft.entities))
        if (at := out_of_the_way(draft, free, passable)) is not None:
            draft.entities.add(new_device(draft.pack, kind, at))
            passable &= ~(1 << at)
