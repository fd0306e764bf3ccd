"""`python -m benchmarks.builds`: whether each family wins, perks matter, and no gun is the gun."""

import sys
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, islice
from statistics import mean
from typing import NamedTuple

import click
from tqdm import tqdm

from benchmarks.builders import FAMILY_STYLES, PERKLESS_STYLES
from benchmarks.checks import Check, print_checks
from benchmarks.simulated import moves
from walkup_protocol.actions import Ability
from walkup_protocol.events import Note
from walkup_server.content.loader import built_in
from walkup_server.game.generation.build import FloorInputs, build_floor
from walkup_server.game.model.scene import scene_of
from walkup_server.view.match import Match

_MOST_INPUTS = 60_000
_PERKLESS = dict.fromkeys(FAMILY_STYLES, "loud-perkless") | {"ghost": "quiet-perkless"}


class Played(NamedTuple):
    outcome: str
    """Empty if it got stuck."""
    kills: Counter[str]
    """By the gun that made each, or by "" for anything else."""
    fired: set[str]
    """The words for the perks and items whose triggers, modifiers or abilities took effect."""


def play(style: str, seed: int) -> Played:
    match = Match.begin(built_in(), str(seed), "express", "normal")
    seat, kills, fired = match.run.seats[0], Counter[str](), set[str]()
    for entry, frame in islice(moves(match, style), _MOST_INPUTS):
        notes = [one for one in frame.events if isinstance(one, Note)]
        fired |= {str(one.args["what"]) for one in notes if one.id == "you_triggered"}
        if isinstance(entry.action, Ability):
            fired.add(f"perk.{entry.action.perk}")
        gun = scene_of(match.pack, match.run, seat).character(seat).gear.gun
        shot = {one.args["target"] for one in notes if one.id == "you_hit"}
        for who in [one.args["who"] for one in notes if one.id == "they_die"]:
            kills[gun.kind if gun and who in shot else ""] += 1
    return Played(match.run.outcome or "", kills, fired)


def early_guns(seed: int) -> set[str]:
    """Those that lie on floors 2 to 4, loose or in containers. Odd seeds take the other stairs."""
    pack, inputs = built_in(), FloorInputs(other_route=seed % 2 == 1)
    floors = [build_floor(pack, str(seed), "express", "normal", at, inputs) for at in (2, 3, 4)]
    entities = chain.from_iterable(floor.entities for floor in floors)
    lying = [each for one in entities for each in (*(one.contents or ()), one.thing) if each]
    return {one.kind for one in lying if pack.item[one.kind].gun}


def _checks(runs: dict[str, list[Played]], lying: list[set[str]]) -> list[Check]:
    pack = built_in()
    wins = {style: 100 * mean(one.outcome == "won" for one in runs[style]) for style in runs}
    builders = [one for style in FAMILY_STYLES for one in runs[style]]
    rates = [wins[style] for style in FAMILY_STYLES]
    kills = sum((one.kills for one in builders), Counter[str]())
    killer, killed = next(pair for pair in kills.most_common() if pair[0])
    ((common, seeds),) = Counter(chain.from_iterable(lying)).most_common(1)
    named = [f"kind.{name}" for name, one in pack.item.items() if one.family]
    idle = {*named, *(f"perk.{name}" for name in pack.perk)}.difference(
        *(one.fired for one in builders)
    )
    stuck = sum(not one.outcome for style in runs for one in runs[style])

    def listed(styles: Iterable[str]) -> str:
        return ", ".join(f"{style} {wins[style]:.1f}%" for style in styles)

    return [
        (
            "each family wins at least half as often as the best",
            listed(FAMILY_STYLES),
            2 * min(rates) >= max(rates) > 0,
        ),
        (
            "without perks, each wins half as often at most",
            listed(PERKLESS_STYLES),
            all(2 * wins[bare] <= wins[style] for style, bare in _PERKLESS.items()),
        ),
        (
            "no gun lies on floors 2 to 4 of over 60% of seeds",
            f"{seeds / len(lying):.1%} ({common})",
            seeds <= 0.6 * len(lying),
        ),
        (
            "no gun makes 30% of the kills",
            f"{killed / kills.total():.1%} ({killer})",
            killed < 0.3 * kills.total(),
        ),
        ("perks and named items that never fire", ", ".join(sorted(idle)) or "0", not idle),
        ("runs that end stuck: none", str(stuck), not stuck),
    ]


@click.command()
@click.option("--seeds", type=click.IntRange(1), default=200, help="For each bot.")
def main(seeds: int) -> None:
    numbers = range(1, seeds + 1)
    with ProcessPoolExecutor() as pool:
        runs = {
            style: list(pool.map(play, [style] * seeds, numbers))
            for style in tqdm([*FAMILY_STYLES, *PERKLESS_STYLES], leave=False, disable=None)
        }
        checks = _checks(runs, list(pool.map(early_guns, numbers)))
    sys.exit(not print_checks(checks))


if __name__ == "__main__":
    main()
