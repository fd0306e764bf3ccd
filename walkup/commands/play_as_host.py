"""The title screen's "Host a game": the player's own saves, opened to their network."""

import socket
from contextlib import AsyncExitStack, suppress
from functools import partial

from walkup.fronts.pages import page_routes
from walkup.fronts.terminal import LaunchOptions, language_for, show
from walkup_client.link.address import DEFAULT_PORT, short_form
from walkup_client.link.reconnect import reconnecting
from walkup_protocol.messages import VERSION, Hello
from walkup_server.host.tower import Tower
from walkup_server.host.web.server import listening
from walkup_server.store.accounts import new_token
from walkup_shared.errors import UserError

EVERYWHERE = "0.0.0.0"


async def play_as_host(tower: Tower, launch: LaunchOptions) -> None:
    """Serves the same saves as a hosted tower, where names need tokens and limits apply."""
    account = tower.accounts.find(tower.accounts.latest_name())
    assert account, "the title screen was opened under a name"
    tower.accounts.add_token(account, token := new_token())
    listen = partial(listening, tower, EVERYWHERE, routes=page_routes(tower))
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
