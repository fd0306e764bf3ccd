"""`python -m benchmarks.tactics`: what enemies' tactics are worth against the standing bot."""

from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from statistics import mean, stdev

from msgspec.structs import replace
from tqdm import tqdm

from benchmarks.simulated import moves
from walkup_server.content.loader import built_in
from walkup_server.content.schema.creatures import Tactic
from walkup_server.content.schema.pack import Pack
from walkup_server.game.model.scene import scene_of
from walkup_server.view.match import Match

_SEEDS, _FLOORS, _MOST_ACTIONS, _HEALTH = 30, range(2, 7), 1500, 1000
_ATTACKS = ("reload", "take_aim", "shoot", "strike", "sweep", "wind_up", "scorch")
_MINDS: dict[str, tuple[Tactic, ...] | None] = {
    "in squads, with their own tactics": None,
    "walking straight in, and attacking once in range": ("close_in",),
    "attacking on sight, and otherwise walking straight in": (),
}


def _pack(approach: tuple[Tactic, ...] | None) -> Pack:
    """The tower with every enemy given one approach. Each keeps its weapon and its attacks."""
    pack = built_in()
    if approach is None:
        return pack
    blunt = {
        name: replace(one, tactics=(*approach, *(t for t in one.tactics if t in _ATTACKS), "chase"))
        for name, one in pack.enemy.items()
    }
    return replace(pack, enemy=blunt)


def _damage(fight: tuple[str, int, int]) -> int:
    """The damage that a bot takes on one floor, with a kit to match and health to spare."""
    mind, seed, floor = fight
    match = Match.begin(_pack(_MINDS[mind]), str(seed), "express", "normal", goal=floor + 2)
    seat = match.run.seats[0]
    me = scene_of(match.pack, match.run, seat).character(seat)
    me.body.health, me.body.max_health, me.gear.ammo = _HEALTH, _HEALTH, dict(match.pack.rules.ammo)
    match, lost, last = Match.load(match.pack, match.save()), 0, _HEALTH

    for _, frame in islice(moves(match, "standing"), _MOST_ACTIONS):
        health = frame.vitals.health if frame.vitals else last
        lost, last = lost + max(0, last - health), health
        if frame.place:
            break
    return lost


def main() -> None:
    print("| enemies | damage a floor | standard error |\n| --- | --- | --- |")
    with ProcessPoolExecutor() as pool:
        for mind in _MINDS:
            fights = [(mind, seed, floor) for seed in range(_SEEDS) for floor in _FLOORS]
            damage = list(
                tqdm(pool.map(_damage, fights), total=len(fights), leave=False, disable=None)
            )
            print(f"| {mind} | {mean(damage):.1f} | {stdev(damage) / len(damage) ** 0.5:.1f} |")


if __name__ == "__main__":
    main()
