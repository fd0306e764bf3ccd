"""What the rules alone cost, with no picture, link or journal."""

import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor

from benchmarks.recorded_play import BenchRun
from benchmarks.simulated import moves
from walkup_server.game.turns import Input, apply


def ms_an_action(jobs: Sequence[BenchRun]) -> float:
    """The mean time that the rules take over whole runs.

    The bots play in other processes, so that they warm no cache in this one.
    """
    with ProcessPoolExecutor() as pool:
        runs = list(pool.map(_inputs, jobs))
    seconds = 0.0
    for job, inputs in zip(jobs, runs, strict=True):
        match, start = job.begin(), time.process_time()
        for entry in inputs:
            if isinstance(refusal := apply(match.pack, match.run, entry), str):
                raise RuntimeError(f"{job} did not play the same again: {refusal}")
        seconds += time.process_time() - start
    return 1000 * seconds / sum(map(len, runs))


def _inputs(job: BenchRun) -> list[Input]:
    return [entry for entry, _ in moves(job.begin(), job.style)]
