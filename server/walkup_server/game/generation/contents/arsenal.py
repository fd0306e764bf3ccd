"""The arsenal that a seed deals: each floor's share of the shuffled decks, and its cabinet."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.progress import Mode, Stage
from walkup_server.engine.dice import Dice
from walkup_server.game.generation.contents.fittings import stand_clear
from walkup_server.game.generation.draft import Draft
from walkup_server.game.model.spawn import new_container
from walkup_shared.geometry.grid import Mask, box, grown, has
from walkup_shared.geometry.routes import reachable

IN_A_CABINET = 3


def dealt_stage(pack: Pack, seed: str, mode: Mode, number: int, locked: Collection[str]) -> Stage:
    """A floor's record, with what it is dealt among its `finds`. A gun comes with a box for it."""
    stage = mode.floors[number - 1]
    earlier = [deck for one in mode.floors[: number - 1] for deck in one.dealt]
    items = _draw(pack, seed, earlier, stage.dealt, locked)
    pools = [gun.ammo for name in items if (gun := pack.item[name].gun)]
    boxes = [name for pool in pools for name in _boxes_of(pack, pool)[:1]]
    return replace(stage, finds=(*((name,) for name in items + boxes), *stage.finds))


def cabinet_contents(
    pack: Pack, seed: str, mode: Mode, number: int, locked: Collection[str]
) -> list[str]:
    """The decks take it in turn to be left out, so that every seed has something of each."""
    if not (mode.cabinet and mode.cabinet_decks and mode.floors[number - 1].set_piece):
        return []
    decks = Dice.named(seed, "cabinets").shuffled(mode.cabinet_decks)
    shown = IN_A_CABINET * sum(one.set_piece for one in mode.floors[:number])
    order = [decks[at % len(decks)] for at in range(shown)]
    return _draw(pack, seed, order[:-IN_A_CABINET], order[-IN_A_CABINET:], locked)


def stand_cache(draft: Draft, kind: str, finds: Sequence[Sequence[str]], shares: int) -> None:
    """Put a floor's prize in a room that holds no stairs, so that it is a detour."""
    items = [draft.stock(dict.fromkeys(group, 1)) for group in finds] * shares
    ground = reachable(draft.start, draft.where(draft.pack.tiles.passable))
    rooms = sorted(draft.dice.shuffled(draft.rooms), key=lambda room: bool(room & draft.stairs))
    _stand(draft, kind, items, [room & ground for room in rooms])


def stand_cabinet(draft: Draft, kind: str, items: Sequence[str], set_piece: str) -> None:
    """Put a cabinet as near as it can stand to the set piece, or else in any room."""
    ground = reachable(draft.start, draft.where(draft.pack.tiles.passable))
    pieces = [box(*site.area) for site in draft.sites if site.name == set_piece]
    near = [grown(grown(grown(area))) for area in pieces]
    rooms = [room for room in draft.rooms if not has(room, draft.start)]
    _stand(draft, kind, items, [places & ground for places in near + rooms])


def _stand(draft: Draft, kind: str, items: Sequence[str], choices: Sequence[Mask]) -> None:
    for places in choices:
        if (at := stand_clear(draft, places, draft.pack.container[kind].on[0])) is not None:
            draft.entities.add(new_container(draft.pack, kind, at, items))
            return


def _draw(
    pack: Pack, seed: str, earlier: Sequence[str], decks: Sequence[str], locked: Collection[str]
) -> list[str]:
    """The next item of each deck, after those that were drawn earlier. A spent deck starts over."""
    drawn, items = list(earlier), []
    for deck in decks:
        shuffled = Dice.named(seed, "deck", deck).shuffled(pack.deck[deck])
        if cards := [name for name in shuffled if name not in locked]:
            items.append(cards[drawn.count(deck) % len(cards)])
        drawn.append(deck)
    return items


def _boxes_of(pack: Pack, pool: str) -> list[str]:
    return [name for name, item in pack.item.items() if item.ammo == pool]
