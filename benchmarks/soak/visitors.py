"""The tower's visitors. Each comes back whatever happens, and players note every frame."""

import asyncio
import json
import random
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from zlib import crc32

import aiohttp

from walkup_client.bots.runner import STYLES, Bot
from walkup_client.bots.styles.teammate import Teammate
from walkup_client.link.errors import LinkError
from walkup_client.link.reconnect import reconnecting
from walkup_client.link.remote import Remote
from walkup_protocol import messages
from walkup_protocol.codec import MSGPACK
from walkup_protocol.dial import UnreachableError
from walkup_protocol.messages import VERSION, Frame, Hello, Snapshot

TOKEN = "soak-token-soak-token-soak"
_PACE = 0.01
_SOLO = ("loud", "quiet", "rush", "rush", "random", "random")
_KEYS = [*"hjklyubn.fffo", "tab", "i", "m", "esc", "enter", "enter"]
_LINK_FAILURES = (LinkError, UnreachableError, aiohttp.ClientError, OSError)


class Visitors:
    def __init__(self, address: str, chance: random.Random) -> None:
        self._address, self._chance = address, chance
        self._url = f"ws://{address}/ws"
        self._invites: dict[str, str] = {}
        self.answered: dict[tuple[str, int], set[int]] = defaultdict(set)
        """By run and seat, the CRC of each frame that its player was sent."""
        self.counts: Counter[str] = Counter()
        self.saw_an_ending = asyncio.Event()

    async def run(self) -> None:
        """Keeps every visitor coming back, until it is cancelled."""
        visits: list[Callable[[], Awaitable[None]]] = [
            partial(self._play, f"solo{n}", style, "") for n, style in enumerate(_SOLO)
        ]
        for pair in ("red", "blue"):
            visits += [partial(self._play, f"{pair}{n}", "loud", pair) for n in (0, 1)]
        visits += [self._watch] * 4 + [partial(self._browse, f"browser{n}") for n in range(2)]
        async with asyncio.TaskGroup() as group:
            for visit in visits:
                group.create_task(self._repeat(visit))

    async def _repeat(self, visit: Callable[[], Awaitable[None]]) -> None:
        while True:
            with suppress(*_LINK_FAILURES):
                await visit()
            await asyncio.sleep(self._chance.uniform(0.05, 0.3))

    async def _play(self, name: str, style: str, pair: str) -> None:
        async with reconnecting(self._url, Hello(VERSION, name, TOKEN, bot=True)) as reconnector:
            remote, seed = reconnector.remote, str(self._chance.randrange(10**6))
            request: messages.ClientMessage = messages.Start(seed=seed, party=bool(pair))
            if remote.lobby.saved:
                request = messages.Resume(remote.lobby.saved[0].id)
            elif pair and name.endswith("1"):
                request = messages.Join(self._invites.get(pair, "none"))
            await remote.ask(request, Snapshot)
            assert remote.mirror, "a snapshot has arrived"
            bot = (Teammate if pair else STYLES[style])(remote.mirror, seed)
            while remote.in_run:
                await self._turn(remote, bot)
                if remote.party and remote.party.invite:
                    self._invites[pair] = remote.party.invite

    async def _turn(self, remote: Remote, bot: Bot) -> None:
        view = remote.mirror
        assert view, "a snapshot has arrived"
        busy = remote.waiting or view.summary or (view.order and not view.crew)
        if action := None if busy else bot.decide(view):
            await asyncio.sleep(_PACE)
            remote.command(action)
        message = await remote.receive()
        if isinstance(message, Frame):
            seat = view.crew.seat if view.crew else 0
            self.answered[view.run, seat].add(crc32(MSGPACK.encode(message)))
            self.counts["party frames" if view.teammates() else "solo frames"] += 1
            if view.summary:
                self.saw_an_ending.set()
        elif isinstance(message, messages.Error):
            self.counts[f"`{message.code}` errors"] += 1
        elif isinstance(message, Snapshot):
            self.counts["drifts"] += 1

    async def _watch(self) -> None:
        async with reconnecting(self._url, Hello(VERSION)) as reconnector:
            remote = reconnector.remote
            if remote.lobby.live:
                run = self._chance.choice(remote.lobby.live).id
                await remote.ask(messages.Watch(run=run), Snapshot)
            while remote.in_run:
                message = await remote.receive()
                self.counts["watched frames"] += isinstance(message, Frame)
                self.counts["drifts"] += isinstance(message, Snapshot)

    async def _browse(self, name: str) -> None:
        """It asks for a run, and then mashes keys."""
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(f"ws://{self._address}/screen") as socket,
        ):
            memory = json.dumps({"name": name, "token": TOKEN})
            opening = {"memory": memory, "entry_link": ("new", "", False, False)}
            await socket.send_json({"type": "open", **opening})
            for _ in range(200):
                await asyncio.sleep(5 * _PACE)
                await socket.send_json({"type": "keys", "keys": [self._chance.choice(_KEYS)]})
                while (message := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
                    self.counts["browser screens"] += bool((said := message.json()).get("regions"))
                    if said.get("heard"):
                        break
                else:
                    return
