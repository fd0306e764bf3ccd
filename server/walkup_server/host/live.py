"""A run that is being played: it journals each input, and then sends the frames."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from walkup_protocol.actions import Stop
from walkup_protocol.codec import MSGPACK
from walkup_protocol.codes import Code, Denied
from walkup_protocol.listings import RunInfo
from walkup_protocol.messages import Command, Refused, Snapshot
from walkup_server.game.facts import Refusal
from walkup_server.game.turns import Input
from walkup_server.host.config import Timing
from walkup_server.host.gallery import Gallery, Viewer, broadcast
from walkup_server.store.database import transaction
from walkup_server.store.journal import Journal
from walkup_server.store.runs import RunRecord, Runs
from walkup_server.view.match import Match
from walkup_server.view.picture import summary

log = logging.getLogger(__name__)

CHECKPOINT_EVERY = 250


class Keeper(Protocol):
    db: sqlite3.Connection
    timing: Timing
    count: Callable[[str], None]

    def load(self, record: RunRecord) -> Match: ...

    def forget(self, run: "LiveRun", *, ended: bool) -> None: ...


class LiveRun:
    def __init__(self, keeper: Keeper, record: RunRecord, match: Match, gallery: Gallery) -> None:
        self.record, self.gallery = record, gallery
        self.active_at = time.monotonic()
        self._keeper, self._journal = keeper, Journal(keeper.db, record.id)
        self._match: Match | None = match
        self._place = _place(match)
        self._paced: dict[int, asyncio.TimerHandle] = {}
        self._lingering: asyncio.TimerHandle | None = None
        self._unsaved = 0
        self._closed = False

    @property
    def match(self) -> Match:
        if self._match is None:
            try:
                self._match = self._keeper.load(self.record)
            except Denied as why:
                self.close(why, save=False)
                raise
        return self._match

    @property
    def in_memory(self) -> bool:
        return self._match is not None

    def info(self) -> RunInfo:
        setting = self.record.setting
        return RunInfo(
            self.record.key,
            self.gallery.owner.name,
            setting.mode,
            setting.difficulty,
            *self._place,
            board=str(setting.board),
            watchers=len(self.gallery.watchers),
            idle=int(time.monotonic() - self.active_at),
        )

    def snapshot(self, seat: int, *, watching: bool) -> Snapshot:
        name = self.record.players[seat].name
        return self.match.snapshot(seat, self.record.key, name, watching=watching)

    def seat(self, number: int, player: Viewer) -> None:
        """The newest connection wins. It finds the character standing still."""
        if self.match.run.seats[number].order:
            self._enter(Input(number, Stop()))
        old, self.gallery.players[number] = self.gallery.players.get(number), player
        if old and old is not player:
            old.release(Denied(Code.REPLACED, "This run was resumed from somewhere else."))
        if self._lingering:
            self._lingering.cancel()
        if self.gallery.watchers:
            self.gallery.announce_soon()

    def leave(self, viewer: Viewer, *, dropped: bool) -> None:
        """After a dropped link the run stays a while, so that its watchers need not go."""
        was_playing = viewer in self.gallery.players.values()
        self.gallery.remove(viewer)
        if was_playing and not self.gallery.players:
            why, wait = Denied(Code.PLAYER_LEFT, "The player has left."), self._keeper.timing
            if dropped and wait.linger_seconds:
                loop = asyncio.get_running_loop()
                self._lingering = loop.call_later(wait.linger_seconds, self.close, why)
            else:
                self.close(why)

    def command(self, seat: int, command: Command) -> Refused | None:
        """Unless it is refused, a command is answered by the frame that it causes."""
        entry = self.match.admit(seat, command)
        code = entry if isinstance(entry, str) else self._enter(entry)
        return Refused(command.id, str(code)) if code else None

    def doze(self) -> None:
        """Free the run's memory. Nobody notices: the next thing that needs it loads it again."""
        if self._save():
            self._match = None

    def close(self, why: Denied | None, *, save: bool = True) -> None:
        """Without a reason, the run has ended."""
        if self._closed:
            return
        self._closed = True
        for timer in filter(None, [*self._paced.values(), self._lingering]):
            timer.cancel()
        if save:
            self._save()
        self._keeper.forget(self, ended=why is None)
        self.gallery.clear(why)

    def _enter(self, entry: Input) -> Refusal | None:
        """On any failure the state in memory is thrown away, and the journal is the truth."""
        match, key = self.match, self.record.key
        try:
            frames = match.play(entry)
            if isinstance(frames, Refusal):
                return frames
            packed = {seat: MSGPACK.encode(frame) for seat, frame in frames.items()}
            self._record(entry, packed, new_floor=frames[entry.seat].place is not None)
        except sqlite3.Error as error:
            log.error("run %s cannot be saved: %s", key, error)
            raise self._fail(Code.STORAGE, f"The run cannot be saved: {error}.") from error
        except Exception as error:
            log.exception("run %s failed after step %d, on %r", key, self._journal.steps, entry)
            raise self._fail(Code.RUN_FAILED, "The rules failed on that action.") from error
        for seat, frame in frames.items():
            broadcast(frame, self.gallery.viewers_of(seat), packed[seat])
        self.active_at, self._place = time.monotonic(), _place(match)
        self._keeper.count("actions")
        if match.run.outcome:
            self.close(None, save=False)
        else:
            self._schedule(entry.seat)
        return None

    def _fail(self, code: Code, detail: str) -> Denied:
        self._keeper.count("run_failures")
        self.close(why := Denied(code, detail), save=False)
        return why

    def _record(self, entry: Input, frames: dict[int, bytes], *, new_floor: bool) -> None:
        run, db = self.match.run, self._keeper.db
        seat = run.seats[entry.seat]
        self._unsaved += 1
        if not (run.outcome or new_floor or self._unsaved >= CHECKPOINT_EVERY):
            self._journal.append(entry, frames, seat.floor, seat.turn)
            return
        with transaction(db):
            self._journal.append(entry, frames, seat.floor, seat.turn)
            self._journal.save_checkpoint(self.match.save())
            if run.outcome:
                summaries = [summary(run, one) for one in run.seats]
                Runs(db).end(self.record, run.outcome, run.digest(), summaries)
        self._unsaved = 0

    def _save(self) -> bool:
        try:
            if self._unsaved:
                self._journal.save_checkpoint(self.match.save())
                self._unsaved = 0
        except sqlite3.Error as error:
            log.warning(
                "run %s has no new snapshot; its journal stands: %s", self.record.key, error
            )
        return not self._unsaved

    def _schedule(self, seat: int) -> None:
        """A standing order moves at a pace that can be watched, and stopped."""
        if pending := self._paced.pop(seat, None):
            pending.cancel()
        if self.match.run.seats[seat].order:
            pace = self._keeper.timing.order_step_seconds
            self._paced[seat] = asyncio.get_running_loop().call_later(pace, self._step, seat)

    def _step(self, seat: int) -> None:
        # A failure has already reached every viewer, through `close`.
        with suppress(Denied):
            if seat in self.gallery.players:
                self._enter(Input(seat))


def _place(match: Match) -> tuple[int, int, int]:
    seat = match.run.seats[0]
    return seat.floor, seat.turn, seat.deeds.rescued
