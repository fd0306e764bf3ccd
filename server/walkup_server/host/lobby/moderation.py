"""What a run's leader decides about its watchers."""

from collections.abc import Callable

from walkup_protocol.codes import Code, Denied
from walkup_protocol.messages import Admission
from walkup_server.host.runs.live_run import LiveRun
from walkup_server.host.runs.registry import RunRegistry
from walkup_server.store.accounts import Account
from walkup_server.store.store import Store
from walkup_shared.language.phrases import Phrase


class Moderation:
    def __init__(self, store: Store, registry: RunRegistry, on_change: Callable[[], None]) -> None:
        self._registry, self._store, self._on_change = registry, store, on_change

    def admit(self, run: LiveRun, by: Account, who: Admission) -> None:
        _require_leader(run, by)
        self._store.runs.set_admission(run.record, who)
        run.refresh_watch_policy()
        self._registry.changed(run)
        self._on_change()

    def moderate(self, within: LiveRun, account: Account, name: str, stance: str) -> None:
        _require_leader(within, account)
        other = self._store.accounts.find(name)
        if other is None or other == account:
            raise Denied(Code.UNKNOWN_NAME, Phrase("denied.nobody_else"))
        self._store.stances.change(within.record.id, account, other, stance)
        for run in self._registry.owned_by(account):
            run.refresh_watch_policy()
        self._on_change()


def _require_leader(run: LiveRun, account: Account) -> None:
    if account != run.record.owner:
        raise Denied(Code.NOT_LEADER, Phrase("denied.leader_admits"))
