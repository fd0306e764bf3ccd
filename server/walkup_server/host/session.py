"""One visitor's conversation with a tower, over any link."""

import logging
import sqlite3
from contextlib import suppress
from typing import assert_never

from walkup_protocol import messages
from walkup_protocol.codec import MalformedError
from walkup_protocol.codes import Code, Denied
from walkup_protocol.link import Link
from walkup_protocol.messages import VERSION, ClientMessage, ServerMessage
from walkup_protocol.states import ALLOWED, State
from walkup_server.content.schema import Pack
from walkup_server.host.identity import identify
from walkup_server.host.live import LiveRun
from walkup_server.host.tower import Tower
from walkup_server.store.accounts import Account
from walkup_server.view.catalogue import describe

log = logging.getLogger(__name__)

NOT_PLAYING = "not_playing"


class Session:
    def __init__(self, tower: Tower, link: Link) -> None:
        self.link = link
        self._tower = tower
        self._state = State.GREETING
        self._account: Account | None = None
        self._language = ""
        self._described: Pack | None = None
        self._run: LiveRun | None = None
        self._seat = 0
        self._told: Denied | None = None

    async def run(self) -> None:
        try:
            while (data := await self.link.receive()) is not None:
                self._answer(data)
        finally:
            self._leave()
            self.link.close()

    def release(self, why: Denied | None) -> None:
        self._run, self._state = None, State.LOBBY
        if why:
            self._deny(why)
        with suppress(sqlite3.Error):
            self._send(self._tower.lobby(self._account))

    def _answer(self, data: bytes) -> None:
        try:
            self._handle(self.link.codec.from_client(data))
        except MalformedError as error:
            self._deny(Denied(Code.MALFORMED, f"That is not a message: {str(error)[:200]}."))
        except Denied as denied:
            self._deny(denied)
        except sqlite3.Error as error:
            log.error("storage failed: %s", error)
            self._deny(Denied(Code.STORAGE, f"The saves cannot be read or written: {error}."))

    def _handle(self, message: ClientMessage) -> None:
        if not isinstance(message, ALLOWED[self._state]):
            return self._out_of_order(message)
        match message:
            case messages.Command():
                if self._run and (refused := self._run.command(self._seat, message)):
                    self._send(refused)
            case messages.Hello():
                self._greet(message)
            case messages.Browse():
                self._leave()
                self._send(self._tower.lobby(self._account))
            case messages.Start():
                if self._run and self._run.record.key == message.abandon:
                    self._leave()
                self._play(self._tower.start(self._player(), message))
            case messages.Resume(key):
                self._resume(key)
            case messages.Watch(player):
                self._watch(player)
            case messages.Resync():
                self._show()
            case _:
                assert_never(message)
        return None

    def _out_of_order(self, message: ClientMessage) -> None:
        """Even then, a command gets the one answer that names it."""
        if isinstance(message, messages.Command) and self._state is not State.GREETING:
            return self._send(messages.Refused(message.id, NOT_PLAYING))
        tag = message.__struct_config__.tag
        raise Denied(Code.OUT_OF_ORDER, f"`{tag}` cannot be sent in the state `{self._state}`.")

    def _greet(self, hello: messages.Hello) -> None:
        if hello.version != VERSION:
            raise Denied(Code.VERSION, f"This tower speaks version {VERSION}.", fatal=True)
        token = ""
        if hello.name:
            tower = self._tower
            self._account, token = identify(tower.accounts, hello, trusted=tower.private)
        self._state, self._language = State.LOBBY, hello.language
        self._send(messages.Welcome(VERSION, self._account.name if self._account else "", token))
        self._describe(self._tower.pack)

    def _player(self) -> Account:
        if self._account is None:
            raise Denied(Code.NAME_NEEDED, "Say hello with a name in order to play.")
        return self._account

    def _resume(self, key: str) -> None:
        run, lost = self._tower.resume(self._player(), key)
        self._play(run)
        if lost:
            detail = f"The game was upgraded after a crash, so the last {lost} actions are undone."
            raise Denied(Code.ROLLED_BACK, detail)

    def _play(self, run: LiveRun) -> None:
        if run is not self._run or self._state is State.WATCHING:
            self._leave()
        seat = [player.id for player in run.record.players].index(self._player().id)
        run.seat(seat, self)
        self._run, self._seat, self._state = run, seat, State.PLAYING
        self._show()

    def _watch(self, player: str) -> None:
        run, seat = self._tower.find_live(player)
        if run.players[seat] is self:
            raise Denied(Code.NOT_LIVE, "You cannot watch a run while you play it.")
        self._leave()
        run.watchers[self] = seat
        self._run, self._seat, self._state = run, seat, State.WATCHING
        self._show()

    def _show(self) -> None:
        if run := self._run:
            self._describe(run.match.pack)
            self._send(run.snapshot(self._seat, watching=self._state is State.WATCHING))

    def _describe(self, pack: Pack) -> None:
        if pack is not self._described:
            self._described = pack
            self._send(describe(pack, self._language))

    def _leave(self) -> None:
        if run := self._run:
            self._run, self._state = None, State.LOBBY
            run.leave(self)

    def _deny(self, why: Denied) -> None:
        """A run that fails tells all its viewers, and also raises to the one who acted."""
        if why is not self._told:
            self._told = why
            self._send(messages.Error(str(why.code), why.detail, why.fatal))
        if why.fatal:
            self.link.close()

    def _send(self, message: ServerMessage) -> None:
        self.link.send(self.link.codec.encode(message))
