"""Wires the terminal and the interface to a tower: a private one, or one elsewhere."""

import asyncio
import os
import secrets
from typing import NamedTuple

import click
from msgspec.structs import replace

from walkup import crashes, folders
from walkup.credentials import Credentials
from walkup_client.link.address import socket_url
from walkup_client.link.connect import connect
from walkup_client.link.remote import Remote, TowerError
from walkup_client.terminals.console import Console
from walkup_client.ui import loop
from walkup_client.ui.app import App
from walkup_client.ui.screen import Context
from walkup_client.ui.screens.new_run import ask_to_abandon, start
from walkup_client.ui.screens.title import live_runs
from walkup_client.words import DEFAULT_LANGUAGE, languages, load_words
from walkup_protocol.codes import Code
from walkup_protocol.messages import VERSION, Browse, Hello, Lobby, Resume, Snapshot, Start, Watch
from walkup_shared.errors import UsageError, UserError, one_of

_LOCAL_NAME = "Guest"


class Wishes(NamedTuple):
    start: Start = Start()
    name: str = ""
    language: str = DEFAULT_LANGUAGE
    straight_in: bool = False
    new: bool = False
    watch: str | None = None
    """A player's name, or empty for the list."""


def play_locally(wishes: Wishes) -> None:
    from walkup_server.content.loader import DEFAULT_PACK, built_in
    from walkup_server.host.tower import Tower
    from walkup_server.host.web import listening
    from walkup_server.store.database import open_folder

    async def play(tower: Tower) -> None:
        name = wishes.name or tower.accounts.latest_name() or _LOCAL_NAME
        secret = secrets.token_urlsafe(24)
        async with (
            listening(tower, "127.0.0.1", 0, secret) as port,
            connect(f"ws://127.0.0.1:{port}/ws", secret=secret) as link,
        ):
            remote = await Remote.greet(link, Hello(VERSION, name, language=wishes.language))
            await _show(remote, wishes, hosted=False)

    pack = built_in(wishes.start.pack or DEFAULT_PACK)
    settled = replace(
        wishes.start,
        pack=pack.id,
        mode=pack.mode_named(wishes.start.mode),
        difficulty=pack.difficulty_named(wishes.start.difficulty),
    )
    wishes = wishes._replace(
        start=settled, language=one_of(languages(), wishes.language, "language")
    )
    _require_terminal()
    with open_folder(folders.local_saves()) as db:
        crashes.log_to_file()
        asyncio.run(play(Tower(db, pack, private=True)))


def visit(address: str, wishes: Wishes) -> None:
    async def join() -> None:
        async with connect(url) as link:
            hello = Hello(VERSION, name, credentials.token(name), wishes.language)
            remote = await Remote.greet(link, hello)
            if name:
                credentials.remember(remote.welcome.name, remote.welcome.token)
            await _show(remote, wishes, hosted=True)

    url, name = socket_url(address), ""
    _require_terminal()
    credentials = Credentials(url)
    if wishes.watch is None:
        credentials.check_writable()
        name = wishes.name or credentials.last_name or click.prompt("Your name on this tower")
    asyncio.run(join())


def _require_terminal() -> None:
    if not (os.isatty(0) and os.isatty(1)) or os.environ.get("TERM") == "dumb":
        raise UserError(
            "This needs a terminal, and its input or output is not one.\n"
            "Run it in a terminal window. For scripts, there are `walkup bot` and `walkup map`."
        )


async def _show(remote: Remote, wishes: Wishes, *, hosted: bool) -> None:
    """What can fail is done before the screen is taken over, so that it fails as a plain error."""
    remote.send(Browse())
    saved = (await remote.expect(Lobby)).saved
    console = Console()
    context = Context(
        remote, load_words(wishes.language), console.looks, wishes.start, hosted=hosted
    )
    must_ask = wishes.new and bool(saved) and not hosted
    resumed = wishes.straight_in and not wishes.new and bool(saved)
    if wishes.watch:
        remote.send(Watch(wishes.watch))
    elif resumed:
        remote.send(Resume(saved[0].id))
    elif wishes.straight_in and not must_ask:
        start(context)
    if remote.waiting:
        await _await_run(remote)
        context.adopt_catalogue()

    app = App(context, console.size)
    if must_ask:
        app.go(ask_to_abandon(context, saved[0], keep=lambda: remote.send(Resume(saved[0].id))))
    elif wishes.watch == "":
        app.go(live_runs(context))
    elif resumed and app.outlook and wishes.start.seed is not None:
        app.outlook.tell("new.kept")
    with console.taken_over():
        await loop.run(app, console)


async def _await_run(remote: Remote) -> None:
    try:
        await remote.expect(Snapshot)
    except TowerError as error:
        if error.code == Code.BAD_SETTING:
            raise UsageError(str(error)) from error
        if error.code == Code.DAMAGED:
            raise UserError(f"{error}\nIt is kept. `walkup play --new` starts another.") from error
        raise
