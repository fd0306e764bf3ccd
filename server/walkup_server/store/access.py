"""What a host has decided while the tower was running: banned networks, and registration."""

import sqlite3
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network


class AccessRules:
    """Who may connect and register. Kept in memory, since every connection is checked."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.bans: dict[IPv4Network | IPv6Network, str] = {
            ip_network(network): reason
            for network, reason in db.execute("SELECT network, reason FROM banned_network")
        }
        closed = "SELECT 1 FROM setting WHERE (name, value) = ('registration', 'closed')"
        self.registration_open = not db.execute(closed).fetchone()

    def ban_on(self, address: str) -> str | None:
        with suppress(ValueError):
            ip = ip_address(address)
            return next((why for network, why in self.bans.items() if ip in network), None)
        return None

    def set_ban(self, network: IPv4Network | IPv6Network, reason: str | None) -> None:
        if reason is None:
            self._db.execute("DELETE FROM banned_network WHERE network = ?", [str(network)])
            self.bans.pop(network, None)
        else:
            self._db.execute("REPLACE INTO banned_network VALUES (?, ?)", [str(network), reason])
            self.bans[network] = reason

    def set_registration(self, *, is_open: bool) -> None:
        value = "open" if is_open else "closed"
        self._db.execute("REPLACE INTO setting VALUES ('registration', ?)", [value])
        self.registration_open = is_open
