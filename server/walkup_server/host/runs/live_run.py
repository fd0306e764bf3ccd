"""A run that is being played: it journals each input, and then sends the frames."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from walkup_protocol.actions import Stop
from walkup_protocol.codec import MSGPACK
from walkup_protocol.codes import Code, Denied
from walkup_protocol.listings import RunInfo
from walkup_protocol.messages import Command, Party, Refused, Snapshot
from walkup_server.game.model.outcomes import Refusal
from walkup_server.game.model.run import Mayday
from walkup_server.game.players.seating import SeatEvent, has_room
from walkup_server.game.progress.next_floor import approaching, prepare_in_steps
from walkup_server.game.turns import Input
from walkup_server.host.config.schema import Timing
from walkup_server.host.runs.party_message import describe_party
from walkup_server.host.runs.timers import RunTimers
from walkup_server.host.runs.viewers import RunViewers, Viewer, broadcast
from walkup_server.host.saving.recorder import RunRecorder
from walkup_server.host.support.slices import SliceRunner
from walkup_server.store.accounts import Account
from walkup_server.store.mayday_calls import Calls
from walkup_server.store.runs import JoinPolicy, RunRecord
from walkup_server.view.match import Match
from walkup_shared.language.phrases import Phrase

log = logging.getLogger(__name__)


class RunOwner(Protocol):
    db: sqlite3.Connection
    timing: Timing
    live: dict[str, "LiveRun"]
    count: Callable[[str], None]
    slices: SliceRunner

    def load(self, record: RunRecord) -> Match: ...

    def reread(self, run: "LiveRun") -> None: ...

    def changed(self, run: "LiveRun") -> None: ...

    def forget(self, run: "LiveRun", *, ended: bool) -> None: ...


class LiveRun:
    def __init__(
        self, registry: RunOwner, record: RunRecord, match: Match, viewers: RunViewers
    ) -> None:
        self.record, self.viewers = record, viewers
        self.active_at = time.monotonic()
        self.invite = ""
        self.rescuer: Account | None = None
        self.closed = False
        self.timers = RunTimers(
            asyncio.get_running_loop(), registry.timing.order_step_seconds, self._enter_unasked
        )
        self._registry, self._recorder = (
            registry,
            RunRecorder(registry.db, record.id, registry.timing.mayday_seconds),
        )
        self._match: Match | None = match
        self._dozed_at = _standing(match, record)
        self._lingering: asyncio.TimerHandle | None = None
        self._foreseen: set[Hashable] = set()

    @property
    def match(self) -> Match:
        if self._match is None:
            try:
                self._match = self._registry.load(self.record)
            except Denied as why:
                self.close(why, save=False)
                raise
        return self._match

    @property
    def in_memory(self) -> bool:
        return self._match is not None

    @property
    def has_room(self) -> bool:
        return self._standing.has_room

    @property
    def _standing(self) -> "_Standing":
        return _standing(self._match, self.record) if self._match else self._dozed_at

    def info(self) -> RunInfo:
        setting = self.record.setting
        return RunInfo(
            self.record.key,
            self.record.owner.name,
            setting.mode,
            setting.difficulty,
            *self._standing[:3],
            board=str(setting.board),
            pack=setting.game,
            party=tuple(
                one.name for one in self.record.players.values() if len(self.record.players) > 1
            ),
            watchers=len(self.viewers.watchers),
            idle=int(time.monotonic() - self.active_at),
        )

    def is_open_to(self, account: Account | None) -> bool:
        """Whether they can join without an invite."""
        record = self.record
        if not (account and self.has_room) or account in [
            *record.players.values(),
            *record.former.values(),
        ]:
            return False
        if record.door == JoinPolicy.RESCUER:
            return account == self.rescuer
        return record.door == JoinPolicy.OPEN and self.viewers.welcomes(account)

    def snapshot(self, seat: int, *, watching: bool) -> Snapshot:
        account = self.record.players.get(seat)
        return self.match.snapshot(
            seat, self.record.key, account.name if account else "", watching=watching
        )

    def seat(self, number: int, player: Viewer) -> None:
        """The newest connection wins. It finds the character standing still."""
        viewers = self.viewers
        for seat in self.match.run.members:
            if seat.number == number and seat.order:
                self._apply_input(Input(number, Stop()))
            elif seat.number != number and seat.attended and seat.number not in viewers.players:
                self.enter_seat_event(seat.number, SeatEvent.DROPPED)
        old, viewers.players[number] = viewers.players.get(number), player
        if old and old is not player:
            old.release(Denied(Code.REPLACED, "This run was resumed from somewhere else."))
        if self._lingering:
            self._lingering.cancel()
        if viewers.watchers:
            viewers.announce_soon()
        self.timers.review(self.match, viewers.players, self.record.countdown)

    def leave(self, viewer: Viewer, *, dropped: bool) -> None:
        """After a dropped link the run stays a while, so that its watchers need not go."""
        seats = [seat for seat, one in self.viewers.players.items() if one is viewer]
        self.viewers.remove(viewer)
        if seats and self.viewers.players:
            self._enter_unasked(Input(seats[0], occurrence=SeatEvent.DROPPED))
            self.tell_party()
        elif seats and dropped and (wait := self._registry.timing.linger_seconds):
            self.timers.stop()
            self._lingering = asyncio.get_running_loop().call_later(wait, self.close_if_empty)
        elif seats:
            self.close_if_empty()

    def close_if_empty(self) -> None:
        if not self.viewers.players:
            self.close(Denied(Code.PLAYER_LEFT, "The player has left."))

    def enter_seat_event(
        self, seat: int, what: SeatEvent, also: Callable[[], None] | None = None
    ) -> Refusal | None:
        """`also` changes the run's record, in the same commit."""
        return self._apply_input(Input(seat, occurrence=what), also)

    def refresh(self, *, restart_timers: bool = False) -> None:
        """After a change to the run's record."""
        if not self.closed:
            self._registry.reread(self)
            if restart_timers:
                self.timers.stop()
                self.timers.review(self.match, self.viewers.players, self.record.countdown)
            self.tell_party()

    def tell_party(self, viewers: Iterable[Viewer] | None = None) -> None:
        """Only the leader is told the codes."""
        if self.closed or not (party := self._describe_party()):
            return
        viewers = self.viewers.everyone if viewers is None else list(viewers)
        leader = self.viewers.players.get(self.record.leader)
        public = replace(party, invite="", call=party.call and replace(party.call, code=""))
        broadcast(party, [one for one in viewers if one is leader])
        broadcast(public, [one for one in viewers if one is not leader])

    def _describe_party(self) -> Party | None:
        record, state, live = self.record, self.match.run, self._registry.live.values()
        return describe_party(
            record,
            state,
            connected=self.viewers.players,
            seconds_left=self.timers.seconds_left,
            invite=self.invite,
            rescuer=self.rescuer.name if self.rescuer else "",
            call=Calls(self._registry.db).of(record.id) if state.mayday is Mayday.CALLED else None,
            rescuers=(one.info() for one in live if one.record.setting.answers == record.id),
        )

    def command(self, seat: int, command: Command) -> Refused | None:
        """Unless it is refused, a command is answered by the frame that it causes."""
        entry = self.match.admit(seat, command)
        code = entry if isinstance(entry, str) else self._apply_input(entry)
        return Refused(command.id, str(code)) if code else None

    def unload(self) -> None:
        """Free the run's memory. Nobody notices: the next thing that needs it loads it again."""
        if self._recorder.save(self.match):
            self._dozed_at = _standing(self.match, self.record)
            self._match, self._foreseen = None, set()

    def close(self, why: Denied | None, *, save: bool = True) -> None:
        """Without a reason, the run has ended."""
        if self.closed:
            return
        self.closed = True
        self.timers.stop()
        if self._lingering:
            self._lingering.cancel()
        if save and self._match:
            self._recorder.save(self._match)
        self._registry.forget(self, ended=why is None)
        self.viewers.clear(why)

    def _apply_input(self, entry: Input, also: Callable[[], None] | None = None) -> Refusal | None:
        """On any failure the state in memory is thrown away, and the journal is the truth."""
        match, key = self.match, self.record.key
        try:
            frames = match.play(entry)
            if isinstance(frames, Refusal):
                return frames
            packed = {seat: MSGPACK.encode(frame) for seat, frame in frames.items()}
            arrived = frames[entry.seat].place is not None
            self._recorder.record(self.record, match, entry, packed, also, new_floor=arrived)
        except sqlite3.Error as error:
            log.error("run %s cannot be saved: %s", key, error)
            raise self._fail(Code.STORAGE, Phrase("denied.unsaved", error=error)) from error
        except Exception as error:
            log.exception("run %s failed after step %d, on %r", key, self._recorder.steps, entry)
            raise self._fail(Code.RUN_FAILED, "The rules failed on that action.") from error
        self._registry.count("actions")
        if entry.occurrence or match.run.halted:
            # Names come before the frames that need them.
            self.refresh()
        for seat, frame in frames.items():
            broadcast(frame, self.viewers.viewers_of(seat), packed[seat])
        self.active_at = time.monotonic()
        if match.run.outcome:
            self.close(None, save=False)
        elif self.timers.review(match, self.viewers.players, self.record.countdown):
            self.tell_party()
        elif match.run.halted:
            self._registry.changed(self)
        if not self.closed:
            self._look_ahead(match, entry.seat)
        return None

    def _look_ahead(self, match: Match, seat: int) -> None:
        wanted = approaching(match.pack, match.run, match.run.seats[seat])
        if wanted and wanted not in self._foreseen:
            self._foreseen.add(wanted)
            self._registry.slices.run_in_background(
                prepare_in_steps(match.pack, match.run, *wanted)
            )

    def _enter_unasked(self, entry: Input) -> None:
        # A failure has already reached every viewer, through `close`.
        with suppress(Denied, sqlite3.Error):
            if not self.closed and (entry.occurrence or entry.seat in self.viewers.players):
                self._apply_input(entry)

    def _fail(self, code: Code, detail: str) -> Denied:
        self._registry.count("run_failures")
        self.close(why := Denied(code, detail), save=False)
        return why


class _Standing(NamedTuple):
    floor: int
    turn: int
    rescued: int
    has_room: bool


def _standing(match: Match, record: RunRecord) -> _Standing:
    run = match.run
    seat, rescued = run.seats[record.leader], sum(one.deeds.rescued for one in run.seats)
    return _Standing(seat.floor, seat.turn, rescued, has_room(run))
