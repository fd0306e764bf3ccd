"""Everyone connected to one run: who may watch it, who may speak, and sending to them all."""

import asyncio
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Protocol

from walkup_protocol.codec import MSGPACK, Codec
from walkup_protocol.codes import Code, Denied
from walkup_protocol.link import Link
from walkup_protocol.messages import Audience, Chat, ServerMessage
from walkup_server.host.runs.chat_log import ChatLog
from walkup_server.host.saving.batches import Played
from walkup_server.host.support.fair_shares import Share
from walkup_server.host.support.watch_policy import WatchPolicy
from walkup_server.store.accounts import Account
from walkup_server.store.stances import MUTE
from walkup_shared.language.phrases import Phrase

_MERGE_SECONDS = 0.25
_NAMES_SHOWN = 50


class Viewer(Protocol):
    link: Link
    account: Account | None
    language: str
    share: Share

    def release(self, why: Denied | None) -> None:
        """The run has let this viewer go: for a reason, or because it ended."""


def broadcast(message: ServerMessage, viewers: Iterable[Viewer]) -> None:
    """Send a message, making each encoding once."""
    encoded: dict[Codec, bytes] = {}
    for viewer in viewers:
        codec = viewer.link.codec
        if codec not in encoded:
            encoded[codec] = codec.encode(message)
        viewer.link.send(encoded[codec])


def _send_frames(played: Sequence[Played], seats: Mapping[Viewer, int]) -> None:
    """Each viewer gets a batch in one write, and each encoding of it is made once."""
    encoded: dict[tuple[int, Codec], list[bytes]] = {}
    for viewer, seat in seats.items():
        if (key := (seat, codec := viewer.link.codec)) not in encoded:
            encoded[key] = [
                one.packed[seat] if codec is MSGPACK else codec.encode(one.frames[seat])
                for one in played
                if seat in one.frames
            ]
        if encoded[key]:
            viewer.link.send_all(encoded[key])


class RunViewers:
    """A run's players by seat, and its watchers with the seat that each one watches."""

    def __init__(self, policy: WatchPolicy) -> None:
        self.policy = policy
        self._players: dict[int, Viewer] = {}
        self._watchers: dict[Viewer, int] = {}
        self.chat_log = ChatLog()
        self._held: list[Played] = []
        self._holding: asyncio.TimerHandle | None = None
        self._announcement: asyncio.TimerHandle | None = None

    @property
    def everyone(self) -> list[Viewer]:
        return [*self._players.values(), *self._watchers]

    @property
    def connected_seats(self) -> Collection[int]:
        return self._players.keys()

    @property
    def watcher_count(self) -> int:
        return len(self._watchers)

    def player_in(self, seat: int) -> Viewer | None:
        return self._players.get(seat)

    def seat_played_by(self, viewer: Viewer) -> int | None:
        return next((seat for seat, one in self._players.items() if one is viewer), None)

    def viewers_of(self, seat: int) -> list[Viewer]:
        player = [self._players[seat]] if seat in self._players else []
        return player + [one for one, watched in self._watchers.items() if watched == seat]

    def send_frames(self, played: Sequence[Played], watcher_delay: float = 0) -> None:
        """The players are first, so that no crowd delays them. Watchers' frames may be gathered."""
        _send_frames(played, {player: seat for seat, player in self._players.items()})
        if self._watchers:
            self._held += played
            if not watcher_delay:
                self.send_held_frames()
            elif self._holding is None:
                loop = asyncio.get_running_loop()
                self._holding = loop.call_later(watcher_delay, self.send_held_frames)

    def send_held_frames(self) -> None:
        """This must come before any watcher arrives, leaves or is sent a snapshot."""
        if self._holding:
            self._holding.cancel()
        held, self._held, self._holding = self._held, [], None
        if held:
            _send_frames(held, self._watchers)

    def welcomes(self, account: Account | None) -> bool:
        return self.policy.welcomes(account)

    def add_player(self, seat: int, player: Viewer) -> None:
        """Connect a seat. The newest connection wins."""
        old, self._players[seat] = self._players.get(seat), player
        if old and old is not player:
            old.release(Denied(Code.REPLACED, Phrase("denied.replaced")))
        if self._watchers:
            self._announce_soon()

    def add_watcher(self, seat: int, watcher: Viewer) -> None:
        self.send_held_frames()
        self._watchers[watcher] = seat
        self._announce_soon()

    def remove(self, viewer: Viewer) -> None:
        self.send_held_frames()
        self._watchers.pop(viewer, None)
        self._players = {seat: one for seat, one in self._players.items() if one is not viewer}
        self._announce_soon()

    def vacate(self, seat: int) -> None:
        """A seat has been emptied for good. Its player and its watchers are let go."""
        for viewer in self.viewers_of(seat):
            code = Code.PLAYER_LEFT if viewer in self._watchers else Code.REMOVED
            self.remove(viewer)
            viewer.release(Denied(code, Phrase("denied.seat_gone")))

    def enforce(self) -> None:
        """Put out whoever the policy no longer welcomes."""
        self.send_held_frames()
        for watcher in [one for one in self._watchers if not self.welcomes(one.account)]:
            del self._watchers[watcher]
            watcher.release(Denied(Code.SHUT_OUT, Phrase("denied.shut_out")))
        self._announce()

    def chat(self, speaker: Account, line: str) -> None:
        if self.policy.holds(MUTE, speaker):
            raise Denied(Code.MUTED, Phrase("denied.muted", name=self.policy.owner.name))
        self.chat_log.add(speaker.name, line, (one.account for one in self.everyone))
        broadcast(Chat(speaker.name, line), self.everyone)

    def heard_by(self, viewer: Viewer) -> tuple[Chat, ...]:
        """The latest lines that somebody was there for, so that connecting again loses none."""
        return tuple(Chat(one.name, one.text) for one in self.chat_log.heard_by(viewer.account))

    def audience(self, viewer: Viewer | None) -> Audience:
        leads = viewer in self._players.values() and viewer and viewer.account == self.policy.owner
        stances = self.policy.stances if leads else {}
        names = dict.fromkeys(one.account.name for one in self._watchers if one.account)
        return Audience(
            tuple(names)[:_NAMES_SHOWN],
            len(self._watchers),
            self.policy.admit,
            player_away=not self._players,
            stances={one.name: held[-1] for one, held in stances.items()},
            earlier_stances={one.name: held[:-1] for one, held in stances.items() if held[1:]},
        )

    def _announce_soon(self) -> None:
        """Send the audience shortly. Changes are merged, so that no crowd can flood a player."""
        if self._announcement is None:
            self._announcement = asyncio.get_running_loop().call_later(
                _MERGE_SECONDS, self._announce
            )

    def clear(self, why: Denied | None) -> None:
        self.send_held_frames()
        viewers, self._players, self._watchers = self.everyone, {}, {}
        self._cancel_announcement()
        for viewer in viewers:
            viewer.release(why)

    def _announce(self) -> None:
        self._cancel_announcement()
        for player in self._players.values():
            broadcast(self.audience(player), [player])
        broadcast(self.audience(None), self._watchers)

    def _cancel_announcement(self) -> None:
        if self._announcement:
            self._announcement.cancel()
        self._announcement = None
