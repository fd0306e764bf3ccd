"""Renews the README's picture: a bot plays until the first fight that shows the game well.

python -m tools.screenshot docs/screenshot.png
"""

import asyncio
import sys
from pathlib import Path

import pyte

from tools.render import render
from walkup_client.bots.loud import Loud
from walkup_client.link.remote import Remote
from walkup_client.terminals.capabilities import capabilities
from walkup_client.terminals.painter import Painter
from walkup_client.ui.app import App
from walkup_client.ui.canvas import Canvas
from walkup_client.ui.layout import SMALLEST
from walkup_client.ui.palette import Looks
from walkup_client.ui.screen import Context
from walkup_client.words import load_words
from walkup_protocol.link import memory_pair
from walkup_protocol.messages import VERSION, Hello, Snapshot, Start
from walkup_protocol.mirror import Mirror
from walkup_server.content.loader import built_in
from walkup_server.host.session import Session
from walkup_server.host.tower import Tower
from walkup_server.store.database import in_memory


def _is_telling(view: Mirror) -> bool:
    states = {enemy.state for enemy in view.having_role("enemy")}
    explored = len(view.tiles) - view.tiles.count(0)
    return len(states) > 1 and explored > 700 and bool(view.having_role("hostage"))


async def _play(seed: str) -> Canvas | None:
    near, far = memory_pair()
    session = asyncio.create_task(Session(Tower(in_memory(), built_in()), far).run())
    remote = await Remote.greet(near, Hello(VERSION, "Guest"))
    remote.send(Start(seed=seed))
    await remote.expect(Snapshot)
    app = App(Context(remote, load_words(), Looks()), SMALLEST)
    assert app.outlook
    view = app.outlook.view
    bot = Loud(view, seed)
    while not view.summary and not (view.place.floor > 1 and _is_telling(view)):
        if not remote.waiting:
            remote.command(bot.decide(view))
        app.receive(await remote.receive(), 0)
    session.cancel()
    app.outlook.animation.clear()
    return None if view.summary else app.draw()


def main() -> None:
    canvas = next(filter(None, (asyncio.run(_play(str(seed))) for seed in range(1, 99))))
    terminal, screen = capabilities("xterm-256color"), pyte.Screen(*SMALLEST)
    terminal.number_of_colors = Looks().colours
    pyte.Stream(screen).feed(Painter(terminal, Looks()).paint(canvas))
    render(screen).save(Path(sys.argv[1]), optimize=True)


if __name__ == "__main__":
    main()
