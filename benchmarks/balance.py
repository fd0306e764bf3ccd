"""`python -m benchmarks.balance`: bots play the balance table on all cores, and it is judged."""

import sys
from pathlib import Path
from statistics import mean

import click

from benchmarks.chart import bar_chart
from benchmarks.checks import Check, print_checks
from benchmarks.sweep import Results, Trial, sweep, wins
from benchmarks.targets import builds, fights, shape
from walkup_server.content.loader import built_in

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option("--first", type=click.IntRange(0), default=1001, help="Tune on seeds below this.")
@click.option("--seeds", type=click.IntRange(1), default=200, help="For each trial.")
@click.option("--party-seeds", type=click.IntRange(1), help="For parties, if fewer.")
@click.option("--full-seeds", type=click.IntRange(1), help="For the full tower, if fewer.")
@click.option("--keep", type=_FILE, help="Keep each result here, and resume from what it holds.")
@click.option("--chart", type=_FILE, help="Draw deaths by floor, as SVG.")
def main(
    *,
    first: int,
    seeds: int,
    party_seeds: int | None,
    full_seeds: int | None,
    keep: Path | None,
    chart: Path | None,
) -> None:
    def seeds_for(trial: Trial) -> range:
        fewer = party_seeds if trial.players > 1 else full_seeds if trial.mode == "full" else None
        return range(first, first + (fewer or seeds))

    trials = {one: seeds_for(one) for one in (*fights.TRIALS, *builds.TRIALS, *shape.TRIALS)}
    results = sweep(trials, keep)
    is_met = print_checks(
        [
            *fights.checks(results),
            *builds.checks(results, range(first, first + seeds)),
            *shape.checks(results),
            _stuck(results, first),
        ]
    )
    print("\n| bot | mode | difficulty | players | Overtime | runs | won | shots a run |")
    print("| --- " * 8 + "|")
    for trial, runs in results.items():
        row = [*trial, len(runs), f"{wins(runs):.1f}%", round(mean(one.shots for one in runs))]
        print(f"| {' | '.join(map(str, row))} |")
    if chart:
        chart.write_text(bar_chart(_deaths(results)))
    sys.exit(not is_met)


def _stuck(results: Results, first: int) -> Check:
    stuck = [
        f"{' '.join(map(str, trial))}, seed {seed}"
        for trial, runs in results.items()
        for seed, one in enumerate(runs, first)
        if not one.outcome
    ]
    return "runs that end stuck: none", "; ".join(stuck) or "0", not stuck


def _deaths(results: Results) -> dict[str, list[int]]:
    trials = [Trial(style, mode) for mode in ("express", "full") for style in fights.BEST]
    return {
        f"Deaths by floor: {trial.style}, {trial.mode}, {len(results[trial])} runs": [
            sum(one.outcome == "died" and one.floor == floor for one in results[trial])
            for floor in range(1, len(built_in().mode[trial.mode].floors) + 1)
        ]
        for trial in trials
    }


if __name__ == "__main__":
    main()
