"""Authored rooms: which a floor gets, and pressing them into generated ones."""

from walkup_server.content.schema.floors import District
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.progress import Mode
from walkup_server.engine.dice import Dice
from walkup_server.engine.partition import Rect
from walkup_server.engine.stamp import Stamp
from walkup_server.game.generation.draft import Draft
from walkup_server.game.model.floor import Site


def deal_vaults(
    pack: Pack, seed: str, mode: Mode, number: int, district: str, set_piece: str
) -> tuple[list[str], list[str]]:
    """A floor's authored rooms.

    Those that the floor must have, and those that it has if they fit. None comes twice.
    """
    stage, place = mode.floors[number - 1], pack.district.get(district, District())
    needed = [set_piece]
    if stage.refuge:
        needed.append(place.refuge)
    deck = Dice.named(seed, "vaults", district).shuffled(
        [name for name, one in pack.vault.items() if district and one.district == district]
    )
    dealt = sum(
        one.vaults for one in mode.floors[: number - 1] if pack.zone[one.zone].district == district
    )
    return [name for name in needed if name], deck[dealt : dealt + stage.vaults]


def allot_rooms(pack: Pack, names: list[str], rooms: list[Rect]) -> dict[Rect, str]:
    """Give each vault in turn the smallest free room that it fits, if there is one."""
    allotted: dict[Rect, str] = {}
    by_size = sorted(rooms, key=lambda one: one.width * one.height)
    for name in names:
        stamp = Stamp.drawn(pack.vault[name].drawing)
        sizes = (stamp.width, stamp.height), (stamp.height, stamp.width)
        for room in by_size:
            if room not in allotted and any(_fits(*size, room) for size in sizes):
                allotted[room] = name
                break
    return allotted


def _fits(width: int, height: int, room: Rect) -> bool:
    """A vault leaves an aisle all round."""
    return width + 2 <= room.width and height + 2 <= room.height


def press_vault(draft: Draft, name: str, room: Rect) -> None:
    """Stamp a vault, turned and mirrored by chance, into a room that it fits."""
    dice, stamp = draft.dice, Stamp.drawn(draft.pack.vault[name].drawing)
    stamp = stamp.mirrored() if dice.percent(50) else stamp
    stamp = stamp.flipped() if dice.percent(50) else stamp
    turns = dice.shuffled([stamp, stamp.transposed()])
    _press(draft, next(one for one in turns if _fits(one.width, one.height, room)), room)
    draft.sites.append(Site(room, "vault", name))


def _press(draft: Draft, stamp: Stamp, room: Rect) -> None:
    legend = draft.pack.legend | draft.pack.vault_legend
    x, y = room.x + (room.width - stamp.width) // 2, room.y + (room.height - stamp.height) // 2
    for at, character in stamp.pressed(x, y):
        draft.reserved |= 1 << at
        if character != ".":
            draft.press(at, legend[character])
