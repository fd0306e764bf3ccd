"""Every table of one save file, behind one object."""

import sqlite3
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path

from walkup_server.store.abuse_reports import StoredAbuseReports
from walkup_server.store.access import AccessRules
from walkup_server.store.accounts import Accounts
from walkup_server.store.daily import Dailies
from walkup_server.store.database import FILE_NAME, transaction
from walkup_server.store.health import SaveHealth
from walkup_server.store.invites import Invites
from walkup_server.store.journal import Journal
from walkup_server.store.listings import Listings
from walkup_server.store.mayday_calls import Calls
from walkup_server.store.packs import Packs
from walkup_server.store.recordings import Recordings
from walkup_server.store.runs import Runs
from walkup_server.store.ssh_keys import SshKeys
from walkup_server.store.stances import Stances
from walkup_server.store.wal_checkpoints import WalCheckpointer


class Store:
    """What the rest of the program reads and writes the saves through.

    Make one for a connection, since `packs`, `dailies` and `access` keep copies in memory.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.abuse_reports = StoredAbuseReports(db)
        self.accounts = Accounts(db)
        self.calls = Calls(db)
        self.dailies = Dailies(db)
        self.invites = Invites(db)
        self.listings = Listings(db)
        self.packs = Packs(db)
        self.recordings = Recordings(db)
        self.runs = Runs(db, self.dailies)
        self.ssh_keys = SshKeys(db)
        self.stances = Stances(db)

    @cached_property
    def access(self) -> AccessRules:
        return AccessRules(self._db)

    def journal(self, run: int) -> Journal:
        return Journal(self._db, run)

    def transaction(self) -> AbstractContextManager[None]:
        return transaction(self._db)

    def watch_health(self, folder: Path | None) -> SaveHealth:
        return SaveHealth(self._db, folder / FILE_NAME if folder else None)

    def open_wal_checkpointer(self, folder: Path) -> WalCheckpointer:
        return WalCheckpointer(self._db, folder / FILE_NAME)
