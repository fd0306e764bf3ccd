"""`python -m benchmarks.balance`: bots play the balance table on all cores, and it is judged."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import click
from tqdm import tqdm

from benchmarks.chart import bar_chart
from benchmarks.checks import Check, print_checks
from benchmarks.dull_bots import DULL_STYLES
from benchmarks.simulated import play_out
from walkup_protocol.view import Summary
from walkup_server.content.loader import built_in
from walkup_server.view.match import Match


class Trial(NamedTuple):
    style: str
    mode: str = "express"
    difficulty: str = "normal"
    players: int = 1


Results = dict[Trial, list[Summary | None]]
"""None is a run that got stuck."""
_BEST = ("loud", "quiet")
_FIDGETS = ("shuffling", "darting", "shuttling")


def _run(job: tuple[Trial, int]) -> Summary | None:
    (style, mode, difficulty, players), seed = job
    return play_out(Match.begin(built_in(), str(seed), mode, difficulty, players), style)


def _play(trials: dict[Trial, int], results: Results) -> None:
    jobs = [(trial, seed) for trial, seeds in trials.items() for seed in range(1, seeds + 1)]
    with ProcessPoolExecutor() as pool:
        for (trial, _), summary in zip(
            jobs,
            tqdm(pool.map(_run, jobs), total=len(jobs), unit="run", leave=False, disable=None),
            strict=True,
        ):
            results.setdefault(trial, []).append(summary)


def _wins(results: Results, trial: Trial) -> float:
    return 100 * mean(bool(one and one.outcome == "won") for one in results[trial])


def _checks(results: Results, best: str) -> list[Check]:
    def wins(
        style: str = best, mode: str = "express", difficulty: str = "normal", players: int = 1
    ) -> float:
        return _wins(results, Trial(style, mode, difficulty, players))

    ended = [one for style in _BEST for one in results[Trial(style)] if one]
    killers = Counter(one.killed_by for one in ended if one.outcome == "died")
    killer, kills = max(
        ((kind, n) for kind, n in killers.items() if kind != "auditor"),
        key=lambda pair: pair[1],
        default=("nobody", 0),
    )
    share, past_one = (
        100 * kills / max(1, killers.total()),
        100 * mean(one.floor > 1 for one in ended),
    )
    stuck = [
        f"{' '.join(map(str, trial))}, seed {seed}"
        for trial, runs in results.items()
        for seed, one in enumerate(runs, 1)
        if one is None
    ]
    top, loud, quiet = wins(), wins("loud"), wins("quiet")
    full, stayer = max((wins(style, "full"), style) for style in _BEST)
    easy, hard = wins(difficulty="easy"), wins(difficulty="hard")
    parties = [wins("loud", players=size) for size in (2, 4)]
    return [
        (
            "`loud` and `quiet` win express, 15-35%",
            f"{loud:.1f}%, {quiet:.1f}%",
            all(15 <= one <= 35 for one in (loud, quiet)),
        ),
        (f"`{stayer}` wins full, 5-20%", f"{full:.1f}%", 5 <= full <= 20),
        ("easy: at least twice normal", f"{easy:.1f}%", easy >= 2 * top),
        ("hard: under half of normal", f"{hard:.1f}%", hard < top / 2),
        (
            "`quiet` and `loud` within a factor of two",
            f"{quiet:.1f}%, {loud:.1f}%",
            2 * min(loud, quiet) >= top,
        ),
        (
            "`rush` and `camp` each under half of the best",
            f"{wins('rush'):.1f}%, {wins('camp'):.1f}%",
            max(wins("rush"), wins("camp")) < top / 2,
        ),
        ("survives floor 1, at least 97%", f"{past_one:.1f}%", past_one >= 97),
        (
            "deaths to one kind, the Auditor aside, under 20%",
            f"{share:.1f}% ({killer})",
            share < 20,
        ),
        (
            "parties of 2 and 4: half to twice `loud` alone",
            ", ".join(f"{one:.1f}%" for one in parties),
            all(loud / 2 <= one <= 2 * loud for one in parties),
        ),
        *_dull_checks(results),
        ("runs that end stuck: none", "; ".join(stuck) or "0", not stuck),
    ]


def _dull_checks(results: Results) -> list[Check]:
    """That no way of fighting without thought comes near `loud`, though it sees the tower."""
    half, standing = _wins(results, Trial("loud")) / 2, _wins(results, Trial("standing"))
    normal, easy = (
        [one.floor for one in results[Trial("standing", difficulty=level)] if one]
        for level in ("normal", "easy")
    )
    past_one = 100 * mean(floor > 1 for floor in normal)
    fidgets = [_wins(results, Trial(style)) for style in _FIDGETS]
    cunning = [_wins(results, Trial(style)) for style in ("dancing", "lurking")]
    restricted = _wins(results, Trial("restricted"))
    return [
        (
            "`standing`: no wins, mean floor 3 at most, 90% past floor 1",
            f"{standing:.1f}%, {mean(normal):.2f}, {past_one:.1f}%",
            not standing and mean(normal) <= 3 and past_one >= 90,
        ),
        ("`standing` on easy: mean floor 3.5 or more", f"{mean(easy):.2f}", mean(easy) >= 3.5),
        (
            "`shuffling`, `darting` and `shuttling` each under half of `loud`",
            ", ".join(f"{one:.1f}%" for one in fidgets),
            max(fidgets) < half,
        ),
        (
            "`dancing` and `lurking` each under half of `loud`",
            ", ".join(f"{one:.1f}%" for one in cunning),
            max(cunning) < half,
        ),
        ("`restricted`: half of `loud` at most", f"{restricted:.1f}%", restricted <= half),
    ]


@click.command()
@click.option("--seeds", type=click.IntRange(1), default=200, help="For each trial.")
@click.option(
    "--party-seeds", type=click.IntRange(1), help="For parties, which are slow, if fewer."
)
@click.option(
    "--chart", type=click.Path(dir_okay=False, path_type=Path), help="Draw deaths by floor, as SVG."
)
def main(seeds: int, party_seeds: int | None, chart: Path | None) -> None:
    results: Results = {}
    _play({Trial(style): seeds for style in (*_BEST, "rush", "camp", *DULL_STYLES)}, results)
    best, few = max(_BEST, key=lambda style: _wins(results, Trial(style))), party_seeds or seeds
    trials = {Trial(best, difficulty=level): seeds for level in ("easy", "hard")}
    trials[Trial("standing", difficulty="easy")] = seeds
    _play(
        trials
        | {Trial(style, "full"): seeds for style in _BEST}
        | {Trial("loud", players=size): few for size in (2, 4)},
        results,
    )
    is_met = print_checks(_checks(results, best))
    print(
        "\n| bot | mode | difficulty | players | runs | won | shots a run |\n" + "| --- " * 7 + "|"
    )
    for trial, runs in results.items():
        shots = mean(one.shots for one in runs if one)
        row = [*trial, len(runs), f"{_wins(results, trial):.1f}%", round(shots)]
        print(f"| {' | '.join(map(str, row))} |")
    if chart:
        panels = {
            f"Deaths by floor: {trial.style}, {trial.mode}, {len(results[trial])} runs": [
                sum(
                    bool(one and one.outcome == "died" and one.floor == floor)
                    for one in results[trial]
                )
                for floor in range(1, len(built_in().mode[trial.mode].floors) + 1)
            ]
            for trial in [Trial(style, mode) for mode in ("express", "full") for style in _BEST]
        }
        chart.write_text(bar_chart(panels))
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
