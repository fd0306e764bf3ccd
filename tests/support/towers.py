"""Towers on real sockets, and the interface connected to a tower in memory."""

import asyncio
import shutil
import sqlite3
from contextlib import AsyncExitStack, closing

import aiohttp
import pytest

from walkup_client.displays.cells.renderer import CellRenderer
from walkup_client.displays.lines import LineRenderer
from walkup_client.link.remote import Remote
from walkup_client.ui.app import App
from walkup_client.ui.descriptions.style import DisplayStyle
from walkup_client.ui.state.context import Context
from walkup_client.words import load_words
from walkup_protocol.codec import MSGPACK
from walkup_protocol.dial import connect
from walkup_protocol.limits import Limits
from walkup_protocol.link import memory_pair
from walkup_protocol.messages import (
    VERSION,
    Audience,
    Browse,
    Frame,
    Hello,
    Lobby,
    Refused,
    Snapshot,
    Start,
    Watch,
)
from walkup_server.content.loader import built_in
from walkup_server.host.config.schema import Config, Signup, Timing, Web
from walkup_server.host.sessions.session import Session
from walkup_server.host.tower import Tower
from walkup_server.host.web.routes import public_routes
from walkup_server.host.web.server import listening
from walkup_server.store.database import in_memory, open_folder

_TIMING = {"order_step_seconds": 0, "lobby_seconds": 0.02, "lag_seconds": 0}


def config(web=None, accounts=None, timing=None, **limits):
    """Quick where a test would only wait, and otherwise as a host gets it."""
    return Config(
        web=Web(**web or {}),
        accounts=Signup(**accounts or {}),
        timing=Timing(**_TIMING | (timing or {})),
        limits=Limits(**{"commands_per_second": 10**6} | limits),
    )


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


class Hosted:
    """A tower in this process, with its saves in a folder."""

    def __init__(self, folder, visitors):
        self.folder, self._visitors = folder, visitors
        self._running = AsyncExitStack()
        self.tokens, self.port = {}, 0

    async def open(self, pack=None, secret="", **settings):
        await self.close()
        self.db = self._running.enter_context(open_folder(self.folder))
        self.tower = Tower(self.db, pack or built_in(), config(**settings), self.folder)
        serving = listening(
            self.tower,
            "127.0.0.1",
            self.port,
            secret=secret,
            routes=public_routes(self.tower, "gauge"),
        )
        self.port = await self._running.enter_async_context(serving)
        self.url = f"ws://127.0.0.1:{self.port}/ws"

    async def close(self):
        await self._running.aclose()

    async def link(self, **options):
        return await self._visitors.enter_async_context(connect(self.url, **options))

    async def visit(self, name="", codec=MSGPACK, **hello):
        hello = Hello(VERSION, name, **{"token": self.tokens.get(name, "")} | hello)
        remote = await Remote.greet(await self.link(codecs=[codec]), hello)
        self.tokens.setdefault(name, remote.welcome.token)
        return remote

    async def player(
        self, name="ada", seed="1", codec=MSGPACK, admit="anyone", difficulty="", **hello
    ):
        remote = await self.visit(name, codec, **hello)
        await remote.ask(Start(seed=seed, admit=admit, difficulty=difficulty), Audience)
        return remote

    async def watcher(self, player="ada", name="", codec=MSGPACK):
        remote = await self.visit(name, codec)
        await remote.ask(Watch(player), Audience)
        return remote


async def act(remote, *actions):
    """Play actions one after another, and return the last answer."""
    for action in actions:
        remote.command(action)
        answer = await remote.expect((Frame, Refused))
        while remote.in_flight is not None:
            answer = await remote.expect((Frame, Refused))
    return answer


async def get(hosted, path, **headers):
    async with (
        aiohttp.ClientSession() as session,
        session.get(f"http://127.0.0.1:{hosted.port}{path}", headers=headers) as response,
    ):
        body = await (response.json() if "json" in response.content_type else response.text())
        return body if response.ok else response.status


@pytest.fixture
async def hosted(tmp_path):
    async with AsyncExitStack() as visitors:
        tower = Hosted(tmp_path / "tower", visitors)
        await tower.open()
        yield tower
        await tower.close()


class Desk:
    """The interface, with keys typed at a leisurely pace."""

    def __init__(self, app, size=(80, 24)):
        self.app, self.remote, self.now, self.size = app, app.context.remote, 0.0, size
        self.cells, self.lines = CellRenderer(), LineRenderer()

    @property
    def view(self):
        return self.app.run.view

    @property
    def screen(self):
        return type(self.app.screens[-1]).__name__

    @property
    def text(self):
        return self.draw().text()

    def draw(self):
        return self.cells.draw(self.app.describe(), self.size)

    def speak(self):
        return self.lines.news(self.app.describe())

    def where(self, text, dx=0, dy=0):
        """`x,y` of some text on the screen, for `click:` or `hover:`."""
        for y, row in enumerate(self.text.split("\n")):
            if text in row:
                return f"{row.index(text) + dx},{y + dy}"
        raise AssertionError(f"no {text!r} in:\n{self.text}")

    async def click(self, text, dx=0, dy=0):
        return await self.press("click:" + self.where(text, dx, dy))

    async def receive(self):
        message = await asyncio.wait_for(self.remote.receive(), 20)
        self.app.receive(message, self.now)
        return message

    async def settle(self):
        received = []
        while self.remote.waiting or (self.app.run and self.view.order and not self.view.crew):
            received.append(await self.receive())
            if isinstance(received[-1], Snapshot) or getattr(received[-1], "summary", None):
                received.append(await self.receive())
        while self.screen == "Opening":
            self.app.tick(self.now)
        return received

    async def press(self, *keys):
        received = []
        for key in keys:
            self.now += 1
            self.app.press(self.cells.meaning(key), self.now)
            received += await self.settle()
        return received

    async def choose(self, label):
        """Move down a menu to an entry, and press Enter."""
        for _ in range(20):
            if f"► {label}" in self.text:
                return await self.press("enter")
            await self.press("down")
        raise AssertionError(f"no {label!r} in:\n{self.text}")

    async def until(self, text):
        while text not in self.text:
            await self.receive()


@pytest.fixture
async def desk():
    """Opens the interface: on the map, or with `start=None` on the title."""
    opened = []

    async def open_desk(pack=None, start=Start(seed="1"), size=(80, 24), style=DisplayStyle()):  # noqa: B008
        near, far = memory_pair()
        tower = Tower(db, pack or built_in(), config(timing={"linger_seconds": 0}), private=True)
        opened.append((near, asyncio.create_task(Session(tower, far).run())))
        remote = await Remote.greet(near, Hello(VERSION, "Guest"))
        await remote.ask(Browse(), Lobby)
        if start:
            await remote.ask(start, Audience)
        return Desk(App(Context(remote, load_words(), style)), size)

    with closing(in_memory()) as db:
        yield open_desk
        for link, session in opened:
            link.close()
            await session


async def crash(hosted, *statements, pack=None):
    """Restart on the files as they are now, with no chance to write anything more."""
    hosted.folder = shutil.copytree(
        hosted.folder, hosted.folder.with_name(hosted.folder.name + "+")
    )
    with closing(sqlite3.connect(hosted.folder / "walkup.db")) as db, db:
        for statement in statements:
            db.execute(*statement) if isinstance(statement, tuple) else db.execute(statement)
    await hosted.open(pack)
    return await hosted.visit("ada")
