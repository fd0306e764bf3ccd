"""One tower: starts runs, brings saved ones back into memory, and lists them."""

import secrets
import sqlite3

from walkup_protocol.codes import Code, Denied
from walkup_protocol.messages import Lobby, Start
from walkup_server.content.schema import Pack
from walkup_server.host.live import LiveRun
from walkup_server.host.recovery import Recovered, opening, recover
from walkup_server.store.accounts import Account, Accounts
from walkup_server.store.database import transaction
from walkup_server.store.journal import DamagedError, Journal
from walkup_server.store.packs import Packs
from walkup_server.store.runs import RunRecord, Runs, Setting
from walkup_server.view.match import Match
from walkup_server.view.picture import summary
from walkup_shared.errors import UsageError, one_of
from walkup_shared.text import folded

ORDER_PACE = 0.02
ABANDONED = "abandoned"


class Tower:
    """A `private` tower has one user, who may play under any name without a token."""

    def __init__(
        self, db: sqlite3.Connection, pack: Pack, *, private: bool = False, pace: float = ORDER_PACE
    ) -> None:
        self.pack, self.private = pack, private
        self.accounts = Accounts(db)
        self._db, self._runs, self._packs = db, Runs(db), Packs(db)
        self._pace = pace
        self._live: dict[str, LiveRun] = {}

    def lobby(self, account: Account | None) -> Lobby:
        live = tuple(run.info(seat) for run in self._live.values() for seat in run.players)
        if account is None:
            return Lobby(live)
        return Lobby(live, self._runs.saved(account), self._runs.profile(account))

    def start(self, account: Account, request: Start) -> LiveRun:
        pack = self.pack
        try:
            one_of([pack.id], request.pack or pack.id, "pack")
            mode, level = pack.mode_named(request.mode), pack.difficulty_named(request.difficulty)
        except UsageError as error:
            raise Denied(Code.BAD_SETTING, str(error)) from error
        setting = Setting(
            pack=self._packs.offer(pack),
            seed=secrets.token_hex(16) if request.seed is None else request.seed,
            chosen=request.seed is not None,
            mode=mode,
            difficulty=level,
        )
        given_up = self._own(account, request.abandon) if request.abandon else None
        with transaction(self._db):
            if given_up:
                self._abandon(given_up)
            record = self._runs.create(setting, [account])
            match = opening(pack, record)
            Journal(self._db, record.id).save_checkpoint(match.save())
        return self._go_live(record, match)

    def resume(self, account: Account, key: str) -> tuple[LiveRun, int]:
        """The run, and how many of its inputs were lost to a change in the rules."""
        record = self._own(account, key)
        if key in self._live:
            return self._live[key], 0
        try:
            match, lost = self._recover(record)
        except DamagedError as error:
            raise Denied(Code.DAMAGED, f"The saved run is damaged: {error}.") from error
        Journal(self._db, record.id).save_checkpoint(match.save())
        return self._go_live(record, match), lost

    def find_live(self, player: str) -> tuple[LiveRun, int]:
        for run in self._live.values():
            for seat in run.players:
                if folded(run.record.players[seat].name) == folded(player):
                    return run, seat
        raise Denied(Code.NOT_LIVE, "Nobody of that name is playing.")

    def close(self) -> None:
        for run in list(self._live.values()):
            run.close(Denied(Code.SHUTDOWN, "The tower is closing.", fatal=True))

    def _own(self, account: Account, key: str) -> RunRecord:
        if record := self._runs.find_open(key, account):
            return record
        raise Denied(Code.UNKNOWN_RUN, "You have no open run with that id.")

    def _recover(self, record: RunRecord) -> Recovered:
        self._packs.offer(self.pack)
        return recover(self._packs.get(record.setting.pack), record, Journal(self._db, record.id))

    def _abandon(self, record: RunRecord) -> None:
        """Even a damaged run can be given up. Its records stay."""
        if live := self._live.get(record.key):
            live.close(Denied(Code.REPLACED, "This run was abandoned from somewhere else."))
        try:
            run = self._recover(record).match.run
        except DamagedError:
            self._runs.end(record, ABANDONED, "", [])
        else:
            self._runs.end(record, ABANDONED, run.digest(), [summary(run, s) for s in run.seats])

    def _go_live(self, record: RunRecord, match: Match) -> LiveRun:
        run = LiveRun(self._db, record, match, pace=self._pace, on_close=self._forget)
        self._live[record.key] = run
        return run

    def _forget(self, run: LiveRun) -> None:
        del self._live[run.record.key]
