"""One person on a tower."""

import asyncio
import random
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from typing import Literal, TypeAlias

from benchmarks.people import habits
from benchmarks.people.screens import PASSWORD, TOKEN, Keyboard, in_background, open_page, open_ssh
from benchmarks.people.towers import Host
from walkup_client.link.errors import LinkError, TowerError
from walkup_client.link.remote import Remote
from walkup_protocol import messages
from walkup_protocol.codes import Code
from walkup_protocol.dial import connect
from walkup_protocol.messages import VERSION, ClientMessage, Frame, Hello, Lobby
from walkup_protocol.mirror import Mirror

Way: TypeAlias = Literal["protocol", "party", "browser", "ssh"]


async def greeted(stack: AsyncExitStack, host: Host, name: str = "", password: str = "") -> Remote:
    link = await stack.enter_async_context(connect(host.url("ws")))
    return await Remote.greet(link, Hello(VERSION, name, TOKEN, password=password))


async def let_in(remote: Remote, request: ClientMessage) -> None:
    """Asks for a run until there is room, and until its player is in it."""
    while True:
        try:
            await remote.ask_for_run(request)
        except TowerError as error:
            if error.code != Code.NOT_LIVE:
                raise
            await asyncio.sleep(0.1)
        else:
            return


class Person:
    """One who plays on a screen decides from a watcher's link, which costs the tower a little."""

    remote: Remote

    def __init__(self, number: int, way: Way, difficulty: str = "easy") -> None:
        self.number, self.way, self.name = number, way, f"person{number}"
        self._difficulty, self._dice = difficulty, random.Random(number)
        self.on_frame: Callable[[Mirror, Frame], None] = lambda view, frame: None
        self.is_playing, self.steps, self.answers = False, 0, list[float]()
        """Each answer's seconds. A terminal does not say when it has answered, and has none."""
        self.is_cut_off = False
        self._keyboard: Keyboard | None = None
        self._pressed_at: float | None = None

    @property
    def view(self) -> Mirror:
        assert self.remote.mirror, "they have entered a run"
        return self.remote.mirror

    @property
    def unanswered(self) -> list[float]:
        return [] if self._pressed_at is None else [time.monotonic() - self._pressed_at]

    async def enter(
        self, stack: AsyncExitStack, host: Host, leader: "Person | None" = None
    ) -> None:
        """Resumes their run, or joins the leader's, or starts one."""
        self._pressed_at = None
        self.remote = remote = await greeted(stack, host, self.name, PASSWORD * (self.way == "ssh"))
        lobby = await remote.ask(messages.Browse(), Lobby)
        if lobby.saved:
            await let_in(remote, messages.Resume(lobby.saved[0].id))
        elif leader:
            with suppress(TowerError):
                await let_in(remote, messages.Join(run=leader.view.run))
        if not remote.in_run:
            seed = f"{self.name}.{lobby.profile.runs}"
            await let_in(remote, messages.Start(difficulty=self._difficulty, seed=seed))
        if self.way == "party" and not leader:
            await remote.ask(messages.Lead("open"), messages.Party)
        elif self.way in ("browser", "ssh"):
            await self._move_to_a_screen(stack, host)
        in_background(stack, self._read())

    async def _move_to_a_screen(self, stack: AsyncExitStack, host: Host) -> None:
        run = self.view.run
        await self.remote.ask(messages.Browse(), Lobby)
        if self.way == "ssh":
            self._keyboard = await open_ssh(stack, host, self.name)
        else:
            self._keyboard = await open_page(stack, host, self.name, run, self._note_answer)
        await let_in(self.remote, messages.Watch(run=run))

    async def play(self) -> None:
        """Until the run ends. They press nothing during a standing order, or while unanswered."""
        in_vain, seen, self.is_playing = 0, -1, True
        await asyncio.sleep(self._dice.random())
        while not (view := self.view).summary:
            if not view.order and self._pressed_at is None:
                in_vain, seen = in_vain + 1 if view.seq == seen else 0, view.seq
                await self._press(habits.next_press(view, in_vain, self._dice))
            await asyncio.sleep(habits.pause(self._dice))
        self.is_playing = False

    async def _press(self, press: habits.Press) -> None:
        self._pressed_at = None if self.way == "ssh" else time.monotonic()
        if self._keyboard:
            await self._keyboard(press.key)
        else:
            self.remote.command(press.action)

    async def _read(self) -> None:
        with suppress(LinkError):
            while True:
                if isinstance(message := await self.remote.receive(), Frame):
                    # A teammate's steps bring frames too.
                    self.steps += not self.view.crew or bool(message.at or message.done)
                    self.on_frame(self.view, message)
                if not self._keyboard and self.remote.in_flight is None:
                    self._note_answer()
        self.is_cut_off = True

    def _note_answer(self) -> None:
        self.answers += self.unanswered
        self._pressed_at = None
