"""`make soak`: about ten minutes of play under faults, on loopback."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.soak.bystanders import LONGEST_WAIT, measure
from benchmarks.soak.run import soak


@click.command()
@click.option("--seed", default=1)
@click.option("--rounds", default=6, type=click.IntRange(1, 100), help="Each takes 100 seconds.")
@click.option("--only-bystanders", is_flag=True, help="Only measure the waits. It takes a minute.")
def main(seed: int, rounds: int, only_bystanders: bool) -> None:
    failures = _stalls() + ([] if only_bystanders else _losses(seed, rounds))
    print("\n".join(failures) or "Every check has passed.")
    sys.exit(bool(failures))


def _stalls() -> list[str]:
    with TemporaryDirectory() as folder:
        measured = measure(Path(folder), 4)
    print("A bystander's longest waits:", *measured, sep="\n  ")
    return [
        f"{one.way} held up a bystander"
        for one in measured
        if max(one.longest.values()) > LONGEST_WAIT
    ]


def _losses(seed: int, rounds: int) -> list[str]:
    with TemporaryDirectory() as folder:
        result = soak(Path(folder), seed, rounds, 3)
    print(", ".join(f"{what}: {count:,}" for what, count in sorted(result.counts.items())))
    print(f"{result.audit.finished} finished runs were checked by the rules.")
    for when in ("began", "warm", "ended"):
        tasks, descriptors, objects, blocks, mib = getattr(result, when)
        print(
            f"{when}: {tasks} tasks, {descriptors} descriptors, {objects} runs and sessions, "
            f"{blocks:,} blocks, {mib:.1f} MiB"
        )
    if "Traceback" in result.log:
        print(result.log[result.log.index("Traceback") :][:4000])
    return result.failures()


if __name__ == "__main__":
    main()
