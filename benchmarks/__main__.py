"""`make bench`: every figure beside its yardstick, from the same run, as Markdown."""

import asyncio
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import click

from benchmarks import local
from benchmarks.people import dcss, late_floors
from benchmarks.people.crowd import MIX, NO_SHEDDING, Crowd, Measured, measure
from benchmarks.people.person import Way
from benchmarks.people.towers import FIRST_RELEASE, RELEASED_PYTHON

_PARTS = "local", "people", "crowds"
_FEW, _DCSS_PEOPLE, _MANY_RUNS = 24, 8, 200
_TIMES_THE_RELEASE: dict[Way, float] = {"protocol": 2, "party": 2, "browser": 3, "ssh": 1.5}
_CROWDS = (20, 10), (60, 30), (200, 100)
_LONGEST_MS = 100
_late_saves = cache(late_floors.record)


class Row(NamedTuple):
    """A figure, and what it is compared with."""

    what: str
    ours: float
    yardstick: str
    theirs: float
    most: float
    """The target for the ratio."""

    def __str__(self) -> str:
        times = self.ours / self.theirs
        beside = f"{self.yardstick} {_figure(self.theirs)}"
        return _line(
            self.what, self.ours, beside, f"{times:.2f}", _verdict(self.most, times <= self.most)
        )


def _verdict(target: float, is_met: bool) -> str:
    return f"{target:g}: {'met' if is_met else 'missed'}"


def _figure(value: float) -> str:
    return f"{value:.3g}" if value < 1000 else f"{value:,.0f}"


def _line(*cells: str | float) -> str:
    return f"| {' | '.join(one if isinstance(one, str) else _figure(one) for one in cells)} |"


def _heading(*names: str) -> str:
    return f"\n{_line(*names)}\n{_line(*['---'] * len(names))}"


def _local() -> Iterator[object]:
    games = local.measure()
    ours, theirs, nethack = games["Walkup"], games["DCSS"], games["NetHack"]
    yield _heading("", "Walkup", "beside", "ratio", "target")
    yield Row("key to screen, median ms", ours.median_ms, "DCSS", theirs.median_ms, 1)
    yield Row("key to screen, p99 ms", ours.p99_ms, "DCSS", theirs.p99_ms, 3)
    yield Row("start to a playable map, ms", ours.start_ms, "DCSS", theirs.start_ms, 1.5)
    yield Row("memory, MiB", ours.mib, "DCSS", theirs.mib, 1.2)
    yield Row("terminal bytes a step", ours.step_bytes, "DCSS", theirs.step_bytes, 2)
    yield Row("CPU while idle, % of a core", local.idle_percent(), "limit", 0.1, 1)
    yield (
        f"\nNetHack starts in {nethack.start_ms:.0f} ms and answers a key in "
        f"{nethack.median_ms:.2f} ms, with {nethack.mib:.1f} MiB."
    )


async def _beside_the_release(crowd: Crowd) -> tuple[Measured, Measured]:
    return await asyncio.gather(measure(crowd), measure(crowd, "", RELEASED_PYTHON))


def _people() -> Iterator[object]:
    yield _heading(
        "", "people", "steps a second", f"`{FIRST_RELEASE}`", "its steps", "ratio", "target"
    )
    for way, least in _TIMES_THE_RELEASE.items():
        now, then = asyncio.run(_beside_the_release(Crowd([way], _FEW)))
        times = now.people_a_core / then.people_a_core
        figures = now.people_a_core, now.steps_a_core, then.people_a_core, then.steps_a_core
        yield _line(way, *figures, f"{times:.2f}", _verdict(least, times >= least))
    late = asyncio.run(measure(Crowd(["protocol"], _FEW, late_share=1), saves=_late_saves()))
    yield _line("protocol, late floors", late.people_a_core, late.steps_a_core, *[""] * 4)
    yield _line("DCSS", *dcss.measure(_DCSS_PEOPLE, 20), *[""] * 4)
    runs = Crowd(["protocol"], _MANY_RUNS, seconds=5, late_share=1)
    size = asyncio.run(measure(runs, saves=_late_saves())).grown_mib / _MANY_RUNS
    verdict = _verdict(0.5, size <= 0.5)
    yield f"\nA run on a late floor takes {size:.2f} MiB with its link. Target {verdict}."


def _crowds() -> Iterator[object]:
    names = "playing", "cores", "steps a second", "p99 answer, ms", "longest stall, ms", "MiB"
    yield _heading("", *names, "target, ms")
    loads = {
        f"{people} people, {watchers} watchers": (
            Crowd(MIX, people, 30, watchers, 0.5),
            NO_SHEDDING,
        )
        for people, watchers in _CROWDS
    }
    loads["200 newcomers, easing off"] = Crowd(MIX, 200, 30, arrival_seconds=40), ""
    for name, (crowd, config) in loads.items():
        one = asyncio.run(measure(crowd, config, saves=_late_saves()))
        figures = (
            one.playing,
            one.cores,
            one.steps_a_second,
            one.p99_ms,
            one.stall_ms,
            one.grown_mib,
        )
        is_met = max(one.p99_ms, one.stall_ms) <= _LONGEST_MS
        yield _line(name, *figures, _verdict(_LONGEST_MS, is_met))


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS))
def main(parts: tuple[str, ...]) -> None:
    tables = dict(zip(_PARTS, (_local, _people, _crowds), strict=True))
    for part in parts or _PARTS:
        for line in tables[part]():
            print(line, flush=True)


if __name__ == "__main__":
    main()
