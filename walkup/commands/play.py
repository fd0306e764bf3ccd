"""`walkup` and `walkup play`: a private tower in this process, and a terminal connected to it."""

import asyncio
import secrets
import socket
from contextlib import AsyncExitStack, suppress
from functools import partial

from msgspec.structs import replace

from walkup.files import crash_log, paths
from walkup.files.credentials import known_towers
from walkup.fronts.terminal import LaunchOptions, language_for, require_terminal, show
from walkup_client.link.address import DEFAULT_PORT, short_form
from walkup_client.link.reconnect import reconnecting
from walkup_client.link.remote import Remote
from walkup_client.ui.state.context import HOSTING
from walkup_client.words import LANGUAGES
from walkup_protocol.dial import connect
from walkup_protocol.messages import VERSION, Browse, Hello, Lobby
from walkup_server.content.loader import BUILT_IN, open_pack
from walkup_server.host.config.schema import Config
from walkup_server.host.tower import Tower
from walkup_server.host.web.server import listening
from walkup_server.store.accounts import new_token
from walkup_server.store.database import check_intact, open_folder
from walkup_shared.errors import UserError, one_of

LOCAL_NAME = "Guest"
_EVERYWHERE = "0.0.0.0"


def play_locally(launch: LaunchOptions) -> None:
    pack, start = open_pack(launch.start.pack), launch.start
    mode, difficulty = pack.mode_named(start.mode), pack.difficulty_named(start.difficulty)
    launch = launch._replace(
        start=replace(start, pack=pack.id, mode=mode, difficulty=difficulty),
        language=launch.language
        and one_of(sorted({*LANGUAGES, *pack.words}), launch.language, "language"),
    )
    if not launch.browser:
        require_terminal()
    with open_folder(folder := paths.local_saves()) as db:
        crash_log.log_to_file()
        try:
            destination = asyncio.run(
                _play(Tower(db, pack, folder=folder, private=True, others=BUILT_IN), launch)
            )
            if destination == HOSTING:
                return asyncio.run(
                    _host(
                        Tower(db, pack, Config(host=_EVERYWHERE), folder, others=BUILT_IN), launch
                    )
                )
        except Exception:
            check_intact(db, folder)
            raise
    if destination:
        from walkup.commands.join import join_tower

        join_tower(destination, LaunchOptions(text=launch.text))
    return None


async def _play(tower: Tower, launch: LaunchOptions) -> str:
    name = launch.name or tower.accounts.latest_name() or LOCAL_NAME
    if launch.browser:
        from walkup.commands.play_in_browser import play_in_browser

        await play_in_browser(tower, name, launch)
        return ""
    secret, towers = secrets.token_urlsafe(24), []
    # A damaged list of towers must not stand in the way of a local game.
    with suppress(UserError):
        towers = [short_form(url) for url in known_towers()]
    async with (
        listening(tower, "127.0.0.1", 0, secret=secret) as port,
        connect(f"ws://127.0.0.1:{port}/ws", secret=secret) as link,
    ):
        remote = await Remote.greet(link, Hello(VERSION, name, language=language_for(launch)))
        await remote.ask(Browse(), Lobby)
        return await show(remote, launch, known_towers=towers)


async def _host(tower: Tower, launch: LaunchOptions) -> None:
    """The same saves, as a hosted tower: every name needs its token, and the limits apply."""
    from walkup.fronts.pages import page_routes

    account = tower.accounts.find(tower.accounts.latest_name())
    assert account, "the title screen was opened under a name"
    tower.accounts.add_token(account, token := new_token())
    listen = partial(listening, tower, _EVERYWHERE, routes=page_routes(tower))
    async with AsyncExitStack() as stack:
        try:
            port = await stack.enter_async_context(listen(DEFAULT_PORT))
        except UserError:
            port = await stack.enter_async_context(listen(0))
        hello = Hello(VERSION, account.name, token, language_for(launch))
        reconnector = await stack.enter_async_context(
            reconnecting(f"ws://127.0.0.1:{port}/ws", hello, follow=True)
        )
        address = short_form(f"ws://{_network_name()}:{port}/ws")
        launch = LaunchOptions(language=launch.language, text=launch.text, greeting="host.open")
        await show(reconnector.remote, launch, tower=address, rejoin=reconnector.rejoin)


def _network_name() -> str:
    """This machine's address if its name leads to one that others can reach, or else the name."""
    name = socket.gethostname()
    with suppress(OSError):
        return next(
            (one for one in socket.gethostbyname_ex(name)[2] if not one.startswith("127.")), name
        )
    return name
