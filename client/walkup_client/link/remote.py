"""The client's end of a conversation with a tower, for the user interface and for bots."""

import asyncio
from collections import deque
from typing import Self, TypeVar

from walkup_client.link.errors import LinkError, TowerError
from walkup_protocol import messages
from walkup_protocol.actions import Action
from walkup_protocol.catalogue import Catalogue
from walkup_protocol.codec import MalformedError
from walkup_protocol.codes import Code
from walkup_protocol.limits import Limits
from walkup_protocol.link import Link, memory_pair
from walkup_protocol.messages import ClientMessage, Hello, ServerMessage
from walkup_protocol.mirror import DriftError, Mirror
from walkup_shared.errors import UserError
from walkup_shared.language.phrases import Phrase
from walkup_shared.language.templates import ENGLISH
from walkup_shared.safe_text import one_line

M = TypeVar("M")
ANSWER_SECONDS = 90
"""Longer than a tower may delay a sign-in after wrong passwords."""
ASK_AGAIN_SECONDS = 3
"""How often a full tower is asked for room."""
_CHAT_LINES = 20
_ANSWERS: dict[type, type] = {
    messages.Browse: messages.Lobby,
    messages.ListScores: messages.Scores,
    messages.SetPassword: messages.Welcome,
    messages.SignOut: messages.Welcome,
    messages.Abandon: messages.Lobby,
    messages.Start: messages.Snapshot,
    messages.Resume: messages.Snapshot,
    messages.Watch: messages.Snapshot,
    messages.Join: messages.Snapshot,
    messages.Answer: messages.Snapshot,
    messages.Fetch: messages.Tape,
    messages.Describe: Catalogue,
    messages.Report: messages.Reported,
}


class Remote:
    """Keeps the latest of all that the tower has said, and has at most one command in flight."""

    welcome: messages.Welcome
    catalogue: Catalogue

    def __init__(self, link: Link) -> None:
        self.lobby, self.scores = messages.Lobby(), messages.Scores()
        self.audience = messages.Audience()
        self.mirror: Mirror | None = None
        self.earlier_chat: tuple[messages.Chat, ...] = ()
        self.daily = ""
        """These two came with the last snapshot."""
        self.chat: deque[messages.Chat] = deque(maxlen=_CHAT_LINES)
        self.way_in: ClientMessage | None = None
        """The last request for a run. A full tower is asked again."""
        self.was_turned_away = False
        self.in_run, self.language = False, ENGLISH
        self._party: messages.Party | None = None
        self._last_command = 0
        self.adopt(link)

    @classmethod
    async def greet(cls, link: Link, hello: Hello) -> Self:
        remote = cls(link)
        await remote.introduce(hello)
        return remote

    @classmethod
    def without_tower(cls, catalogue: Catalogue) -> Self:
        """A remote for playing a recording. What is sent to it goes nowhere."""
        link, _ = memory_pair()
        remote = cls(link)
        remote.welcome, remote.catalogue = messages.Welcome(messages.VERSION, Limits()), catalogue
        return remote

    def adopt(self, link: Link) -> None:
        """Goes on over a new link. Whatever was asked on an earlier one will not be answered."""
        self.link = link
        self.in_flight: int | None = None
        self._asked: type | None = None
        self._drifted = False
        self._tape = bytearray()

    async def introduce(self, hello: Hello) -> None:
        await self.ask(hello, messages.Welcome)
        await self.expect(Catalogue)

    @property
    def waiting(self) -> bool:
        return self.in_flight is not None or self._asked is not None

    @property
    def party(self) -> messages.Party | None:
        """The party of the current run.

        It comes before its run's snapshot, so it is kept until another replaces it.
        """
        return (
            self._party
            if self._party and self.mirror and self._party.run == self.mirror.run
            else None
        )

    def send(self, message: ClientMessage) -> None:
        self._asked = _ANSWERS.get(type(message), self._asked)
        if _ANSWERS.get(type(message)) is messages.Snapshot:
            self.way_in, self.was_turned_away = message, False
        if isinstance(message, Hello | messages.Describe):
            self.language = message.language or self.language
        self.link.send(self.link.codec.encode(message))

    def command(self, action: Action, *, careful: bool = False) -> None:
        self.in_flight = self._last_command = self._last_command + 1
        seen = self.mirror.seq if self.mirror else 0
        self.send(messages.Command(self.in_flight, seen, action, careful))

    async def receive(self) -> ServerMessage:
        """The next message, once it has been taken into account."""
        while (data := await self.link.receive()) is not None:
            try:
                message = self.link.codec.from_server(data)
                if isinstance(message, messages.Tape):
                    message = self._splice(message)
                if message is not None and self._absorb(message):
                    return message
            except (MalformedError, DriftError) as error:
                self._recover(error)
        raise LinkError(Phrase("link.lost"))

    async def expect(self, kind: type[M]) -> M:
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                while not isinstance(message := await self.receive(), kind):
                    if isinstance(message, messages.Error):
                        raise TowerError(message)
        except TimeoutError:
            raise LinkError(Phrase("link.silent")) from None
        return message

    async def ask(self, message: ClientMessage, answer: type[M]) -> M:
        self.send(message)
        return await self.expect(answer)

    async def ask_for_run(self, request: ClientMessage) -> messages.Snapshot:
        """Waits in line if the tower is full."""
        while True:
            try:
                return await self.ask(request, messages.Snapshot)
            except TowerError as error:
                if error.code != Code.BUSY:
                    raise
            await asyncio.sleep(ASK_AGAIN_SECONDS)

    def _splice(self, part: messages.Tape) -> messages.Tape | None:
        """The whole file once it is in. Until then, the next part is asked for."""
        self._tape[part.offset :] = part.data
        if part.data and len(self._tape) < min(part.size, Limits().replay_bytes):
            self.send(messages.Fetch(part.run, len(self._tape)))
            return None
        whole, self._tape = bytes(self._tape), bytearray()
        return messages.Tape(part.run, 0, part.size, whole)

    def _absorb(self, message: ServerMessage) -> bool:
        """Takes in a message. False for a frame that a snapshot is about to replace."""
        if type(message) in (self._asked, messages.Error):
            self._asked = None
        match message:
            case messages.Frame():
                if self._drifted or self.mirror is None:
                    return False
                self.mirror.apply(message)
                if message.done == self.in_flight:
                    self.in_flight = None
            case messages.Refused():
                self.in_flight = None
            case messages.Error(fatal=True):
                raise TowerError(message)
            case messages.Error(Code.BUSY):
                self.was_turned_away = True
            case messages.Snapshot():
                self.mirror, self.in_run = Mirror(self.catalogue, message), True
                self.earlier_chat, self.daily = message.chat, message.daily
                self.chat = deque(message.chat, maxlen=_CHAT_LINES)
                self._last_command = max(self._last_command, message.last_command)
                self.in_flight, self._drifted = None, False
            case messages.Lobby():
                self.lobby, self.in_run, self.in_flight = message, False, None
            case messages.Chat():
                self.chat.append(message)
            case messages.Audience():
                self.audience = message
            case messages.Party():
                self._party = message
            case messages.Scores():
                self.scores = message
            case messages.Welcome():
                self.welcome = message
            case Catalogue():
                self.catalogue = message
        return True

    def _recover(self, error: Exception) -> None:
        """Ask once for a fresh snapshot. If that is unreadable too, nothing will help."""
        if self._drifted or not self.in_run:
            raise UserError(Phrase("link.garbled", error=one_line(str(error)))) from error
        self._drifted = True
        self.send(messages.Resync())
