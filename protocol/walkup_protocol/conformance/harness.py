"""What a case works with: connections, two throwaway accounts, and a recorded journey."""

import asyncio
import secrets
import time
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import ClientSession

from walkup_protocol.codec import Codec
from walkup_protocol.conformance.journey import Journey, wander
from walkup_protocol.conformance.peer import Peer
from walkup_protocol.conformance.verdicts import check
from walkup_protocol.conformance.view import Message
from walkup_protocol.messages import VERSION
from walkup_shared.errors import UserError

SEED = "conformance"
_NO_ACCOUNTS = ("registration_closed", "too_many_accounts", "banned")
_JOURNEY_FRAMES = 150


@dataclass
class Account:
    """A throwaway account, claimed when first needed. `token` starts as the one to propose."""

    token: str = ""
    name: str = field(default_factory=lambda: f"Test-{secrets.token_hex(3)}")
    password: str = ""
    first_welcome: Message = field(default_factory=dict)


class Harness:
    """The links and accounts of one encoding's cases, kept within the advertised limits."""

    def __init__(self, session: ClientSession, url: str, codec: Codec, patience: float) -> None:
        self.session, self.url, self.codec, self.patience = session, url, codec, patience
        self.proposed_token = secrets.token_urlsafe(24)
        self.player, self.friend = Account(), Account(self.proposed_token)
        self._peers: list[Peer] = []
        self._journey: Journey | None = None
        self._lines: dict[str, list[float]] = defaultdict(list)

    async def connect(self) -> Peer:
        socket = await self.session.ws_connect(self.url, protocols=[self.codec.subprotocol])
        self._peers.append(peer := Peer(socket, self.codec, self.patience))
        return peer

    async def guest(self) -> Peer:
        peer = await self.connect()
        await peer.ask("hello", "welcome", version=VERSION)
        await peer.expect("catalogue")
        return peer

    async def signed_in(self, who: Account | None = None) -> Peer:
        who, peer = who or self.player, await self.connect()
        hello = {"version": VERSION, "name": who.name, "token": who.token, "throwaway": True}
        await peer.send("hello", **hello, bot=True)
        answer = await peer.next()
        if answer.get("code") == "bad_password":
            who.password = secrets.token_hex(12)
            await peer.send("hello", **hello, bot=True, password=who.password)
            answer = await peer.next()
        if answer.get("code") in _NO_ACCOUNTS:
            raise UserError(
                f"The suite needs four new accounts, and was refused: {answer['code']}."
            )
        check(answer["type"] == "welcome", f"got {answer!r:.200} where `welcome` was due")
        who.first_welcome = who.first_welcome or answer
        who.token = answer.get("token", who.token)
        await peer.expect("catalogue")
        return peer

    async def playing(self, **start: object) -> Peer:
        """The player in a new run, which replaces the last case's, with nobody muted or blocked."""
        peer = await self.signed_in()
        saved = (await peer.ask("browse", "lobby")).get("saved", [])
        settings = {"seed": SEED, "abandon": saved[0]["id"] if saved else ""} | start
        await peer.ask("start", "snapshot", **settings)
        for name in (await peer.aside("audience")).get("stances", {}):
            await peer.send("moderate", name=name, stance="clear")
            await peer.aside("audience")
        return peer

    async def watching(self, player: Peer, *, named: bool = False) -> Peer:
        peer = await (self.signed_in(self.friend) if named else self.guest())
        await peer.ask("watch", "snapshot", run=player.run)
        return peer

    async def journey(self) -> Journey:
        if self._journey is None:
            peer = await self.playing()
            opening, steps = peer.snapshot, []
            async for step in wander(peer, _JOURNEY_FRAMES):
                steps.append(step)
                if len(steps) >= _JOURNEY_FRAMES and not step.after.fields["order"]:
                    break
            ended = "summary" in peer.view.fields
            await peer.drain()
            await (
                peer.ask("resume", "snapshot", run=peer.run)
                if ended
                else peer.ask("resync", "snapshot")
            )
            self._journey = Journey(peer, opening, steps, peer.view)
        return self._journey

    async def say(self, peer: Peer, text: str) -> None:
        limits, earlier = peer.welcome["limits"], self._lines[peer.welcome["name"]]
        if len(earlier) >= limits["chat_lines"]:
            free_at = earlier[-limits["chat_lines"]] + limits["chat_seconds"] + 0.5
            await asyncio.sleep(max(0, free_at - time.monotonic()))
        earlier.append(time.monotonic())
        await peer.send("say", text=text)

    async def clear(self) -> None:
        peers, self._peers = self._peers, []
        closing = (asyncio.wait_for(peer.socket.close(), 2) for peer in peers)
        await asyncio.gather(*closing, return_exceptions=True)
