"""`walkup` and `walkup play`: a private tower in this process, and a terminal connected to it."""

import asyncio
import secrets
from contextlib import suppress

from msgspec.structs import replace

from walkup import crashes, folders
from walkup.credentials import known_towers
from walkup.showing import Wishes, require_terminal, show
from walkup_client.link.address import short_form
from walkup_client.link.remote import Remote
from walkup_client.words import languages
from walkup_protocol.dial import connect
from walkup_protocol.messages import VERSION, Browse, Hello, Lobby
from walkup_server.content.loader import DEFAULT_PACK, built_in
from walkup_server.host.tower import Tower
from walkup_server.host.web import listening
from walkup_server.store.database import check_intact, open_folder
from walkup_shared.errors import UserError, one_of

LOCAL_NAME = "Guest"


def play_locally(wishes: Wishes) -> None:
    pack, start = built_in(wishes.start.pack or DEFAULT_PACK), wishes.start
    mode, difficulty = pack.mode_named(start.mode), pack.difficulty_named(start.difficulty)
    wishes = wishes._replace(
        start=replace(start, pack=pack.id, mode=mode, difficulty=difficulty),
        language=one_of(languages(), wishes.language, "language"),
    )
    require_terminal()
    with open_folder(folder := folders.local_saves()) as db:
        crashes.log_to_file()
        try:
            destination = asyncio.run(_play(Tower(db, pack, folder=folder, private=True), wishes))
        except Exception:
            check_intact(db, folder)
            raise
    if destination:
        from walkup.visiting import visit

        visit(destination, Wishes())


async def _play(tower: Tower, wishes: Wishes) -> str:
    name = wishes.name or tower.accounts.latest_name() or LOCAL_NAME
    secret, towers = secrets.token_urlsafe(24), []
    # A damaged list of towers must not stand in the way of a local game.
    with suppress(UserError):
        towers = [short_form(url) for url in known_towers()]
    async with (
        listening(tower, "127.0.0.1", 0, secret=secret) as port,
        connect(f"ws://127.0.0.1:{port}/ws", secret=secret) as link,
    ):
        remote = await Remote.greet(link, Hello(VERSION, name, language=wishes.language))
        await remote.ask(Browse(), Lobby)
        return await show(remote, wishes, known_towers=towers)
