"""Which new names are refused: those that could pass for the host's, or for another player's."""

from collections import defaultdict
from functools import cache

from walkup_protocol.codes import Code, Denied
from walkup_server.store.accounts import Account, Accounts
from walkup_shared.language.phrases import Phrase
from walkup_shared.safe_text import folded

_RESERVED = (
    *("admin", "administrator", "moderator", "operator", "sysadmin", "sysop", "staff"),
    *("host", "the host", "from the host", "server", "system", "walkup", "(no name)"),
    *("administrador", "moderador", "anfitrión", "del anfitrión", "servidor", "sistema"),
)


class NewNames:
    """Judges names that nobody has yet. An account that exists is never judged again."""

    def __init__(self, accounts: Accounts) -> None:
        self._accounts, self._last = accounts, 0
        self._by_look: defaultdict[str, list[str]] = defaultdict(list)

    def catch_up(self) -> None:
        """Load Unicode's tables, and take in the accounts that are new since the last call."""
        _reserved_looks()
        for number, name in self._accounts.names_after(self._last):
            self._last = number
            self.add(name)

    def add(self, name: str) -> None:
        for look in _looks(name):
            self._by_look[look].append(name)

    def check(self, name: str, *, by_host: bool, owner: Account | None = None) -> None:
        self.catch_up()
        looks = _looks(name)
        if folded(name) in (".", ".."):
            raise Denied(Code.BAD_NAME, Phrase("denied.name_in_link"))
        if not by_host and looks & _reserved_looks():
            raise Denied(Code.BAD_NAME, Phrase("denied.name_reserved"))
        twins = (twin for look in looks for twin in self._by_look.get(look, ()))
        # An account that has been deleted is still listed.
        if any(one not in (None, owner) for one in map(self._accounts.holder, twins)):
            raise Denied(Code.NAME_TAKEN, Phrase("denied.name_alike"))


def _looks(name: str) -> set[str]:
    """Imported late, since a local game has no use for Unicode's tables."""
    from walkup_server.host.accounts.lookalikes import looks

    return looks(name)


@cache
def _reserved_looks() -> frozenset[str]:
    return frozenset().union(*(_looks(name) | _looks(name.upper()) for name in _RESERVED))
