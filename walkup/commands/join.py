"""`walkup join` and `walkup watch`: signs in to a hosted tower, asking for whatever that takes."""

import asyncio
from urllib.parse import urlsplit

import click

from walkup.argument_types import TEXT
from walkup.files.credentials import Credentials, known_towers
from walkup.fronts.terminal import LaunchOptions, language_for, require_terminal, show
from walkup_client.link.address import code_in, short_form, socket_url
from walkup_client.link.errors import TowerError
from walkup_client.link.reconnect import reconnecting
from walkup_protocol.codes import Code
from walkup_protocol.messages import VERSION, Hello
from walkup_shared.errors import UsageError, UserError
from walkup_shared.language.phrases import Phrase, worded
from walkup_shared.safe_text import folded, one_line

_TRIES = 4
_ABOUT_THE_NAME = (Code.BAD_NAME, Code.NAME_TAKEN, Code.REGISTRATION_CLOSED, Code.UNKNOWN_NAME)
_ABOUT_THE_PASSWORD = (
    Code.PASSWORD_NEEDED,
    Code.WRONG_PASSWORD,
    Code.BAD_PASSWORD,
    Code.TOO_MANY_TRIES,
)


class _SignInError(Exception):
    def __init__(self, error: TowerError) -> None:
        self.error = error


def join_tower(address: str, launch: LaunchOptions) -> None:
    if not address and not known_towers():
        raise UsageError(Phrase("join.which"))
    url = socket_url(address) if address else known_towers()[0]
    launch = launch._replace(code=code_in(address))
    require_terminal()
    credentials, password, language = Credentials(url), "", language_for(launch)
    name = launch.name or credentials.last_name
    if not name and launch.watch is None:
        name = _ask_name(language)
    # Each try is a new connection, since a tower does not wait while somebody types.
    for tries_left in reversed(range(_TRIES)):
        try:
            return asyncio.run(_visit(url, credentials, name, password, launch))
        except _SignInError as refused:
            error = refused.error
        if launch.watch is not None and name and not launch.name:
            # Watching needs no name, so a remembered one that no longer works is left out.
            name = ""
            continue
        if not tries_left or (launch.name and error.code in _ABOUT_THE_NAME):
            break
        click.echo(worded(error, language))
        if error.code in _ABOUT_THE_NAME:
            name, password = _ask_name(language), ""
        elif not (password := _ask_password(url, language, new=error.code == Code.BAD_PASSWORD)):
            if launch.name:
                break
            name = _ask_name(language)
    raise UserError(Phrase("plain", text=error))


async def _visit(
    url: str, credentials: Credentials, name: str, password: str, launch: LaunchOptions
) -> None:
    token = credentials.token(name) if name else ""
    claim, signed_in = bool(launch.name) or launch.watch is None, False
    hello = Hello(
        VERSION, name, token, language_for(launch), password=password, claim=claim, wait=False
    )
    try:
        async with reconnecting(url, hello, follow=True) as reconnector:
            signed_in, welcome = True, reconnector.remote.welcome
            if name:
                credentials.remember(name, welcome.token, as_default=True)
            if folded(welcome.name) != folded(one_line(name)):
                credentials.remember(welcome.name, welcome.token or token, as_default=True)
                launch = launch._replace(greeting="sign_in.renamed")
            await show(reconnector.remote, launch, tower=short_form(url), rejoin=reconnector.rejoin)
    except TowerError as error:
        if signed_in or error.code not in (*_ABOUT_THE_NAME, *_ABOUT_THE_PASSWORD):
            raise
        raise _SignInError(error) from error


def _ask_name(language: str) -> str:
    while not (
        name := click.prompt(
            Phrase("join.name").in_language(language), "", type=TEXT, show_default=False
        ).strip()
    ):
        click.echo(Phrase("join.no_name").in_language(language))
    return str(name)


def _ask_password(url: str, language: str, *, new: bool) -> str:
    if url.startswith("ws:") and urlsplit(url).hostname not in ("localhost", "127.0.0.1", "::1"):
        click.echo(Phrase("join.unencrypted").in_language(language))

    def ask(key: str) -> str:
        question = Phrase(key).in_language(language)
        return str(click.prompt(question, "", type=TEXT, hide_input=True, show_default=False))

    if not new:
        return ask("join.password")
    while (password := ask("join.new_password")) != ask("join.again"):
        click.echo(Phrase("join.mismatch").in_language(language))
    return password
