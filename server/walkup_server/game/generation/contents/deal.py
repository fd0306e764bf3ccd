"""What a seed deals to a whole run: its lieutenants, its finale, and each floor's sign."""

from functools import lru_cache
from typing import NamedTuple

from walkup_server.content.schema.floors import District
from walkup_server.content.schema.pack import Pack
from walkup_server.content.schema.progress import Mode
from walkup_server.engine.dice import Dice


class Sign(NamedTuple):
    """What is known of a floor from the foot of the stairs to it."""

    zone: str
    prize: str = ""
    hazard: str = ""


def lieutenants(seed: str, mode: Mode) -> dict[int, str]:
    """By floor, from the lowest."""
    floors = [number for number, stage in enumerate(mode.floors, 1) if stage.lieutenant]
    return dict(zip(floors, _in_order(seed, mode.lieutenants), strict=False))


@lru_cache(maxsize=4096)
def _in_order(seed: str, kinds: tuple[str, ...]) -> tuple[str, ...]:
    """Kept, since every turn asks who is in charge."""
    return tuple(Dice.named(seed, "lieutenants").shuffled(kinds))


def finale(seed: str, mode: Mode) -> str:
    choices = mode.floors[-1].finales
    return Dice.named(seed, "finale").pick(choices) if choices else ""


def sign(pack: Pack, seed: str, mode: Mode, number: int, *, other_route: bool) -> Sign:
    """The two routes to a floor differ in both prize and hazard, if there are enough of each."""
    stage = mode.floors[number - 1]
    if number == len(mode.floors) and (name := finale(seed, mode)):
        return Sign(pack.finale[name].zone, hazard=pack.finale[name].rule)
    is_other = other_route and bool(stage.other)
    zone = stage.other if is_other else stage.zone
    if not stage.signed:
        return Sign(zone, hazard=stage.rule)
    dice, district = Dice.named(seed, "sign", number), pack.zone[zone].district
    prizes = dice.shuffled(mode.prizes) or [""]
    hazards = dice.shuffled(pack.district.get(district, District()).hazards) or [""]
    route = 1 if is_other else 0
    return Sign(zone, prizes[route % len(prizes)], stage.rule or hazards[route % len(hazards)])
