"""Plays many runs on all cores, and keeps each result, so that a sweep can stop and resume."""

import gc
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor, as_completed
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, TypeAlias

import msgspec
from tqdm import tqdm

from benchmarks.observed import Observer, Played
from benchmarks.simulated import inputs
from walkup_server.content.loader import built_in
from walkup_server.game.model.run import ProfileCarryOver
from walkup_server.view.match import Match

_ROOT = Path(__file__).parent.parent
_SOURCES = (
    "server/walkup_server/content",
    "server/walkup_server/engine",
    "server/walkup_server/game",
    "server/walkup_server/view",
    "client/walkup_client/bots",
    "shared/walkup_shared/geometry",
    *(f"benchmarks/{name}.py" for name in ("builders", "dull_bots", "observed", "simulated")),
)
"""All that a result depends on."""


class Trial(NamedTuple):
    style: str
    mode: str = "express"
    difficulty: str = "normal"
    players: int = 1
    overtime: int = 0


Results: TypeAlias = dict[Trial, list[Played]]
_Line: TypeAlias = tuple[str, Trial, int, Played]


def play(trial: Trial, seed: int) -> Played:
    match = Match.begin(
        built_in(),
        str(seed),
        trial.mode,
        trial.difficulty,
        trial.players,
        heritage=ProfileCarryOver(overtime=trial.overtime),
    )
    observer = Observer(match)
    for entry, frames in inputs(match, trial.style):
        observer.take_in(entry, frames)
    return observer.result()


def _prepare() -> None:
    """The pack never becomes garbage, so the collector need not look at it."""
    built_in()
    gc.freeze()


def sweep(trials: dict[Trial, range], kept_in: Path | None) -> Results:
    """Each trial's runs, in the order of its seeds. Those in the file are not played again."""
    version, done = _version(), dict[tuple[Trial, int], Played]()
    for line in kept_in.read_bytes().splitlines() if kept_in and kept_in.exists() else ():
        try:
            made_by, trial, seed, played = msgspec.json.decode(line, type=_Line)
        except msgspec.DecodeError:
            continue  # A sweep that was killed may have left half a line.
        if made_by == version:
            done[trial, seed] = played
    jobs = [
        (trial, seed) for trial in trials for seed in trials[trial] if (trial, seed) not in done
    ]
    with ProcessPoolExecutor(initializer=_prepare) as pool:
        futures = {pool.submit(play, *job): job for job in sorted(jobs, key=lambda job: job[1])}
        try:
            for future in tqdm(as_completed(futures), total=len(jobs), leave=False, disable=None):
                done[futures[future]] = played = future.result()
                if kept_in:
                    with kept_in.open("ab") as file:
                        file.write(b"\n" + msgspec.json.encode((version, *futures[future], played)))
        finally:
            pool.shutdown(cancel_futures=True)
    return {trial: [done[trial, seed] for seed in seeds] for trial, seeds in trials.items()}


def share(flags: Iterable[object]) -> float:
    """The percentage that are true."""
    counts = Counter(map(bool, flags))
    return 100 * counts[True] / max(1, counts.total())


def wins(runs: Iterable[Played]) -> float:
    return share(one.outcome == "won" for one in runs)


def _version() -> str:
    files = [file for one in _SOURCES for file in [_ROOT / one, *(_ROOT / one).rglob("*")]]
    wanted = [one for one in files if one.suffix in (".py", ".toml") and "words" not in one.parts]
    return sha256(b"".join(one.read_bytes() for one in sorted(wanted))).hexdigest()[:12]
