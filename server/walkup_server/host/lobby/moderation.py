"""What a run's leader decides about its watchers."""

from walkup_protocol.codes import Code, Denied
from walkup_protocol.messages import Admission
from walkup_server.host.runs.live_run import LiveRun
from walkup_server.host.runs.registry import RunRegistry
from walkup_server.store.accounts import Account
from walkup_server.store.store import Store


class Moderation:
    def __init__(self, store: Store, registry: RunRegistry) -> None:
        self._registry, self._runs, self._accounts = registry, store.runs, store.accounts

    def admit(self, run: LiveRun, by: Account, who: Admission) -> None:
        _require_leader(run, by)
        self._runs.set_admission(run.record, who)
        run.refresh_watch_policy()
        self._registry.changed(run)

    def moderate(self, within: LiveRun, account: Account, name: str, stance: str) -> None:
        _require_leader(within, account)
        other = self._accounts.find(name)
        if other is None or other == account:
            raise Denied(Code.UNKNOWN_NAME, "Nobody else has that name on this tower.")
        self._accounts.set_stance(account, other, stance)
        for run in self._registry.owned_by(account):
            run.refresh_watch_policy()


def _require_leader(run: LiveRun, account: Account) -> None:
    if account != run.record.owner:
        raise Denied(Code.NOT_LEADER, "Only the party's leader decides about watchers.")
