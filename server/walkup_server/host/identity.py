"""Who a visitor is: a name is claimed on first use, and held by a token from then on."""

from walkup_protocol.codes import Code, Denied
from walkup_protocol.messages import Hello
from walkup_server.store.accounts import Account, Accounts
from walkup_shared.text import folded, one_line

LONGEST_NAME = 20


def identify(accounts: Accounts, hello: Hello, *, trusted: bool) -> tuple[Account, str]:
    """The account, and its token if it is new."""
    name = one_line(hello.name)
    if not folded(name) or len(name) > LONGEST_NAME:
        raise Denied(Code.BAD_NAME, f"A name has 1 to {LONGEST_NAME} visible characters.")
    account = accounts.find(name)
    if account is None:
        return accounts.claim(name, bot=hello.bot)
    if not trusted and not accounts.holds(account, hello.token):
        raise Denied(Code.NAME_TAKEN, "That name is taken on this tower. Choose another.")
    accounts.touch(account)
    return account, ""
