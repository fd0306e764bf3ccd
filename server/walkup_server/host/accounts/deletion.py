"""Deletes an account, and the runs that are its alone."""

from contextlib import suppress

from walkup_protocol.codes import Code, Denied
from walkup_server.host.runs.registry import RunRegistry
from walkup_server.host.runs.reports import Reports
from walkup_server.store.accounts import Account, Accounts
from walkup_server.store.journal import Journal
from walkup_server.store.listings import Listings
from walkup_server.store.runs import Runs
from walkup_shared.steps import Work


def delete_runs_in_steps(registry: RunRegistry, reports: Reports, account: Account) -> Work[None]:
    """The bulk, ahead of `erase`. At each pause, every open run can still be resumed."""
    runs = Runs(registry.db)
    for number in Accounts(registry.db).sole_runs(account):
        yield
        if not (record := runs.get(number)) or list(record.players.values()) != [account]:
            continue
        journal = Journal(registry.db, number)
        if record.outcome:
            yield from journal.clear_in_steps(journal.steps + 1)
            runs.delete(record)
            reports.remove(record.key)
        elif checkpoint := journal.checkpoint():
            yield from journal.clear_in_steps(checkpoint.step)


def erase(registry: RunRegistry, reports: Reports, account: Account) -> None:
    """A party's run is left to the others."""
    for saved in Listings(registry.db).saved(account):
        if saved.party:
            with suppress(Denied):
                run, _ = registry.resume(registry.own(account, saved.id), bot=False)
                registry.unseat(run, run.record.seat_of(account) or 0)
    for run in registry.owned_by(account):
        run.close(Denied(Code.PLAYER_LEFT, "The player has left."), save=False)
    for key in Accounts(registry.db).delete(account):
        reports.remove(key)
