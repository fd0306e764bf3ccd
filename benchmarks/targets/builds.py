"""That each family wins, that perks matter, and that no gun is the gun."""

from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import chain

from benchmarks.checks import Check
from benchmarks.sweep import Results, Trial, wins
from walkup_server.content.loader import built_in
from walkup_server.game.generation.build import FloorInputs, build_floor

_FAMILIES = {"quiet": "quiet-perkless"} | dict.fromkeys(
    ("cowboy", "facilities", "personnel"), "loud-perkless"
)
"""The bot of each family, and the same with no perks. `quiet` is the Ghost's."""
TRIALS = tuple(Trial(style) for style in dict.fromkeys([*_FAMILIES, *_FAMILIES.values()]))


def checks(results: Results, seeds: range) -> list[Check]:
    pack, won = built_in(), {one.style: wins(results[one]) for one in TRIALS}
    builders = [one for style in _FAMILIES for one in results[Trial(style)]]
    rates = [won[style] for style in _FAMILIES]
    kills = sum((Counter(one.kills) for one in builders), Counter[str]())
    killer, killed = next(pair for pair in kills.most_common() if pair[0])
    with ProcessPoolExecutor() as pool:
        lying = list(pool.map(early_guns, seeds))
    ((common, found),) = Counter(chain.from_iterable(map(sorted, lying))).most_common(1)
    named = [f"kind.{name}" for name, one in pack.item.items() if one.family]
    idle = {*named, *(f"perk.{name}" for name in pack.perk)}.difference(
        *(one.fired for one in builders)
    )

    def listed(styles: Iterable[str]) -> str:
        return ", ".join(f"{style} {won[style]:.1f}%" for style in styles)

    return [
        (
            "each family wins at least half as often as the best",
            listed(_FAMILIES),
            2 * min(rates) >= max(rates) > 0,
        ),
        (
            "without perks, each wins half as often at most",
            listed(dict.fromkeys(_FAMILIES.values())),
            all(2 * won[bare] <= won[style] for style, bare in _FAMILIES.items()),
        ),
        (
            "no gun lies on floors 2 to 4 of over 60% of seeds",
            f"{found / len(lying):.1%} ({common})",
            found <= 0.6 * len(lying),
        ),
        (
            "no gun makes 30% of the kills",
            f"{killed / kills.total():.1%} ({killer})",
            killed < 0.3 * kills.total(),
        ),
        ("perks and named items that never fire", ", ".join(sorted(idle)) or "0", not idle),
    ]


def early_guns(seed: int) -> set[str]:
    """Those that lie on floors 2 to 4, loose or in containers. Odd seeds take the other stairs."""
    pack, inputs = built_in(), FloorInputs(other_route=seed % 2 == 1)
    floors = [build_floor(pack, str(seed), "express", "normal", at, inputs) for at in (2, 3, 4)]
    entities = chain.from_iterable(floor.entities for floor in floors)
    lying = [each for one in entities for each in (*(one.contents or ()), one.thing) if each]
    return {one.kind for one in lying if pack.item[one.kind].gun}
