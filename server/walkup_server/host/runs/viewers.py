"""Everyone connected to one run: who may watch it, who may speak, and sending to them all."""

import asyncio
from collections.abc import Iterable
from typing import Protocol

from walkup_protocol.codec import MSGPACK
from walkup_protocol.codes import Code, Denied
from walkup_protocol.link import Link
from walkup_protocol.messages import Audience, Chat, ServerMessage
from walkup_server.store.accounts import Account
from walkup_server.store.runs import PRIVATE

_MERGE_SECONDS = 0.25
_NAMES_SHOWN = 50


class Viewer(Protocol):
    link: Link
    account: Account | None
    language: str

    def release(self, why: Denied | None) -> None:
        """The run has let this viewer go: for a reason, or because it ended."""


def broadcast(message: ServerMessage, viewers: Iterable[Viewer], packed: bytes = b"") -> None:
    """Each encoding is made once, however many get it. `packed` is the msgpack, if known."""
    encoded = {MSGPACK: packed} if packed else {}
    for viewer in viewers:
        codec = viewer.link.codec
        if codec not in encoded:
            encoded[codec] = codec.encode(message)
        viewer.link.send(encoded[codec])


class RunViewers:
    """The leader is the owner, whose stances apply. `insiders` can always watch."""

    def __init__(self, owner: Account, admit: str) -> None:
        self.owner, self.admit = owner, admit
        self.stances: dict[Account, str] = {}
        self.insiders = {owner}
        self.players: dict[int, Viewer] = {}
        self.watchers: dict[Viewer, int] = {}
        """The seat that each one watches."""
        self._news: asyncio.TimerHandle | None = None

    @property
    def everyone(self) -> list[Viewer]:
        return [*self.players.values(), *self.watchers]

    def viewers_of(self, seat: int) -> list[Viewer]:
        """The player first, so that no crowd delays them."""
        player = [self.players[seat]] if seat in self.players else []
        return player + [one for one, watched in self.watchers.items() if watched == seat]

    def welcomes(self, account: Account | None) -> bool:
        if account is None:
            return self.admit == "anyone"
        stance = self.stances.get(account)
        if account in self.insiders or stance == "invite":
            return True
        return stance != "block" and self.admit != PRIVATE

    def remove(self, viewer: Viewer) -> None:
        self.watchers.pop(viewer, None)
        self.players = {seat: one for seat, one in self.players.items() if one is not viewer}
        self.announce_soon()

    def vacate(self, seat: int) -> None:
        """A seat has been emptied for good. Its player and its watchers are let go."""
        for viewer in self.viewers_of(seat):
            code = Code.PLAYER_LEFT if viewer in self.watchers else Code.REMOVED
            self.remove(viewer)
            viewer.release(Denied(code, "That seat is no longer in the party."))

    def enforce(self) -> None:
        """After a change of rules, whoever is no longer welcome is out at once."""
        for watcher in [one for one in self.watchers if not self.welcomes(one.account)]:
            del self.watchers[watcher]
            watcher.release(Denied(Code.SHUT_OUT, "The player has closed this run to you."))
        self._announce()

    def chat(self, speaker: Account, line: str) -> None:
        if self.stances.get(speaker) == "mute":
            raise Denied(Code.MUTED, "The player has muted you.")
        broadcast(Chat(speaker.name, line), self.everyone)

    def audience(self, viewer: Viewer | None) -> Audience:
        for_player = viewer in self.players.values() and viewer and viewer.account == self.owner
        names = dict.fromkeys(one.account.name for one in self.watchers if one.account)
        stances = {one.name: stance for one, stance in self.stances.items() if for_player}
        shown = tuple(names)[:_NAMES_SHOWN]
        return Audience(shown, len(self.watchers), self.admit, not self.players, stances)

    def announce_soon(self) -> None:
        """Comings and goings are merged, so that no crowd can flood a player with them."""
        if self._news is None:
            self._news = asyncio.get_running_loop().call_later(_MERGE_SECONDS, self._announce)

    def clear(self, why: Denied | None) -> None:
        viewers, self.players, self.watchers = self.everyone, {}, {}
        self._cancel_news()
        for viewer in viewers:
            viewer.release(why)

    def _announce(self) -> None:
        self._cancel_news()
        for player in self.players.values():
            broadcast(self.audience(player), [player])
        broadcast(self.audience(None), self.watchers)

    def _cancel_news(self) -> None:
        if self._news:
            self._news.cancel()
        self._news = None
