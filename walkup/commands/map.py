"""`walkup map`: prints floors as the generator makes them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from textwrap import fill

import msgspec

from walkup_server.content.loader import open_pack
from walkup_server.content.schema.base import Drawn
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.progress import Mode
from walkup_server.content.trial import trial_of
from walkup_server.game.generation.build import build_floor
from walkup_server.game.generation.contents import deal
from walkup_server.game.model.floor import Floor
from walkup_shared.errors import UsageError
from walkup_shared.geometry.grid import Point, cell, point
from walkup_shared.language.templates import Words

_WIDTH = 80


class Posting(msgspec.Struct):
    """A lieutenant, the floor where he waits, and the tower rule that he imposes."""

    kind: str
    floor: int
    rule: str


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
    prize: str
    hazard: str
    lieutenants: list[Posting]
    finale: str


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
            plan = plan_of(pack, seed, pack.mode[mode], floor)
            print(msgspec.json.encode(plan).decode() if as_json else _picture(pack, plan, floor))
        if not as_json and (lines := list(_opposition(pack, seed, pack.mode[mode]))):
            print(f"Seed {seed} deals:", *lines, "", sep="\n")


def plan_of(pack: Pack, seed: str, mode: Mode, floor: Floor) -> Plan:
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
        prize=floor.prize,
        hazard=floor.hazard,
        lieutenants=_postings(pack, seed, mode),
        finale=deal.finale(seed, mode),
    )


def _postings(pack: Pack, seed: str, mode: Mode) -> list[Posting]:
    dealt = deal.lieutenants(seed, mode)
    return [Posting(kind, floor, pack.lieutenant[kind].rule) for floor, kind in dealt.items()]


def _opposition(pack: Pack, seed: str, mode: Mode) -> Iterator[str]:
    say = Words(pack.words["en"])
    for one in _postings(pack, seed, mode):
        who = f"Floor {one.floor}: {say(f'kind.{one.kind}.the')}"
        yield _explained(say, f"{who}, with", f"tower_rule.{one.rule}") if one.rule else who
    if finale := deal.finale(seed, mode):
        yield _explained(say, f"Floor {len(mode.floors)}:", f"finale.{finale}")


def _sign(pack: Pack, floor: Floor) -> Iterator[str]:
    say = Words(pack.words["en"])
    if floor.prize:
        yield _explained(say, "Prize:", f"prize.{floor.prize}")
    if floor.hazard:
        yield _explained(say, "Hazard:", f"tower_rule.{floor.hazard}")


def _explained(say: Words, lead: str, subject: str) -> str:
    line = f"{lead} {say(f'{subject}.name')}. {say(f'{subject}.about')}"
    return fill(line, _WIDTH, subsequent_indent="  ")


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
    return "\n".join([heading, drawing, _legend(pack, floor, style), *_sign(pack, floor), ""])


def _legend(pack: Pack, floor: Floor, style: dict[str, Drawn]) -> str:
    words, meanings = pack.words["en"], defaultdict(set)
    for name in {pack.tiles.names[number] for number in floor.terrain if number}:
        meanings[_ascii(pack.terrain[name])].add(words[f"terrain.{name}.name"])
    for entity in floor.entities:
        meanings[_ascii(style[entity.kind])].add(words[f"kind.{entity.kind}.name"])
    entries = [f"{glyph} {', '.join(sorted(names))}" for glyph, names in sorted(meanings.items())]
    # No-break spaces keep each entry on one line.
    text = "  ".join(entry.replace(" ", "\xa0") for entry in entries)
    return fill(text, _WIDTH).replace("\xa0", " ")
