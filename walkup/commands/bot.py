"""`walkup bot`: runs bots on a tower in memory, or on a hosted one, and prints their reports."""

import asyncio
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack, closing
from functools import partial
from multiprocessing import parent_process
from multiprocessing.process import BaseProcess
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from tqdm import tqdm

from walkup_client.bots.runner import STYLES, BotRunner, Report, play_as_party
from walkup_client.link.address import socket_url
from walkup_client.link.errors import TowerError
from walkup_client.link.remote import Remote
from walkup_protocol.codes import Code
from walkup_protocol.link import memory_pair
from walkup_protocol.messages import VERSION, Hello, Start
from walkup_server.content.loader import open_pack
from walkup_server.host.config.schema import PRIVATE
from walkup_server.host.sessions.session import Session
from walkup_server.host.tower import Tower
from walkup_server.store.database import in_memory
from walkup_shared.errors import UsageError, UserError, one_of

_UNPACED = replace(PRIVATE, timing=replace(PRIVATE.timing, order_step_seconds=0))
_PATIENCE = 60
"""How long a bot tries to reconnect, in seconds."""


class BotJob(NamedTuple):
    style: str
    start: Start
    name: str = ""
    pace: float = 0
    party: int = 1


def run_bots(address: str, job: BotJob, seeds: Sequence[str | None], *, as_json: bool) -> None:
    job = job._replace(style=one_of(STYLES, job.style, "style"))
    if job.party > 1 and job.style != "loud":
        raise UsageError("Only the loud bot plays in a party.\nLeave out --style or --party.")
    outcomes: Counter[str] = Counter()

    def tell(report: Report) -> None:
        outcomes[report.outcome] += 1
        progress.update()
        tqdm.write(msgspec.json.encode(report).decode() if as_json else _in_words(report))
        sys.stdout.flush()

    with tqdm(
        total=len(seeds), unit="run", leave=False, disable=len(seeds) == 1 or None
    ) as progress:
        try:
            if address:
                _on_tower(socket_url(address), job, seeds, tell)
            else:
                for report in _locally(job, seeds):
                    tell(report)
        except TowerError as error:
            if error.code == Code.BAD_SETTING:
                raise UsageError(str(error)) from error
            raise
    if len(seeds) > 1 and not as_json:
        counts = ", ".join(f"{outcomes[outcome]} {outcome}" for outcome in ("won", "died", "stuck"))
        print(f"{len(seeds)} runs: {counts}")


def _names(job: BotJob) -> list[str]:
    name = job.name or f"{job.style}-bot"
    return [name, *(f"{name}-{number}" for number in range(2, job.party + 1))]


async def _fly(pilots: list[BotRunner], job: BotJob, seed: str | None) -> Report:
    start = replace(job.start, seed=seed)
    return await (play_as_party(pilots, start) if pilots[1:] else pilots[0].fly(start))


def _in_words(report: Report) -> str:
    teamwork = f", {report.revives} revives, {report.freed} freed" if report.party > 1 else ""
    cause = f" ({report.killed_by.replace('_', ' ')})" if report.killed_by else ""
    return (
        f"seed {report.seed or 'unknown'}: {report.outcome}{cause}, floor {report.floor}, "
        f"{report.turns} turns, "
        f"{report.shots} shots, {report.kills} kills, {report.rescued} rescued{teamwork}"
    )


def _locally(job: BotJob, seeds: Sequence[str | None]) -> Iterator[Report]:
    pack, start = open_pack(job.start.pack), job.start
    mode, difficulty = pack.mode_named(start.mode), pack.difficulty_named(start.difficulty)
    start = replace(start, mode=mode, difficulty=difficulty)
    play = partial(play_in_memory, job._replace(start=start))
    workers = min(len(seeds) // 2, os.cpu_count() or 1)
    if workers < 2:
        yield from map(play, seeds)
        return
    pool = ProcessPoolExecutor(workers, initializer=_follow_parent)
    try:
        yield from pool.map(play, seeds)
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Has a worker leave Ctrl-C to its parent, and not outlive one that is killed."""

    def end_with(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with, args=[parent_process()], daemon=True).start()


def play_in_memory(job: BotJob, seed: str | None) -> Report:
    """Plays by the same session and messages as on a socket, with saves that vanish afterwards."""

    async def play(tower: Tower) -> Report:
        pairs = [memory_pair() for _ in range(job.party)]
        sessions = [asyncio.create_task(Session(tower, far).run()) for _, far in pairs]
        try:
            remotes = [
                await Remote.greet(near, Hello(VERSION, name, bot=True))
                for name, (near, _) in zip(_names(job), pairs, strict=True)
            ]
            pilots = [BotRunner(one, job.style, job.pace) for one in remotes]
            return await _fly(pilots, job._replace(start=replace(job.start, pack="")), seed)
        finally:
            for near, _ in pairs:
                near.close()
            await asyncio.gather(*sessions)

    with closing(in_memory()) as db:
        pack = open_pack(job.start.pack)
        return asyncio.run(play(Tower(db, pack, _UNPACED, private=True)))


def _on_tower(
    url: str, job: BotJob, seeds: Sequence[str | None], tell: Callable[[Report], None]
) -> None:
    from walkup.files.credentials import Credentials
    from walkup_client.link.reconnect import reconnecting

    async def play() -> None:
        password = os.environ.get("WALKUP_PASSWORD", "")
        async with AsyncExitStack() as links:
            pilots = []
            for name in _names(job):
                hello = Hello(VERSION, name, credentials.token(name), bot=True, password=password)
                reconnector = await links.enter_async_context(reconnecting(url, hello))
                credentials.remember(name, reconnector.remote.welcome.token, as_default=False)
                pilots.append(
                    BotRunner(
                        reconnector.remote,
                        job.style,
                        job.pace,
                        partial(reconnector.rejoin, _PATIENCE),
                    )
                )
            for seed in seeds:
                tell(await _fly(pilots, job, seed))

    credentials = Credentials(url)
    try:
        asyncio.run(play())
    except TowerError as error:
        if error.code not in (Code.PASSWORD_NEEDED, Code.BAD_PASSWORD, Code.NAME_TAKEN):
            raise
        raise UserError(f"{error}\nGive another --name, or set WALKUP_PASSWORD.") from error
