"""Deletes an account, and the runs that are its alone."""

from contextlib import suppress

from walkup_protocol.codes import Code, Denied
from walkup_server.host.runs.registry import RunRegistry
from walkup_server.host.runs.reports import Reports
from walkup_server.store.accounts import Account
from walkup_server.store.store import Store
from walkup_shared.language.phrases import Phrase
from walkup_shared.steps import Work


def delete_runs_in_steps(store: Store, reports: Reports, account: Account) -> Work[None]:
    """Delete the bulk, ahead of `delete_account`. At each pause, open runs can be resumed."""
    runs = store.runs
    for number in store.accounts.sole_runs(account):
        yield
        if not (record := runs.get(number)) or list(record.players.values()) != [account]:
            continue
        journal = store.journal(number)
        if record.outcome:
            yield from journal.clear_in_steps(journal.steps + 1)
            runs.delete(record)
            reports.remove(record.key)
        elif checkpoint := journal.checkpoint():
            yield from journal.clear_in_steps(checkpoint.step)


def delete_account(store: Store, registry: RunRegistry, reports: Reports, account: Account) -> None:
    """Delete an account at once. A party's run is left to the others."""
    for saved in store.listings.saved(account):
        if saved.party:
            with suppress(Denied):
                run = registry.resume(registry.own(account, saved.id), bot=False)
                registry.unseat(run, run.record.seat_of(account) or 0)
    for run in registry.owned_by(account):
        run.close(Denied(Code.PLAYER_LEFT, Phrase("denied.player_left")), save=False)
    for key in store.accounts.delete(account):
        reports.remove(key)
