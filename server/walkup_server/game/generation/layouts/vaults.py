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


def press_vault(draft: Draft, name: str, rooms: list[Rect]) -> Rect | None:
    """Stamp a vault, turned and mirrored by chance, into the smallest room that leaves an aisle."""
    dice, stamp = draft.dice, Stamp.drawn(draft.pack.vault[name].drawing)
    stamp = stamp.mirrored() if dice.percent(50) else stamp
    stamp = stamp.flipped() if dice.percent(50) else stamp
    turns = dice.shuffled([stamp, stamp.transposed()])
    for room in sorted(rooms, key=lambda one: one.width * one.height):
        for turn in turns:
            if turn.width + 2 <= room.width and turn.height + 2 <= room.height:
                _press(draft, turn, room)
                draft.sites.append(Site(room, "vault", name))
                return room
    return None


def _press(draft: Draft, stamp: Stamp, room: Rect) -> None:
    legend = draft.pack.legend | draft.pack.vault_legend
    x, y = room.x + (room.width - stamp.width) // 2, room.y + (room.height - stamp.height) // 2
    for at, character in stamp.pressed(x, y):
        draft.reserved |= 1 << at
        if character != ".":
            draft.press(at, legend[character])
