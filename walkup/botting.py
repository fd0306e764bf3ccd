"""`walkup bot`: runs bots on a tower in memory, or on a hosted one, and prints their reports."""

import asyncio
import os
import signal
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from tqdm import tqdm

from walkup_client.bots.pilot import STYLES, Report, fly
from walkup_client.link.address import socket_url
from walkup_client.link.remote import Remote
from walkup_protocol.link import memory_pair
from walkup_protocol.messages import VERSION, Hello, Start
from walkup_server.content.loader import DEFAULT_PACK, built_in
from walkup_server.host.session import Session
from walkup_server.host.tower import Tower
from walkup_server.store.database import in_memory
from walkup_shared.errors import one_of


class Sortie(NamedTuple):
    style: str
    start: Start
    name: str = ""
    pace: float = 0


def run_bots(address: str, sortie: Sortie, seeds: Sequence[str | None], *, as_json: bool) -> None:
    sortie = sortie._replace(style=one_of(STYLES, sortie.style, "style"))
    reports = _on_tower(socket_url(address), sortie, seeds) if address else _locally(sortie, seeds)
    outcomes: Counter[str] = Counter()
    quiet = len(seeds) == 1 or not sys.stderr.isatty()
    for report in tqdm(reports, total=len(seeds), unit="run", leave=False, disable=quiet):
        outcomes[report.outcome] += 1
        tqdm.write(msgspec.json.encode(report).decode() if as_json else _in_words(report))
        sys.stdout.flush()
    if len(seeds) > 1 and not as_json:
        counts = ", ".join(f"{outcomes[outcome]} {outcome}" for outcome in ("won", "died", "stuck"))
        print(f"{len(seeds)} runs: {counts}")


def _in_words(report: Report) -> str:
    cause = f" ({report.killed_by})" if report.killed_by else ""
    return (
        f"seed {report.seed}: {report.outcome}{cause}, floor {report.floor}, {report.turns} turns, "
        f"{report.shots} shots, {report.kills} kills, {report.rescued} rescued"
    )


def _locally(sortie: Sortie, seeds: Sequence[str | None]) -> Iterator[Report]:
    pack, start = built_in(sortie.start.pack or DEFAULT_PACK), sortie.start
    mode, difficulty = pack.mode_named(start.mode), pack.difficulty_named(start.difficulty)
    play = partial(play_in_memory, sortie._replace(start=Start(mode, difficulty, None, pack.id)))
    workers = min(len(seeds) // 2, os.cpu_count() or 1)
    if workers < 2:
        yield from map(play, seeds)
        return
    deaf = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(workers, initializer=deaf)
    try:
        yield from pool.map(play, seeds)
    finally:
        pool.shutdown(cancel_futures=True)


def play_in_memory(sortie: Sortie, seed: str | None) -> Report:
    """The same session and messages as on a socket, with saves that vanish afterwards."""

    async def play(tower: Tower) -> Report:
        near, far = memory_pair()
        session = asyncio.create_task(Session(tower, far).run())
        try:
            remote = await Remote.greet(near, Hello(VERSION, sortie.name or "bot", bot=True))
            return await fly(remote, sortie.style, replace(sortie.start, seed=seed), sortie.pace)
        finally:
            near.close()
            await session

    with closing(in_memory()) as db:
        pack = built_in(sortie.start.pack or DEFAULT_PACK)
        return asyncio.run(play(Tower(db, pack, private=True, pace=0)))


def _on_tower(url: str, sortie: Sortie, seeds: Sequence[str | None]) -> Iterator[Report]:
    from walkup.credentials import Credentials
    from walkup_client.link.connect import connect

    async def play(seed: str | None) -> Report:
        async with connect(url) as link:
            remote = await Remote.greet(link, Hello(VERSION, name, keys.token(name), bot=True))
            keys.remember(name, remote.welcome.token, as_default=False)
            return await fly(remote, sortie.style, replace(sortie.start, seed=seed), sortie.pace)

    name, keys = sortie.name or f"{sortie.style}-bot", Credentials(url)
    keys.check_writable()
    for seed in seeds:
        yield asyncio.run(play(seed))
