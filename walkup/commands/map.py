"""`walkup map`: prints floors as the generator makes them."""

from collections import defaultdict
from collections.abc import Sequence
from textwrap import fill

import msgspec

from walkup_server.content.loader import open_pack
from walkup_server.content.schema.base import Drawn
from walkup_server.content.schema.pack import Pack
from walkup_server.content.trial import trial_of
from walkup_server.game.generation.build import build_floor
from walkup_server.game.model.floor import Floor
from walkup_shared.errors import UsageError
from walkup_shared.geometry.grid import Point, cell, point


class Plan(msgspec.Struct):
    seed: str
    floor: int
    width: int
    height: int
    rooms: int
    rows: list[str]
    passable: str
    start: Point
    exit: Point | None
    hostages: list[Point]
    zone: str


def print_maps(
    seeds: Sequence[str],
    floors: range,
    mode: str,
    pack_name: str,
    tried: Sequence[str] = (),
    *,
    as_json: bool,
) -> None:
    pack = open_pack(pack_name)
    if tried:
        pack = trial_of(pack, tried, mode)
    mode = pack.mode_named(mode)
    top = len(pack.mode[mode].floors)
    if floors[0] < 1 or floors[-1] > top:
        raise UsageError(f"The {mode} mode has floors 1 to {top}. Choose among those.")
    for seed in seeds:
        for number in floors:
            floor = build_floor(pack, seed, mode, pack.rules.difficulty, number)
            plan = plan_of(pack, seed, floor)
            print(msgspec.json.encode(plan).decode() if as_json else _picture(pack, plan, floor))


def plan_of(pack: Pack, seed: str, floor: Floor) -> Plan:
    kinds = pack.tiles.kinds
    return Plan(
        seed=seed,
        floor=floor.number,
        width=floor.width,
        height=floor.height,
        rooms=floor.rooms,
        rows=[
            "".join(_ascii(kinds[floor.terrain[cell(x, y)]]) for x in range(floor.width))
            for y in range(floor.height)
        ],
        passable="".join(sorted({_ascii(one) for one in kinds if one.walkable or one.opens_to})),
        start=point(floor.start),
        exit=None if floor.exit is None else point(floor.exit),
        hostages=[point(entity.at) for entity in floor.entities if entity.captive],
        zone=floor.zone,
    )


def _ascii(drawn: Drawn) -> str:
    return drawn.plain or drawn.glyph


def _picture(pack: Pack, plan: Plan, floor: Floor) -> str:
    rows = [list(row) for row in plan.rows]
    style: dict[str, Drawn] = {**pack.item, **pack.hostage, **pack.enemy}
    style |= {**pack.device, **pack.container, **pack.remains}
    for entity in floor.entities:
        x, y = point(entity.at)
        rows[y][x] = _ascii(style[entity.kind])
    rows[plan.start[1]][plan.start[0]] = _ascii(pack.player[pack.rules.player])
    drawing = "\n".join("".join(row).rstrip() for row in rows).strip("\n")
    heading = f"Seed {plan.seed}, floor {plan.floor}: {plan.zone}, {plan.rooms} rooms"
    return f"{heading}\n{drawing}\n{_legend(pack, floor, style)}\n"


def _legend(pack: Pack, floor: Floor, style: dict[str, Drawn]) -> str:
    words, meanings = pack.words["en"], defaultdict(set)
    for name in {pack.tiles.names[number] for number in floor.terrain if number}:
        meanings[_ascii(pack.terrain[name])].add(words[f"terrain.{name}.name"])
    for entity in floor.entities:
        meanings[_ascii(style[entity.kind])].add(words[f"kind.{entity.kind}.name"])
    entries = [f"{glyph} {', '.join(sorted(names))}" for glyph, names in sorted(meanings.items())]
    # No-break spaces keep each entry on one line.
    return fill("  ".join(entry.replace(" ", "\xa0") for entry in entries), 80).replace("\xa0", " ")
