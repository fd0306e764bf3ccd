"""The soak from start to verdict."""

import asyncio
import random
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from benchmarks.soak.audit import Audit, audit
from benchmarks.soak.faults import Faults, Resources, TowerProcess
from benchmarks.soak.relay import Relay
from benchmarks.soak.visitors import Visitors

_MEMORY_SLACK = 1.1
"""An allocator does not hand back all that was freed."""
_ENDING_SECONDS = 60
_WANTED = ("solo frames", "party frames", "watched frames", "browser screens", "`storage` errors")


class Result(NamedTuple):
    counts: Counter[str]
    audit: Audit
    began: Resources
    warm: Resources
    ended: Resources
    log: str

    def failures(self) -> list[str]:
        checks = {
            f"{self.audit.lost} answered actions were lost": self.audit.lost,
            "a view drifted": self.counts["drifts"],
            "tasks or descriptors are left over": self.ended[:2] != self.began[:2],
            "runs or sessions are left over": self.ended.objects != self.began.objects,
            "the full disk left no line in the log": "cannot be saved" not in self.log,
            "no run was finished": not self.audit.finished,
            **{f"there were no {one}": not self.counts[one] for one in _WANTED},
            "memory has grown": self.ended.mib > self.warm.mib * _MEMORY_SLACK,
            "the tower logged a traceback": "Traceback" in self.log,
        }
        return [what for what, failed in checks.items() if failed] + self.audit.broken


def soak(folder: Path, seed: int, rounds: int, seconds: float) -> Result:
    """Three stretches, each of `rounds` of every fault. Only the first has kills, which hide leaks.

    The seed decides the faults, their order and the towers. Timing decides the rest.
    """
    host = TowerProcess(folder)
    host.start()
    try:
        visitors, resources = asyncio.run(_stretches(host, random.Random(seed), rounds, seconds))
    finally:
        host.kill()
    began, warm, ended = resources
    return Result(
        visitors.counts, audit(folder, visitors.answered), began, warm, ended, host.log.read_text()
    )


async def _stretches(
    host: TowerProcess, chance: random.Random, rounds: int, seconds: float
) -> tuple[Visitors, list[Resources]]:
    relay, resources = Relay(host.port), [await host.at_rest()]
    async with await relay.open() as listener:
        visitors = Visitors(
            f"127.0.0.1:{listener.sockets[0].getsockname()[1]}", random.Random(chance.random())
        )
        faults = Faults(host, relay, random.Random(chance.random()), seconds)
        for kills in (2, 0, 0):
            planned = [*faults.survivable, *[faults.kill] * kills] * rounds
            await _stretch(visitors, chance.sample(planned, len(planned)), seconds)
            if not kills:
                resources.append(await host.at_rest())
    return visitors, resources


async def _stretch(
    visitors: Visitors, faults: Sequence[Callable[[], Awaitable[None]]], seconds: float
) -> None:
    async with asyncio.TaskGroup() as group:
        visits = group.create_task(visitors.run())
        for fault in faults:
            await asyncio.sleep(seconds)
            await fault()
            visitors.counts[fault.__name__.replace("_", " ")] += 1
        await asyncio.sleep(seconds)
        # The audit needs a finished run, and a slow machine may not have played one yet.
        with suppress(TimeoutError):
            await asyncio.wait_for(visitors.saw_an_ending.wait(), _ENDING_SECONDS)
        visits.cancel()
