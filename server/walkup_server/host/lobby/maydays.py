"""Mayday: answering a call, and carrying its result to the captive's run and the rescuers'.

A call's row is the truth, and closes in the same commit as whatever closed it. Each run catches up
with that row when it is next in memory, so a crash in between loses nothing.
"""

import time
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from walkup_protocol.codes import Code, Denied
from walkup_protocol.messages import Answer
from walkup_server.game.model.run import Mayday
from walkup_server.game.players.seating import SeatEvent
from walkup_server.game.progress.stairs import detours
from walkup_server.host.runs.live_run import LiveRun
from walkup_server.host.runs.registry import RunRegistry
from walkup_server.host.support.watch_policy import WatchPolicy
from walkup_server.store.accounts import Account
from walkup_server.store.mayday_calls import CallState
from walkup_server.store.runs import RunSetup, ScoreBoard
from walkup_server.store.stances import BLOCK
from walkup_server.store.store import Store
from walkup_shared.language.phrases import Phrase


class Maydays:
    def __init__(self, store: Store, registry: RunRegistry) -> None:
        self._registry, self._store = registry, store
        self._runs, self._calls = store.runs, store.calls

    async def answer(self, account: Account, request: Answer) -> LiveRun:
        """A new run in the captive's own tower."""
        return await self._registry.start_from(account, lambda: self._setup(account, request))

    def _setup(self, account: Account, request: Answer) -> RunSetup:
        call = (
            self._calls.by_code(request.code)
            if request.code
            else self._calls.on_the_board(request.run)
        )
        captive = self._runs.get(call.run) if call else None
        if not call or not captive:
            raise Denied(Code.WRONG_CODE, Phrase("denied.no_mayday"))
        if WatchPolicy.read(self._store, captive).holds(BLOCK, account):
            raise Denied(Code.WRONG_CODE, Phrase("closed.blocked"))
        if call.state == CallState.ANSWERED:
            raise Denied(Code.USED_CODE, Phrase("denied.answered"))
        if call.state != CallState.OPEN or call.expires <= time.time():
            is_given_up = call.state == CallState.GIVEN_UP
            why = Phrase("denied.given_up") if is_given_up else Phrase("denied.call_expired")
            raise Denied(Code.EXPIRED_CODE, why)
        if captive.owner == account:
            raise Denied(Code.WRONG_CODE, Phrase("denied.own_mayday"))
        if account in self._calls.who_set_out(captive.id):
            raise Denied(Code.USED_CODE, Phrase("denied.set_out"))
        self._registry.require_room_for(account)
        match = self._registry.state_of(captive)
        carry_over = replace(match.run.heritage, detours=detours(match.pack, match.run))
        return captive.setup._replace(
            board=ScoreBoard.UNRANKED,
            mayday=False,
            goal=call.floor,
            answers=captive.id,
            heritage=msgspec.json.encode(carry_over).decode(),
        )

    def reconcile(self, run: LiveRun) -> None:
        """Play the result of a closed call into the captive's run, or a rescuer's."""
        record, setup = run.record, run.record.setup
        if setup.goal:
            call = self._calls.of(setup.answers)
            if call is None or call.state != CallState.OPEN:
                run.enter_seat_event(0, SeatEvent.RECALLED)
        elif setup.mayday and run.state.mayday is Mayday.CALLED:
            call = self._calls.of(record.id)
            if call and call.state != CallState.OPEN:
                run.enter_seat_event(
                    0,
                    SeatEvent.RESCUED if call.state == CallState.ANSWERED else SeatEvent.FORSAKEN,
                )

    def reconcile_all(self, captive: int | None) -> None:
        """Bring every live run that has to do with this call up to date."""
        for run in list(self._registry.live.values()):
            if captive in (run.record.id, run.record.setup.answers) and not run.closed:
                with suppress(Denied):
                    self.reconcile(run)
                    run.refresh()

    def expire(self) -> None:
        for number in self._calls.overdue():
            self._calls.close(number, CallState.EXPIRED)
            if (record := self._runs.get(number)) and not record.outcome:
                with suppress(Denied):
                    self._registry.resume(record, bot=False)
            self.reconcile_all(number)
