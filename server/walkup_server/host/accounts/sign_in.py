"""Who a visitor is: a name is claimed on first use, and held by a token or a password."""

import logging
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from walkup_protocol.codes import Code, Denied
from walkup_protocol.messages import Hello, SetPassword
from walkup_server.host.accounts.names import NewNames
from walkup_server.host.config.schema import Config
from walkup_server.host.support.rate_limits import Quota
from walkup_server.host.support.request_origin import Origin
from walkup_server.store.accounts import Account, new_token
from walkup_server.store.store import Store
from walkup_shared.language.phrases import Phrase
from walkup_shared.safe_text import folded, one_line

if TYPE_CHECKING:
    from walkup_server.host.accounts.passwords import Passwords

log = logging.getLogger(__name__)

_SHORTEST_TOKEN = 20


class Identity(NamedTuple):
    account: Account
    token: str
    token_is_new: bool = False


class SignIn:
    """Identifies visitors. A `trusting` one has a single user, who needs no token for any name."""

    def __init__(self, store: Store, config: Config, *, trusting: bool) -> None:
        self._accounts, self._access, self._config = store.accounts, store.access, config
        self._trusting, self._new_names = trusting, NewNames(store.accounts)
        self._new_accounts = Quota(config.limits.accounts_per_hour, 3600)
        self._guesses = Quota(config.limits.wrong_passwords_per_minute, 60)
        # Right and new passwords cost as much to hash as wrong ones.
        self._hashes = Quota(3 * config.limits.wrong_passwords_per_minute, 60)

    @cached_property
    def _passwords(self) -> "Passwords":
        """The hasher, imported late since a local game never needs argon2."""
        from walkup_server.host.accounts.passwords import Passwords

        return Passwords()

    @property
    def registration_open(self) -> bool:
        return self._config.accounts.registration and self._access.registration_open

    async def warm_up(self) -> None:
        """Load now all that hashing and new names load on first use."""
        self._new_names.catch_up()
        await self._passwords.matches("", "")

    def prune(self) -> None:
        self._new_accounts.prune()
        self._guesses.prune()
        self._hashes.prune()

    def checked_name(self, typed: str) -> str:
        name, longest = one_line(typed), self._config.limits.name_length
        if not folded(name) or len(name) > longest:
            raise Denied(Code.BAD_NAME, Phrase("denied.name_length", most=longest))
        return name

    def check_new_name(
        self, name: str, *, by_host: bool = False, owner: Account | None = None
    ) -> None:
        """Refuse a name that could pass for somebody else's. A single user fools nobody."""
        if not self._trusting:
            self._new_names.check(name, by_host=by_host, owner=owner)

    def note_new_name(self, name: str) -> None:
        self._new_names.add(name)

    async def identify(self, hello: Hello, origin: Origin) -> Identity:
        name = self.checked_name(hello.name)
        account = self._accounts.holder(name)
        if account is None:
            return await self._register(name, hello, origin)
        identity = Identity(account, hello.token)
        if not (self._trusting or self._accounts.holds(account, hello.token)):
            identity = await self._sign_in(account, hello, origin)
        standing = self._accounts.standing(account)
        if standing.banned is not None:
            raise Denied(Code.BANNED, Phrase("denied.name_banned"), standing.banned)
        if self._config.accounts.require_passwords and not standing.password:
            self._accounts.set_password(
                account, await self._first_password(hello, origin), hello.token
            )
        if self._trusting:
            self._accounts.touch(account)
        return identity

    async def hashed(self, password: str) -> str:
        return await self._passwords.hash(password)

    async def replacement(self, account: Account, request: SetPassword, origin: Origin) -> str:
        """The hash of an account's new password. If the old one is given, it must be right."""
        if request.old is not None and self._accounts.standing(account).password:
            await self._check(account, request.old, origin, wait=request.wait)
        await _spend(self._hashes, origin, wait=request.wait)
        return await self.hashed(request.password)

    async def _register(self, name: str, hello: Hello, origin: Origin) -> Identity:
        signup = self._config.accounts
        if not hello.claim:
            raise Denied(Code.UNKNOWN_NAME, Phrase("denied.nobody"))
        if not self.registration_open:
            raise Denied(Code.REGISTRATION_CLOSED, Phrase("denied.no_new_names"))
        self.check_new_name(name)
        if origin.network and (wait := self._new_accounts.take(origin.network)):
            detail = Phrase("denied.new_names", count=ceil(wait / 60))
            raise Denied(Code.TOO_MANY_ACCOUNTS, detail)
        try:
            wanted = hello.password or signup.require_passwords
            password = await self._first_password(hello, origin) if wanted else ""
        except Denied:
            self._new_accounts.refund(origin.network)
            raise
        if self._accounts.holder(name):
            raise _taken()
        self.check_new_name(name)
        # A token of the client's own making survives an answer that is lost on the way.
        token = hello.token if len(hello.token) >= _SHORTEST_TOKEN else new_token()
        life = signup.throwaway_seconds if hello.throwaway else 0
        account = self._accounts.claim(name, token, bot=hello.bot, password=password, life=life)
        if self._trusting:
            self._accounts.touch(account)
        log.info("%r registered from %s", name, origin.address)
        return Identity(account, token, token_is_new=True)

    async def _first_password(self, hello: Hello, origin: Origin) -> str:
        if not hello.password:
            raise Denied(Code.BAD_PASSWORD, Phrase("denied.password_required"))
        await _spend(self._hashes, origin, wait=hello.wait)
        return await self.hashed(hello.password)

    async def _sign_in(self, account: Account, hello: Hello, origin: Origin) -> Identity:
        if not self._accounts.standing(account).password:
            raise _taken()
        if not hello.password:
            raise Denied(
                Code.PASSWORD_NEEDED, Phrase("denied.has_password", name=one_line(hello.name))
            )
        await self._check(account, hello.password, origin, wait=hello.wait)
        self._accounts.add_token(account, token := new_token())
        return Identity(account, token, token_is_new=True)

    async def _check(self, account: Account, password: str, origin: Origin, *, wait: bool) -> None:
        """Check a password. A guess is counted first, so guessing in parallel gains nothing."""
        hashed = self._accounts.standing(account).password
        await _spend(self._guesses, origin, wait=wait)
        await _spend(self._hashes, origin, wait=wait)
        right = await self._passwords.matches(hashed, password)
        if not right or self._accounts.standing(account).password != hashed:
            log.warning("wrong password for %r from %s", account.name, origin.address)
            raise Denied(Code.WRONG_PASSWORD, Phrase("denied.wrong_password"))
        self._guesses.refund(origin.network)


async def _spend(quota: Quota, origin: Origin, *, wait: bool) -> None:
    """Take one from an address's quota. If it is used up, wait, or say how long that would be."""
    if origin.network and wait:
        await quota.wait_for(origin.network)
    elif origin.network and (seconds := quota.take(origin.network)):
        raise Denied(Code.TOO_MANY_TRIES, Phrase("denied.tries", count=ceil(seconds)))


def _taken() -> Denied:
    return Denied(
        Code.NAME_TAKEN,
        Phrase("denied.name_taken"),
    )
