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
from walkup_protocol.codes import Code, Denied
from walkup_protocol.listings import RunInfo
from walkup_protocol.messages import Audience, Command, Party, Refused, Snapshot
from walkup_server.content.schema.pack import Pack
from walkup_server.game.model.outcomes import Refusal
from walkup_server.game.model.run import Mayday, Run
from walkup_server.game.players.seating import SeatEvent, has_room
from walkup_server.game.progress.next_floor import approaching, prepare_in_steps
from walkup_server.game.turns import Input
from walkup_server.host.config.schema import Timing
from walkup_server.host.runs.chat_log import ChatLog
from walkup_server.host.runs.party_message import describe_party
from walkup_server.host.runs.timers import RunTimers
from walkup_server.host.runs.viewers import RunViewers, Viewer, broadcast
from walkup_server.host.saving.batches import play_batch
from walkup_server.host.saving.recorder import RunRecorder
from walkup_server.host.support.load import Load
from walkup_server.host.support.slices import SliceRunner
from walkup_server.host.support.watch_policy import WatchPolicy
from walkup_server.store.accounts import Account
from walkup_server.store.runs import JoinPolicy, RunRecord, ScoreBoard
from walkup_server.store.store import Store
from walkup_server.view.match import Match
from walkup_shared.language.phrases import Phrase

log = logging.getLogger(__name__)

_LOCK_POLL_SECONDS = 0.05


class RunOwner(Protocol):
    """What a live run needs of whoever keeps it in memory."""

    def load(self, record: RunRecord) -> Match: ...

    def rescues_of(self, record: RunRecord) -> Iterable[RunInfo]: ...

    def count(self, what: str, times: int = 1) -> None: ...

    def saves_are_locked(self) -> bool: ...

    def changed(self, run: "LiveRun") -> None: ...

    def forget(self, run: "LiveRun", *, ended: bool) -> None: ...


class LiveRun:
    def __init__(
        self,
        record: RunRecord,
        match: Match,
        *,
        owner: RunOwner,
        store: Store,
        slices: SliceRunner,
        timing: Timing,
        load: Load,
    ) -> None:
        self.record, self._load = record, load
        self.active_at = time.monotonic()
        self.invite = ""
        self.closed = False
        self._owner, self._store, self._slices, self._timing = owner, store, slices, timing
        self._viewers = RunViewers(WatchPolicy.read(store, record))
        self._rescuer = self._read_rescuer()
        self._timers = RunTimers(
            asyncio.get_running_loop(),
            timing.order_step_seconds,
            self._enter_unasked,
            self._in_turn,
            timing.order_batch_seconds,
        )
        self._recorder = RunRecorder(store, record.id, timing.mayday_seconds)
        self._match: Match | None = match
        self._overtime = match.run.heritage.overtime
        self._progress_when_unloaded = _progress(match, record)
        self._lingering: asyncio.TimerHandle | None = None
        self._floors_requested: dict[Hashable, asyncio.Task[None]] = {}

    @property
    def match(self) -> Match:
        if self._match is None:
            try:
                self._match = self._owner.load(self.record)
            except Denied as why:
                self.close(why, save=False)
                raise
        return self._match

    @property
    def state(self) -> Run:
        return self.match.run

    @property
    def pack(self) -> Pack:
        return self.match.pack

    @property
    def in_memory(self) -> bool:
        return self._match is not None

    @property
    def has_room(self) -> bool:
        return self._progress.has_room

    @property
    def has_players(self) -> bool:
        return bool(self._viewers.connected_seats)

    @property
    def watcher_count(self) -> int:
        return self._viewers.watcher_count

    @property
    def watch_policy(self) -> WatchPolicy:
        return self._viewers.policy

    @property
    def chat_log(self) -> ChatLog:
        return self._viewers.chat_log

    def knows(self, account: Account) -> bool:
        """Whether it holds a copy of their name."""
        seated = (self.record.former | self.record.players).values()
        return account in (*seated, *self.watch_policy.stances, self._rescuer)

    @property
    def leaders_language(self) -> str:
        leader = self._viewers.player_in(self.record.leader)
        return leader.language if leader else ""

    @property
    def _progress(self) -> "_Progress":
        return _progress(self._match, self.record) if self._match else self._progress_when_unloaded

    def info(self) -> RunInfo:
        setup = self.record.setup
        return RunInfo(
            self.record.key,
            self.record.owner.name,
            setup.mode,
            setup.difficulty,
            *self._progress[:3],
            board=str(setup.board),
            pack=setup.game,
            party=tuple(
                one.name for one in self.record.players.values() if len(self.record.players) > 1
            ),
            watchers=self.watcher_count,
            idle=int(time.monotonic() - self.active_at),
            kind="rescue" if setup.goal else "daily" if setup.day else "",
            overtime=self._overtime,
            old_rules=self.record.has_old_rules,
        )

    def welcomes(self, account: Account | None) -> bool:
        """Whether they may watch."""
        return self._viewers.welcomes(account)

    def is_open_to(self, account: Account | None) -> bool:
        """Whether the leader lets them join without an invite. A daily may still refuse them."""
        record = self.record
        if not (account and self.has_room) or account in [
            *record.players.values(),
            *record.former.values(),
        ]:
            return False
        if record.door == JoinPolicy.RESCUER:
            return account == self._rescuer
        return record.door == JoinPolicy.OPEN and not self.watch_policy.leaders_objection(account)

    def snapshot(self, seat: int, viewer: Viewer) -> Snapshot:
        self._viewers.send_held_frames()
        record, account = self.record, self.record.players.get(seat)
        snapshot = self.match.snapshot(
            seat,
            record.key,
            account.name if account else "",
            watching=not self.is_played_by(viewer),
        )
        ranking = "unranked" if record.setup.board == ScoreBoard.UNRANKED else "ranked"
        daily = ranking if record.setup.day else ""
        return replace(snapshot, chat=self._viewers.heard_by(viewer), daily=daily)

    def audience(self, viewer: Viewer) -> Audience:
        return self._viewers.audience(viewer)

    def chat(self, speaker: Account, line: str) -> None:
        self._viewers.chat(speaker, line)

    def is_played_by(self, viewer: Viewer) -> bool:
        return self._viewers.seat_played_by(viewer) is not None

    def seat(self, number: int, player: Viewer) -> None:
        """Connect a player, who finds their character standing still."""
        for seat in self.state.members:
            connected = seat.number in self._viewers.connected_seats
            if seat.number == number and seat.order:
                self._apply_input(Input(number, Stop()))
            elif seat.number != number and seat.attended and not connected:
                self.enter_seat_event(seat.number, SeatEvent.DROPPED)
        self._viewers.add_player(number, player)
        if self._lingering:
            self._lingering.cancel()
        self._review_timers()

    def take_rollback(self, seat: int) -> int | None:
        """The turn that the run went back to while this seat's player was away. Given once."""
        return self._store.runs.take_rollback(self.record, seat)

    def watch(self, seat: int, watcher: Viewer) -> None:
        self._viewers.add_watcher(seat, watcher)
        self.tell_party([watcher])

    def leave(self, viewer: Viewer, *, dropped: bool) -> None:
        """Let a viewer go. After a dropped link the run stays a while, and so do its watchers."""
        seat = self._viewers.seat_played_by(viewer)
        self.detach(viewer)
        if seat is None:
            return
        if self.has_players:
            self._enter_unasked(Input(seat, occurrence=SeatEvent.DROPPED))
            self.tell_party()
        elif dropped and (wait := self._timing.linger_seconds):
            self._timers.stop()
            self._lingering = asyncio.get_running_loop().call_later(wait, self.close_if_empty)
        else:
            self.close_if_empty()

    def detach(self, viewer: Viewer) -> None:
        """Stop sending to a viewer, and leave their seat as it is."""
        self._viewers.remove(viewer)

    def vacate(self, seat: int) -> bool:
        """Empty a seat for good, and let its viewers go. False if the rules refuse."""
        record = self.record

        def store_it() -> None:
            if seat == record.leader:
                self._store.stances.leave_to_run(record.id, record.owner)
            self._store.runs.vacate(record, seat)

        if self.enter_seat_event(seat, SeatEvent.REMOVED, store_it):
            return False
        self._viewers.vacate(seat)
        self._viewers.enforce()
        return True

    def close_if_empty(self) -> None:
        if not self.has_players:
            self.close(Denied(Code.PLAYER_LEFT, Phrase("denied.player_left")))

    def enter_seat_event(
        self, seat: int, what: SeatEvent, also: Callable[[], None] | None = None
    ) -> Refusal | None:
        """Play what befalls a seat. `also` changes the run's record, in the same commit."""
        return self._apply_input(Input(seat, occurrence=what), also)

    def refresh(self, *, restart_timers: bool = False) -> None:
        """Take in a change to the run's stored record, and tell the party."""
        if not self.closed:
            self._reread()
            if restart_timers:
                self._timers.stop()
                self._review_timers()
            self.tell_party()

    def refresh_watch_policy(self) -> None:
        """Take in a stored change to who may watch, and put out whoever no longer may."""
        self._reread()
        self._viewers.enforce()

    def _reread(self) -> None:
        self.record = self._store.runs.get(self.record.id) or self.record
        self._viewers.policy = WatchPolicy.read(self._store, self.record)
        self._rescuer = self._read_rescuer()

    def _read_rescuer(self) -> Account | None:
        return self._store.calls.rescuer(self.record.id) if self.record.setup.mayday else None

    def _review_timers(self, steps_taken: int = 1) -> bool:
        seats = self._viewers.connected_seats
        pauses = steps_taken * self._load.slowdown
        return self._timers.review(self.match, seats, self.record.countdown, pauses)

    def tell_party(self, viewers: Iterable[Viewer] | None = None) -> None:
        """Send the `Party` message. Only the leader is told the codes."""
        if self.closed or not (party := self._describe_party()):
            return
        viewers = self._viewers.everyone if viewers is None else list(viewers)
        leader = self._viewers.player_in(self.record.leader)
        public = replace(party, invite="", call=party.call and replace(party.call, code=""))
        broadcast(party, [one for one in viewers if one is leader])
        broadcast(public, [one for one in viewers if one is not leader])

    def _describe_party(self) -> Party | None:
        record, state = self.record, self.state
        return describe_party(
            record,
            state,
            game=self.pack.id,
            connected=self._viewers.connected_seats,
            seconds_left=self._timers.seconds_left,
            invite=self.invite,
            rescuer=self._rescuer.name if self._rescuer else "",
            call=self._store.calls.of(record.id) if state.mayday is Mayday.CALLED else None,
            rescuers=self._owner.rescues_of(record),
        )

    def command(self, seat: int, command: Command) -> Refused | None:
        """Play a command. Unless it is refused, it is answered by the frame that it causes."""
        entry = self.match.admit(seat, command)
        code = entry if isinstance(entry, str) else self._apply_input(entry)
        return Refused(command.id, str(code)) if code else None

    def unload(self) -> None:
        """Free the run's memory. Nobody notices: the next thing that needs it loads it again."""
        if not self._owner.saves_are_locked() and self._recorder.save(self.match):
            self._progress_when_unloaded = _progress(self.match, self.record)
            self._match, self._floors_requested = None, {}

    def close(self, why: Denied | None, *, save: bool = True) -> None:
        """Take a snapshot, and let every viewer go. Without a reason, the run has ended."""
        if self.closed:
            return
        self.closed = True
        self._timers.stop()
        if self._lingering:
            self._lingering.cancel()
        if save and self._match and not self._owner.saves_are_locked():
            self._recorder.save(self._match)
        self._owner.forget(self, ended=why is None)
        self._viewers.clear(why)

    def _apply_input(self, entry: Input, also: Callable[[], None] | None = None) -> Refusal | None:
        """Play, store and send an input, with the next few steps if it leaves an order standing.

        On a failure the state in memory is thrown away.
        """
        match, key = self.match, self.record.key
        try:
            played = play_batch(match, entry, self._timers.batch_steps(match.run))
            if isinstance(played, Refusal):
                return played
            self._recorder.record(self.record, match, played, also)
        except sqlite3.Error as error:
            log.error("run %s cannot be saved: %s", key, error)
            raise self._fail(Code.STORAGE, Phrase("denied.unsaved", error=error)) from error
        except Exception as error:
            log.exception("run %s failed after step %d, on %r", key, self._recorder.steps, entry)
            raise self._fail(Code.RUN_FAILED, Phrase("denied.run_failed")) from error
        self._owner.count("actions", len(played))
        if entry.occurrence or match.run.halted:
            # Names come before the frames that need them.
            self.refresh()
        self._viewers.send_frames(played, self._load.watcher_delay)
        self.active_at = time.monotonic()
        if match.run.outcome:
            self.close(None, save=False)
        elif self._review_timers(len(played)):
            self.tell_party()
        elif match.run.halted:
            self._owner.changed(self)
        if not self.closed:
            self.prepare_next_floor(entry.seat)
        return None

    def prepare_next_floor(self, seat: int) -> asyncio.Task[None] | None:
        """The work of making the floor that a player is about to need, if there is one."""
        pack, run = self.pack, self.state
        if not (wanted := approaching(pack, run, run.seats[seat])):
            return None
        if wanted not in self._floors_requested:
            work = prepare_in_steps(pack, run, *wanted)
            self._floors_requested[wanted] = self._slices.run_in_background(work)
        return self._floors_requested[wanted]

    def _in_turn(self, seat: int, step: Callable[[], None]) -> None:
        """Take a step of a standing order at its player's expense, once it can be saved."""
        player = self._viewers.player_in(seat)
        if player is None or self.closed:
            step()
        elif self._owner.saves_are_locked():
            asyncio.get_running_loop().call_later(_LOCK_POLL_SECONDS, self._in_turn, seat, step)
        else:
            player.share.do(step)

    def _enter_unasked(self, entry: Input) -> None:
        # A failure has already reached every viewer, through `close`.
        with suppress(Denied, sqlite3.Error):
            if not self.closed and (
                entry.occurrence or entry.seat in self._viewers.connected_seats
            ):
                self._apply_input(entry)

    def _fail(self, code: Code, detail: str) -> Denied:
        self._owner.count("run_failures")
        self.close(why := Denied(code, detail), save=False)
        return why


class _Progress(NamedTuple):
    floor: int
    turn: int
    rescued: int
    has_room: bool


def _progress(match: Match, record: RunRecord) -> _Progress:
    run = match.run
    seat, rescued = run.seats[record.leader], sum(one.deeds.rescued for one in run.seats)
    return _Progress(seat.floor, seat.turn, rescued, has_room(run))
