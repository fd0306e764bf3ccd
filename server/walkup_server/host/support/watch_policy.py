"""Who may watch a run, live or recorded, and who may join a daily one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Self

from walkup_server.store.accounts import Account
from walkup_server.store.daily import today
from walkup_server.store.runs import PRIVATE, RunRecord
from walkup_server.store.stances import BLOCK, INVITE, Held
from walkup_server.store.store import Store

NAMED, BLOCKED, DAILY = "named", "blocked", "daily"
"""With `PRIVATE`, the reasons why somebody may not watch."""
SECOND_TRY, PROGRAM = "second_try", "program"
"""The reasons why somebody may not join a daily run."""


class WatchPolicy(NamedTuple):
    """What a run's leader, its `owner`, has decided about watchers, and what a daily demands."""

    owner: Account
    admit: str
    stances: Held
    insiders: frozenset[Account]
    """Those who can always watch: its players, and in a rescue the captive."""
    day: str
    """The day on which the run would give the daily tower away."""
    has_had_try: Callable[[Account], bool]
    has_begun_try: Callable[[Account], bool]
    is_ranked_daily: Callable[[], bool]

    @classmethod
    def read(cls, store: Store, record: RunRecord) -> Self:
        insiders, setup = set(record.players.values()), record.setup
        if setup.answers and (captive := store.runs.get(setup.answers)):
            insiders.add(captive.owner)
        return cls(
            record.owner,
            setup.admit,
            store.stances.in_run(record.id, record.owner),
            frozenset(insiders),
            setup.day if setup.day and setup.seed == store.dailies.seed(setup.day) else "",
            partial(store.dailies.has_finished, day=setup.day, game=setup.game),
            partial(store.dailies.has_tried, day=setup.day, game=setup.game),
            lambda: bool(setup.day) and store.dailies.is_ranked(record.id),
        )

    def holds(self, stance: str, account: Account | None) -> bool:
        """Whether a stance is in force. Of a block and an invite, only the later is."""
        held = self.stances.get(account, ()) if account else ()
        if stance in (BLOCK, INVITE):
            held = tuple(one for one in held if one in (BLOCK, INVITE))[-1:]
        return stance in held

    def leaders_objection(self, account: Account | None) -> str:
        """Why the leader does not want somebody there, if so."""
        if account in self.insiders:
            return ""
        if self.holds(INVITE, account):
            return ""
        if self.admit == PRIVATE:
            return PRIVATE
        if self.holds(BLOCK, account):
            return BLOCKED
        return NAMED if account is None and self.admit != "anyone" else ""

    def objection(self, account: Account | None) -> str:
        """Why somebody may not watch, if so."""
        reason = self.leaders_objection(account)
        if reason or not self.day or account in self.insiders or self.day != today():
            return reason
        is_person = account is not None and not (account.bot or account.throwaway)
        return "" if account and is_person and self.has_had_try(account) else DAILY

    def objection_to_joining(self, account: Account, *, bot: bool) -> str:
        """Why a seat for somebody would cost a daily run its rank or give its tower away, if so."""
        is_ranked, is_program = self.is_ranked_daily(), bot or account.bot or account.throwaway
        if is_program and self.day and (is_ranked or self.day == today()):
            return PROGRAM
        if is_ranked and account.throwaway:
            return PROGRAM
        return SECOND_TRY if is_ranked and self.has_begun_try(account) else ""

    def welcomes(self, account: Account | None) -> bool:
        return not self.objection(account)
