"""What a run's leader decides about its watchers."""

from walkup_protocol.codes import Code, Denied
from walkup_protocol.messages import Admission
from walkup_server.host.runs.live_run import LiveRun
from walkup_server.host.runs.registry import RunKeeper
from walkup_server.store.accounts import Account, Accounts
from walkup_server.store.runs import Runs


class Usher:
    def __init__(self, keeper: RunKeeper) -> None:
        self._keeper, self._runs, self._accounts = keeper, Runs(keeper.db), Accounts(keeper.db)

    def admit(self, run: LiveRun, by: Account, who: Admission) -> None:
        _require_leader(run, by)
        self._runs.set_admission(run.record, who)
        run.gallery.admit = who
        run.gallery.enforce()
        self._keeper.changed(run)

    def moderate(self, within: LiveRun, account: Account, name: str, stance: str) -> None:
        _require_leader(within, account)
        other = self._accounts.find(name)
        if other is None or other == account:
            raise Denied(Code.UNKNOWN_NAME, "Nobody else has that name on this tower.")
        self._accounts.set_stance(account, other, stance)
        for run in self._keeper.owned_by(account):
            run.gallery.stances = self._accounts.stances(account)
            run.gallery.enforce()


def _require_leader(run: LiveRun, account: Account) -> None:
    if account != run.record.owner:
        raise Denied(Code.NOT_LEADER, "Only the party's leader decides about watchers.")
