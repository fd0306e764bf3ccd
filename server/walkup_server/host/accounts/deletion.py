"""Deletes an account, and the runs that are its alone."""

from contextlib import suppress

from walkup_protocol.codes import Code, Denied
from walkup_server.host.runs.registry import RunKeeper
from walkup_server.host.runs.reports import Reports
from walkup_server.store.accounts import Account, Accounts
from walkup_server.store.journal import Journal
from walkup_server.store.listings import Listings
from walkup_server.store.runs import Runs
from walkup_shared.steps import Work


def thinning(keeper: RunKeeper, reports: Reports, account: Account) -> Work[None]:
    """The bulk, ahead of `erase`. At each pause, every open run can still be resumed."""
    runs = Runs(keeper.db)
    for number in Accounts(keeper.db).sole_runs(account):
        yield
        if not (record := runs.get(number)) or list(record.players.values()) != [account]:
            continue
        journal = Journal(keeper.db, number)
        if record.outcome:
            yield from journal.clearing(journal.steps + 1)
            runs.delete(record)
            reports.remove(record.key)
        elif checkpoint := journal.checkpoint():
            yield from journal.clearing(checkpoint.step)


def erase(keeper: RunKeeper, reports: Reports, account: Account) -> None:
    """A party's run is left to the others."""
    for saved in Listings(keeper.db).saved(account):
        if saved.party:
            with suppress(Denied):
                run, _ = keeper.resume(keeper.own(account, saved.id), bot=False)
                keeper.unseat(run, run.record.seat_of(account) or 0)
    for run in keeper.owned_by(account):
        run.close(Denied(Code.PLAYER_LEFT, "The player has left."), save=False)
    for key in Accounts(keeper.db).delete(account):
        reports.remove(key)
