"""`make kills`: kills a tower again and again while people play, and then audits its saves."""

import asyncio
import os
import random
import signal
import sys
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

import click
from tqdm import trange

from benchmarks.people.crowd import MIX, NO_SHEDDING, Crowd, enter_together, groups_of
from benchmarks.people.person import Person
from benchmarks.people.screens import in_background
from benchmarks.people.towers import Host, hosting
from benchmarks.soak.audit import Audit, audit
from walkup_protocol.codec import MSGPACK
from walkup_protocol.messages import Frame
from walkup_protocol.mirror import Mirror

_LIFE_SECONDS, _LAST_FRAMES_SECONDS = (0.3, 1.7), 0.05
Answered = dict[tuple[str, int], set[int]]


def kill_and_audit(folder: Path, kills: int, count: int) -> tuple[int, Audit]:
    """How many frames were answered, and what the saves say of them."""
    answered = asyncio.run(_play(folder, kills, Crowd(MIX, count).people("hard")))
    return sum(map(len, answered.values())), audit(folder, answered)


async def _play(folder: Path, kills: int, people: list[Person]) -> Answered:
    answered, dice = defaultdict[tuple[str, int], set[int]](set), random.Random(1)

    def note(view: Mirror, frame: Frame) -> None:
        answered[view.run, view.crew.seat if view.crew else 0].add(crc32(MSGPACK.encode(frame)))

    async def visit(stack: AsyncExitStack, host: Host, group: list[Person]) -> None:
        await enter_together(stack, host, group)
        for person in group:
            in_background(stack, person.play())

    for person in people:
        person.on_frame = note
    for _ in trange(kills, leave=False, disable=None):
        async with hosting(folder, NO_SHEDDING) as host, AsyncExitStack() as stack:
            await asyncio.gather(*(visit(stack, host, group) for group in groups_of(people)))
            await asyncio.sleep(dice.uniform(*_LIFE_SECONDS))
            os.kill(host.pid, signal.SIGKILL)
            await asyncio.sleep(_LAST_FRAMES_SECONDS)
    return answered


@click.command()
@click.option("--kills", default=200, type=click.IntRange(1, 1000))
@click.option("--people", default=20, type=click.IntRange(1, 200))
def main(kills: int, people: int) -> None:
    with TemporaryDirectory() as folder:
        frames, found = kill_and_audit(Path(folder), kills, people)
    print(f"{kills} kills, {frames:,} frames answered, {found.lost} lost.")
    print(
        f"{found.finished} runs finished, and {len(found.broken)} runs are broken.",
        *found.broken,
        sep="\n",
    )
    sys.exit(bool(found.lost or found.broken or not found.finished))


if __name__ == "__main__":
    main()
