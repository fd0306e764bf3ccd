"""Floors of natural caves, with chambers cut in them for authored rooms."""

from walkup_server.content.schema.floors import Caves
from walkup_server.engine.cellular import caverns, regions
from walkup_server.engine.partition import Rect
from walkup_server.engine.stamp import Stamp
from walkup_server.game.generation.draft import Draft
from walkup_server.game.generation.layouts.vaults import press_vault
from walkup_server.game.model.floor import UNLIT
from walkup_shared.geometry.grid import Mask, cells, grown
from walkup_shared.geometry.routes import reachable, rings

_LEAST_OPEN = 30
"""As a percentage of the plan."""


def draw(draft: Draft, plan: Caves, vaults: tuple[list[str], list[str]], *, fork: bool) -> bool:
    """Lay the floor out as caves.

    False if the caves are too small, or an authored room that has to be there does not fit.
    """
    dice, inside = draft.dice, draft.shell.inset(1)
    chambers = _chambers(draft, inside, [*vaults[0], *vaults[1]])
    cut = sum(room.mask for room in chambers.values())
    open_ = caverns(inside, dice, plan.fill, plan.smoothing, also=cut)
    wild = open_ & ~grown(cut)
    if cut & ~open_ or not set(vaults[0]) <= chambers.keys():
        return False
    if 100 * wild.bit_count() < _LEAST_OPEN * inside.width * inside.height * 2 // 3:
        return False
    draft.lay(cells(draft.shell.mask), plan.facade)
    draft.lay(cells(inside.mask), plan.wall)
    draft.lay(cells(open_), plan.floor)
    for terrain, count in plan.patches.items():
        for _ in range(count):
            patch = reachable(dice.pick(list(cells(wild))), wild, dice.between(0, plan.patch_reach))
            draft.lay([at for at in cells(patch) if dice.percent(75)], terrain)
    draft.rooms = [
        *regions(open_ & ~cut, dice, plan.rooms),
        *(one.mask for one in chambers.values()),
    ]
    draft.room_count = len(draft.rooms)
    ground = wild & draft.where(draft.pack.tiles.walkable) & ~grown(draft.shell.mask & ~open_)
    if not _place_stairs(draft, ground, open_, fork=fork):
        return False
    for name, room in chambers.items():
        press_vault(draft, name, room)
    if plan.dark:
        draft.layers.add(UNLIT, draft.shell.mask)
    return True


def _chambers(draft: Draft, inside: Rect, vaults: list[str]) -> dict[str, Rect]:
    found: dict[str, Rect] = {}
    for name in vaults:
        stamp = Stamp.drawn(draft.pack.vault[name].drawing)
        width, height = stamp.width + 2, stamp.height + 2
        if width > inside.width or height > inside.height:
            continue
        for _ in range(10):
            x = draft.dice.between(inside.x, inside.x + inside.width - width)
            y = draft.dice.between(inside.y, inside.y + inside.height - height)
            room = Rect(x, y, width, height)
            if not any(grown(room.mask) & other.mask for other in found.values()):
                found[name] = room
                break
    return found


def _place_stairs(draft: Draft, ground: Mask, open_: Mask, *, fork: bool) -> bool:
    """Put the stairs at the two ends of the longest walk from somewhere."""
    if ground.bit_count() < 3:
        return False

    def farthest(sources: Mask) -> int:
        last = [ring & ground for ring in rings(sources, open_) if ring & ground][-1]
        return draft.dice.pick(list(cells(last)))

    draft.start = farthest(1 << draft.dice.pick(list(cells(ground))))
    draft.exit = farthest(1 << draft.start)
    draft.fork = farthest(draft.stairs) if fork else None
    return True
