"""Who may watch a run, live or recorded."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from walkup_server.store.accounts import Account
from walkup_server.store.runs import PRIVATE, RunRecord
from walkup_server.store.store import Store


class WatchPolicy(NamedTuple):
    """What a run's leader, its `owner`, has decided about watchers."""

    owner: Account
    admit: str
    stances: Mapping[Account, str]
    insiders: frozenset[Account]
    """Those who can always watch: its players, and in a rescue the captive."""

    @classmethod
    def read(cls, store: Store, record: RunRecord) -> Self:
        insiders, answers = set(record.players.values()), record.setup.answers
        if answers and (captive := store.runs.get(answers)):
            insiders.add(captive.owner)
        stances = store.accounts.stances(record.owner)
        return cls(record.owner, record.setup.admit, stances, frozenset(insiders))

    def welcomes(self, account: Account | None) -> bool:
        if account is None:
            return self.admit == "anyone"
        stance = self.stances.get(account)
        if account in self.insiders or stance == "invite":
            return True
        return stance != "block" and self.admit != PRIVATE
