"""`make bench`: every figure beside its yardstick, from the same run, as Markdown."""

from collections.abc import Iterator
from statistics import mean
from typing import NamedTuple

import click

from benchmarks import hosted, local, visitors
from benchmarks.load import Measured
from walkup_protocol.codec import REQUIRED

_P99_DCSS_STEPS = 25
"""The limit on a full tower's p99 is in these, so that it follows the machine's speed."""


class Row(NamedTuple):
    """A figure, and what it is compared with."""

    what: str
    ours: float
    yardstick: str = ""
    theirs: float | None = None
    most: float | None = None
    """The target for the ratio."""

    def __str__(self) -> str:
        beside = ratio = verdict = ""
        if self.theirs is not None:
            times = self.ours / self.theirs
            beside, ratio = f"{self.yardstick} {_figure(self.theirs)}", f"{times:.2f}"
            if self.most is not None:
                verdict = f"{self.most:g}: {'missed' if times > self.most else 'met'}"
        return f"| {self.what} | {_figure(self.ours)} | {beside} | {ratio} | {verdict} |"


def _figure(value: float) -> str:
    return f"{value:.3g}" if value < 1000 else f"{value:,.0f}"


def _local_rows(ours: local.Figures, dcss: local.Figures) -> Iterator[Row]:
    yield Row("key to screen, median ms", ours.median_ms, "DCSS", dcss.median_ms, 1)
    yield Row("key to screen, p99 ms", ours.p99_ms, "DCSS", dcss.p99_ms, 3)
    yield Row("start to a playable map, ms", ours.start_ms, "DCSS", dcss.start_ms, 3.5)
    yield Row("memory of a local game, MiB", ours.mib, "DCSS", dcss.mib, 1.75)
    yield Row("terminal bytes a step", ours.step_bytes, "DCSS", dcss.step_bytes, 2)
    yield Row("CPU while idle, % of a core", local.idle_percent(), "limit", 0.1, 1)


def _hosted_rows(found: hosted.Figures, dcss: local.Figures) -> Iterator[Row]:
    many, step = found.many, dcss.cpu_ms
    beyond = many.ms_an_action - found.echo.ms_an_action
    yield Row("the rules alone, an action, ms", found.rules_ms, "DCSS step", step, 0.5)
    yield Row(
        "CPU an action, 1,000 players, ms", many.ms_an_action, "echo", found.echo.ms_an_action
    )
    yield Row("the same, less the echo's", beyond, "DCSS step", step, 0.25)
    yield Row(
        "the same, against 100 players", many.ms_an_action, "100:", found.few.ms_an_action, 1.5
    )
    yield Row(
        "the same, against 100 at ten actions a second",
        many.ms_an_action,
        "100:",
        found.few_fast.ms_an_action,
        1.5,
    )
    yield Row(
        "CPU an action at turn 10,000, ms",
        found.late.ms_an_action,
        "turn 1,000:",
        found.early.ms_an_action,
        1.5,
    )
    yield Row("memory a live run on floor 15, MiB", found.mib_a_run, "limit", 1, 1)
    yield Row("bytes an action, both ways: packed", many.bytes / many.actions, "limit", 200, 1)
    for at, codec in enumerate(REQUIRED):
        size = mean(action.sizes[at] for action in found.played)
        yield Row(f"the same: {codec.subprotocol.rpartition('.')[2]}", size, "limit", 200)
    yield Row("one more watcher, a frame, ms", found.watcher_ms, "bare send", found.bare_send_ms, 2)
    for count, measured in (("500", found.planned), ("1,000", found.watched)):
        what = f"{count} players and {count} watchers: p99 answer, ms"
        if measured is found.watched:
            yield Row(what, measured.p99_ms, "limit", _P99_DCSS_STEPS * step, 1)
        else:
            yield Row(what, measured.p99_ms)
        yield Row("the same: longest stall, ms", 1000 * measured.stall)
        yield Row("the same: growth in memory, MiB", measured.grown_mib, "one DCSS", dcss.mib)
    for front, cost in visitors.measure().items():
        yield Row(f"one more {front} visitor in a run, MiB", cost.mib, "DCSS", dcss.mib)
        yield Row("the same: CPU a step, ms", cost.ms_a_step, "DCSS step", step)


def _remarks(found: hosted.Figures) -> str:
    actions, watched = found.played, found.watched
    shots, fire, stairs = (
        sum(getattr(one, name) for one in actions) for name in ("shots", "fire", "stairs")
    )
    errors = sum(one.errors for one in found if isinstance(one, Measured))
    return (
        f"There were {errors} errors under load. With 1,000 watchers, {watched.actions:,} actions "
        f"took {watched.ms_an_action:.2f} ms each. Of the {len(actions):,} that were due, "
        f"{shots:,} have gunfire, {fire:,} a fire changing in view and {stairs:,} stairs."
    )


@click.command()
@click.option("--local", "only_local", is_flag=True, help="Leave out the hosted tower.")
def main(only_local: bool) -> None:
    games = local.measure()
    dcss, nethack = games["DCSS"], games["NetHack"]
    print("| | Walkup | beside | ratio | target |\n| --- | --- | --- | --- | --- |")
    for row in _local_rows(games["Walkup"], dcss):
        print(row, flush=True)
    found = None if only_local else hosted.measure()
    for row in _hosted_rows(found, dcss) if found else ():
        print(row, flush=True)
    print(
        f"\nNetHack starts in {nethack.start_ms:.0f} ms and answers a key in "
        f"{nethack.median_ms:.2f} ms, with {nethack.cpu_ms:.2f} ms of CPU, "
        f"{nethack.step_bytes:.0f} bytes and {nethack.mib:.1f} MiB."
    )
    if found:
        print(_remarks(found))


if __name__ == "__main__":
    main()
