"""A run in memory: it journals each input, then sends the frames to whoever is looking."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from walkup_protocol.actions import Stop
from walkup_protocol.codec import MSGPACK
from walkup_protocol.codes import Code, Denied
from walkup_protocol.link import Link
from walkup_protocol.messages import Command, Frame, Refused, RunInfo, Snapshot
from walkup_server.game.facts import Refusal
from walkup_server.game.turns import Input
from walkup_server.store.database import transaction
from walkup_server.store.journal import Journal
from walkup_server.store.runs import RunRecord, Runs
from walkup_server.view.match import Match
from walkup_server.view.picture import summary

log = logging.getLogger(__name__)

CHECKPOINT_EVERY = 250


class Viewer(Protocol):
    link: Link

    def release(self, why: Denied | None) -> None:
        """The run has let this viewer go: for a reason, or because it ended."""


class LiveRun:
    def __init__(
        self,
        db: sqlite3.Connection,
        record: RunRecord,
        match: Match,
        *,
        pace: float,
        on_close: Callable[["LiveRun"], None],
    ) -> None:
        self.record, self.match = record, match
        self.players: dict[int, Viewer] = {}
        self.watchers: dict[Viewer, int] = {}
        self._db, self._journal = db, Journal(db, record.id)
        self._pace, self._on_close = pace, on_close
        self._paced: dict[int, asyncio.TimerHandle] = {}
        self._unsaved = 0
        self._closed = False

    def info(self, seat: int) -> RunInfo:
        place, setting = self.match.run.seats[seat], self.record.setting
        return RunInfo(
            id=self.record.key,
            player=self.record.players[seat].name,
            mode=setting.mode,
            difficulty=setting.difficulty,
            floor=place.floor,
            turn=place.turn,
            rescued=place.deeds.rescued,
        )

    def snapshot(self, seat: int, *, watching: bool) -> Snapshot:
        name = self.record.players[seat].name
        return self.match.snapshot(seat, self.record.key, name, watching=watching)

    def seat(self, number: int, player: Viewer) -> None:
        """The newest connection wins. It finds the character standing still."""
        old = self.players.pop(number, None)
        if old and old is not player:
            old.release(Denied(Code.REPLACED, "This run was resumed from somewhere else."))
        if self.match.run.seats[number].order:
            self._enter(Input(number, Stop()))
        self.players[number] = player

    def leave(self, viewer: Viewer) -> None:
        self.watchers.pop(viewer, None)
        self.players = {seat: one for seat, one in self.players.items() if one is not viewer}
        if not self.players:
            self.close(Denied(Code.PLAYER_LEFT, "The player has left."))

    def command(self, seat: int, command: Command) -> Refused | None:
        """Unless it is refused, a command is answered by the frame that it causes."""
        entry = self.match.admit(seat, command)
        code = entry if isinstance(entry, str) else self._enter(entry)
        return Refused(command.id, str(code)) if code else None

    def checkpoint(self) -> None:
        self._journal.save_checkpoint(self.match.save())
        self._unsaved = 0

    def close(self, why: Denied | None, *, save: bool = True) -> None:
        if self._closed:
            return
        self._closed = True
        for step in self._paced.values():
            step.cancel()
        if save and self._unsaved:
            try:
                self.checkpoint()
            except sqlite3.Error as error:
                log.warning("run %s: no snapshot, the journal stands: %s", self.record.key, error)
        self._on_close(self)
        for viewer in [*self.players.values(), *self.watchers]:
            viewer.release(why)

    def _enter(self, entry: Input) -> Refusal | None:
        """On any failure the state in memory is thrown away, and the journal is the truth."""
        try:
            frames = self.match.play(entry)
            if isinstance(frames, Refusal):
                return frames
            packed = {seat: MSGPACK.encode(frame) for seat, frame in frames.items()}
            self._record(entry, packed, new_floor=frames[entry.seat].place is not None)
        except sqlite3.Error as error:
            log.error("run %s: cannot save: %s", self.record.key, error)
            raise self._fail(Code.STORAGE, f"The run cannot be saved: {error}.") from error
        except Exception as error:
            step = self._journal.steps + 1
            log.exception("run %s: the rules failed on step %d, %r", self.record.key, step, entry)
            raise self._fail(Code.RUN_FAILED, "The rules failed on that action.") from error
        for seat, frame in frames.items():
            self._broadcast(seat, frame, packed[seat])
        if self.match.run.outcome:
            self.close(None, save=False)
        else:
            self._schedule(entry.seat)
        return None

    def _fail(self, code: Code, detail: str) -> Denied:
        self.close(why := Denied(code, detail), save=False)
        return why

    def _record(self, entry: Input, frames: dict[int, bytes], *, new_floor: bool) -> None:
        run = self.match.run
        seat = run.seats[entry.seat]
        self._unsaved += 1
        if not (run.outcome or new_floor or self._unsaved >= CHECKPOINT_EVERY):
            self._journal.append(entry, frames, seat.floor, seat.turn)
            return
        with transaction(self._db):
            self._journal.append(entry, frames, seat.floor, seat.turn)
            self.checkpoint()
            if run.outcome:
                summaries = [summary(run, one) for one in run.seats]
                Runs(self._db).end(self.record, run.outcome, run.digest(), summaries)

    def _broadcast(self, seat: int, frame: Frame, packed: bytes) -> None:
        encoded = {MSGPACK: packed}
        viewers = [self.players[seat]] if seat in self.players else []
        for viewer in viewers + [one for one, watched in self.watchers.items() if watched == seat]:
            codec = viewer.link.codec
            if codec not in encoded:
                encoded[codec] = codec.encode(frame)
            viewer.link.send(encoded[codec])

    def _schedule(self, seat: int) -> None:
        """A standing order moves at a pace that can be watched, and stopped."""
        if pending := self._paced.pop(seat, None):
            pending.cancel()
        if self.match.run.seats[seat].order:
            self._paced[seat] = asyncio.get_running_loop().call_later(self._pace, self._step, seat)

    def _step(self, seat: int) -> None:
        # A failure has already reached every viewer, through `close`.
        with suppress(Denied):
            if seat in self.players:
                self._enter(Input(seat))
