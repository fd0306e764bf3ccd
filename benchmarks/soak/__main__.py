"""`make soak`: about ten minutes of play under faults, on loopback."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.soak.run import soak


@click.command()
@click.option("--seed", default=1)
@click.option("--rounds", default=6, type=click.IntRange(1, 100), help="Each takes 100 seconds.")
def main(seed: int, rounds: int) -> None:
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
    print("\n".join(result.failures()) or "Nothing was lost, and nothing is left over.")
    sys.exit(bool(result.failures()))


if __name__ == "__main__":
    main()
