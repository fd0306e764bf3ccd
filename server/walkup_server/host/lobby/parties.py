"""Getting into a party, and what its leader can do."""

import time
from typing import assert_never

from walkup_protocol.codes import Code, Denied
from walkup_protocol.messages import Join, Lead
from walkup_server.game.players.seating import SeatEvent, has_room
from walkup_server.host.runs.live_run import LiveRun
from walkup_server.host.runs.registry import RunRegistry
from walkup_server.host.support.watch_policy import WatchPolicy
from walkup_server.store.accounts import Account
from walkup_server.store.runs import JoinPolicy, RunRecord
from walkup_server.store.stances import BLOCK
from walkup_server.store.store import Store
from walkup_shared.language.phrases import Phrase

_MOST_SEATS = 12
"""Those who have left included. Each newcomer brings a kit, so there has to be an end."""


class Parties:
    def __init__(self, store: Store, registry: RunRegistry, invite_seconds: float) -> None:
        self._registry, self._invite_seconds = registry, invite_seconds
        self._store, self._runs, self._invites = store, store.runs, store.invites

    def join(self, account: Account, request: Join, *, bot: bool) -> RunRecord:
        """Gives the account a seat, unless it has one. The caller then resumes the run."""
        record = (
            self._invited_to(account, request.invite)
            if request.invite
            else self._open_to(account, request.run)
        )
        if record.seat_of(account) is not None:
            return record
        if reason := WatchPolicy.read(self._store, record).objection_to_joining(account, bot=bot):
            code = Code.WRONG_CODE if request.invite else Code.NOT_LIVE
            raise Denied(code, Phrase(f"closed.{reason}"))
        self._registry.require_room_for(account)
        run = self._registry.resume(record, bot=False)
        try:
            number = self._free_seat(run)

            def take_seat() -> None:
                self._runs.add_seat(record, number, account, bot=bot or account.bot)
                self._invites.use(request.invite, account)

            run.enter_seat_event(number, SeatEvent.JOINED, take_seat)
        except Denied:
            run.close_if_empty()
            raise
        if run.invite:
            self.invite(run)
        return run.record

    def leader_behind(self, account: Account, code: str) -> Account | None:
        """Whose party an invite is to. Only somebody whom the invite admits is told."""
        try:
            return self._invited_to(account, code).owner
        except Denied:
            return None

    def invite(self, run: LiveRun) -> None:
        """Give the leader an invite. It lets in one friend, so the next is made as each is used."""
        life = self._invite_seconds
        run.invite = self._invites.current(run.record.id, life) if has_room(run.state) else ""
        run.tell_party()

    def lead(self, run: LiveRun, seat: int, request: Lead) -> None:
        """Carry out a leader's order. Any member may take themselves out."""
        record, order = run.record, request.order
        if seat != record.leader and not (order == "remove" and request.seat == seat):
            raise Denied(Code.NOT_LEADER, Phrase("denied.not_leader"))
        match order:
            case "invite":
                self._free_seat(run)
                self.invite(run)
            case "open" | "close" | "let_rescuer_in":
                policies = {
                    "open": JoinPolicy.OPEN,
                    "close": JoinPolicy.INVITE,
                    "let_rescuer_in": JoinPolicy.RESCUER,
                }
                self._set_options(run, policies[order], record.countdown)
            case "countdown":
                self._set_options(run, record.door, request.seconds)
            case "bot":
                number = self._free_seat(run) if request.seat is None else request.seat
                exists = request.seat is None or number < len(run.state.seats)
                if not exists or run.enter_seat_event(
                    number, SeatEvent.DEPUTISED, lambda: self._runs.rank_with_bots(record)
                ):
                    raise Denied(Code.BAD_SEAT, Phrase("denied.bot_seat"))
            case "remove":
                if request.seat is None or not self._registry.unseat(run, request.seat):
                    raise Denied(
                        Code.BAD_SEAT,
                        Phrase("denied.last_seat"),
                    )
            case _:
                assert_never(order)

    def _set_options(self, run: LiveRun, door: str, countdown: int) -> None:
        self._runs.set_party_options(run.record, door, countdown)
        run.refresh(restart_timers=countdown != run.record.countdown)

    def _free_seat(self, run: LiveRun) -> int:
        state = run.state
        # A run keeps its pack, and one with no kind of hostage for a captive has no parties.
        if not (has_room(state) and run.pack.rules.captive) or len(state.seats) >= _MOST_SEATS:
            raise Denied(Code.PARTY_FULL, Phrase("denied.party_full"))
        return len(state.seats)

    def _invited_to(self, account: Account, code: str) -> RunRecord:
        invite = self._invites.find(code)
        record = self._runs.get(invite.run) if invite else None
        if not invite or not record:
            raise Denied(Code.WRONG_CODE, Phrase("denied.no_invite"))
        if record.outcome:
            raise Denied(Code.EXPIRED_CODE, Phrase("denied.invite_over"))
        if account in record.former.values():
            raise Denied(Code.USED_CODE, Phrase("denied.left_party"))
        if record.seat_of(account) is not None:
            return record
        if WatchPolicy.read(self._store, record).holds(BLOCK, account):
            raise Denied(Code.WRONG_CODE, Phrase("closed.blocked"))
        if invite.used_by is not None:
            raise Denied(Code.USED_CODE, Phrase("denied.used_invite"))
        if invite.expires <= time.time():
            raise Denied(Code.EXPIRED_CODE, Phrase("denied.invite_expired"))
        return record

    def _open_to(self, account: Account, key: str) -> RunRecord:
        run = self._registry.live.get(key)
        if run is None or not run.is_open_to(account):
            raise Denied(Code.NOT_LIVE, Phrase("denied.no_party"))
        return run.record
