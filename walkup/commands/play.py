"""`walkup` and `walkup play`: a private tower in this process, and a terminal connected to it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from walkup.files import crash_log, paths
from walkup.files.credentials import known_towers
from walkup.fronts.terminal import LaunchOptions, language_for, require_terminal, show
from walkup_client.link.address import short_form
from walkup_client.link.remote import Remote
from walkup_client.ui.state.context import HOSTING
from walkup_client.words import LANGUAGES
from walkup_protocol.messages import VERSION, Browse, Hello, Lobby
from walkup_server.content.loader import open_pack
from walkup_server.content.locations import BUILT_IN
from walkup_server.content.schema.pack import Pack
from walkup_server.host.config.schema import Config, Timing
from walkup_server.host.sessions.in_process import in_process
from walkup_server.host.tower import Tower
from walkup_server.store.database import check_intact, open_folder
from walkup_shared.errors import UserError, one_of

LOCAL_NAME = "Guest"


def play_locally(launch: LaunchOptions, tried: Sequence[str] = ()) -> None:
    """Plays on this machine. A trial of some entries has saves of its own, which are not kept."""
    pack = open_pack(launch.start.pack)
    if not tried:
        return _play_from(paths.local_saves(), pack, launch)
    from tempfile import TemporaryDirectory

    from walkup_server.content.trial import trial_of

    pack = trial_of(pack, tried, launch.start.mode)
    with TemporaryDirectory(prefix="walkup-trial-") as folder:
        return _play_from(Path(folder), pack, launch._replace(new=True, trial=True))


def _play_from(folder: Path, pack: Pack, launch: LaunchOptions) -> None:
    # With a core to itself, a standing order shows every step.
    start, timing = launch.start, Timing(order_batch_seconds=0)
    config = Config(packs=(start.pack,), timing=timing)
    mode, difficulty = pack.mode_named(start.mode), pack.difficulty_named(start.difficulty)
    launch = launch._replace(
        start=replace(start, pack=pack.id, mode=mode, difficulty=difficulty),
        language=launch.language
        and one_of(sorted({*LANGUAGES, *pack.words}), launch.language, "language"),
    )
    if not launch.browser:
        require_terminal()
    with open_folder(folder) as db:
        crash_log.log_to_file()
        try:
            destination = asyncio.run(
                _play(Tower(db, pack, config, folder, private=True, others=BUILT_IN), launch)
            )
            if destination == HOSTING:
                from walkup.commands.play_as_host import EVERYWHERE, play_as_host

                tower = Tower(
                    db, pack, Config(EVERYWHERE, packs=config.packs), folder, others=BUILT_IN
                )
                return asyncio.run(play_as_host(tower, launch))
        except Exception:
            check_intact(db, folder)
            raise
    if destination:
        from walkup.commands.join import join_tower

        join_tower(destination, LaunchOptions(language=launch.language, text=launch.text))
    return None


async def _play(tower: Tower, launch: LaunchOptions) -> str:
    name = launch.name or tower.accounts.latest_name() or LOCAL_NAME
    if launch.browser:
        from walkup.commands.play_in_browser import play_in_browser

        await play_in_browser(tower, name, launch)
        return ""
    towers = []
    # A damaged list of towers must not stand in the way of a local game.
    with suppress(UserError):
        towers = [short_form(url) for url in known_towers()]
    async with in_process(tower) as link:
        remote = await Remote.greet(link, Hello(VERSION, name, language=language_for(launch)))
        await remote.ask(Browse(), Lobby)
        return await show(remote, launch, known_towers=towers)
