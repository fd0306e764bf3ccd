"""What each message from a visitor does."""

import asyncio
import logging
import sqlite3
from contextlib import suppress
from math import ceil
from typing import assert_never

from walkup_protocol import messages
from walkup_protocol.actions import Stairs
from walkup_protocol.codes import FATAL, Code, Denied
from walkup_protocol.link import Link
from walkup_protocol.messages import VERSION, ClientMessage
from walkup_protocol.states import ALLOWED, State
from walkup_server.content.schema.pack import Pack
from walkup_server.host.lobby.table_words import with_table_words
from walkup_server.host.runs.chat_log import ChatLog
from walkup_server.host.runs.live_run import LiveRun
from walkup_server.host.sessions.connection import Connection
from walkup_server.host.support.fair_shares import Share
from walkup_server.host.support.request_origin import Origin
from walkup_server.host.tower import Tower
from walkup_server.store.accounts import Account
from walkup_server.view.catalogue import describe
from walkup_shared.language.phrases import Phrase
from walkup_shared.safe_text import one_line

log = logging.getLogger(__name__)

NOT_PLAYING = "not_playing"
_FILE_COST, _TAPE_BYTES = 60, 48 * 1024
_WAYS_IN = messages.Start, messages.Join, messages.Answer


class Session(Connection):
    def __init__(
        self, tower: Tower, link: Link, origin: Origin | None = None, share: Share | None = None
    ) -> None:
        super().__init__(tower, link, origin or Origin(link.address), share)
        self._is_bot, self._following = False, False
        self._described: Pack | None = None
        self._run: LiveRun | None = None
        self._seat = 0
        self._tape = "", b""
        self._chat_log = ChatLog()
        """That of the last run entered, so that a line can be reported after it."""
        self._was_in: set[State] = set()

    def release(self, why: Denied | None) -> None:
        self._run, self.state = None, State.LOBBY
        if why:
            self._deny(why)
        if not (why and why.code in FATAL):
            with suppress(sqlite3.Error):
                self._show_lobby()

    async def _handle(self, message: ClientMessage) -> None:
        tower, run = self._tower, self._run
        if not isinstance(message, ALLOWED[self.state]):
            return self._out_of_order(message)
        if self._is_newcomer(message):
            tower.waiting_line.require_turn(self.account or id(self))
        match message:
            case messages.Command(action=Stairs()):
                await self._take_stairs(message)
            case messages.Command():
                self._command(message)
            case messages.Hello():
                await self._greet(message)
            case messages.SetPassword():
                await self._set_password(message)
            case messages.SignOut():
                self._sign_out()
            case messages.Abandon(key):
                tower.registry.abandon(self._named(), key, by=self)
                self._leave()
                self._show_lobby()
            case messages.Browse(follow):
                self._leave()
                self._following = follow
                self._show_lobby()
            case messages.ListScores():
                self._send(await tower.lobby_feed.scores(self.account, self.language))
            case messages.Start():
                run = await tower.registry.start(self._named(), message, bot=self._is_bot, by=self)
                self._play(run)
                if message.party:
                    tower.parties.invite(run)
            case messages.Join():
                await self._resume(tower.parties.join(self._named(), message, bot=self._is_bot).key)
            case messages.Answer():
                self._play(await tower.maydays.answer(self._named(), message))
            case messages.Lead():
                tower.parties.lead(self._current(), self._seat, message)
            case messages.Resume(key):
                await self._resume(key)
            case messages.Watch():
                self._watch(tower.lobby_feed.find(message, self.account, after=run), message)
            case messages.Resync():
                self._show_run()
            case messages.Say(text):
                self._say(text)
            case messages.Moderate(name, stance):
                tower.moderation.moderate(self._current(), self._named(), name, stance)
            case messages.Admit(who):
                tower.moderation.admit(self._current(), self._named(), who)
            case messages.Report():
                heard = self._chat_log.heard_by(self._named())
                self._send(tower.abuse_reports.take(self._named(), message, heard))
                tower.count("abuse_reports")
            case messages.Describe(name, language):
                pack = run.pack if run else tower.offered_packs.get(name)
                self.language, self._described = language or self.language, None
                self._describe(pack)
            case messages.Fetch():
                await self._fetch(message)
            case _:
                assert_never(message)
        return None

    def _is_newcomer(self, message: ClientMessage) -> bool:
        """Nobody waits to resume a run, or to do again what they have done on this link."""
        if isinstance(message, messages.Watch):
            return not self._was_in
        if isinstance(message, messages.Join) and self._is_in_a_party():
            return False
        return isinstance(message, _WAYS_IN) and State.PLAYING not in self._was_in

    def _is_in_a_party(self) -> bool:
        """Such a player may come back to it by its invite."""
        return any(one.party for one in self._tower.store.listings.saved(self._named()))

    def _out_of_order(self, message: ClientMessage) -> None:
        """Refuse what the state does not allow. A command still gets an answer that names it."""
        if isinstance(message, messages.Command) and self.state is not State.GREETING:
            return self._send(messages.Refused(message.id, NOT_PLAYING))
        tag = message.__struct_config__.tag
        raise Denied(Code.OUT_OF_ORDER, Phrase("denied.out_of_order", tag=tag, state=self.state))

    def _command(self, command: messages.Command) -> None:
        try:
            refused = self._current().command(self._seat, command)
        except Denied as failure:
            refused = messages.Refused(command.id, str(failure.code))
        except sqlite3.Error:
            refused = messages.Refused(command.id, str(Code.STORAGE))
        if refused:
            self._send(refused)

    async def _take_stairs(self, command: messages.Command) -> None:
        """Making a floor takes too long to do at once, so the command waits for it."""
        run = self._current()
        with suppress(Denied):
            if making := run.prepare_next_floor(self._seat):
                await asyncio.wait([making])
        (self._command if self._run is run else self._out_of_order)(command)

    async def _greet(self, hello: messages.Hello) -> None:
        if hello.version != VERSION:
            raise Denied(Code.VERSION, Phrase("denied.version", version=VERSION))
        is_new, self.language = False, hello.language
        if hello.name:
            identity = await self._tower.sign_in.identify(hello, self.origin)
            self.account, self.token, is_new = identity
            self._rate = self._tower.rate_of(identity.account)
            log.info("%r arrived from %s", identity.account.name, self.origin.address)
        self.state, self._is_bot = State.LOBBY, hello.bot
        self._welcome(self.token if is_new else "")
        self._describe(self._tower.pack)

    async def _set_password(self, request: messages.SetPassword) -> None:
        account, tower = self._named(), self._tower
        hashed = await tower.sign_in.replacement(account, request, self.origin)
        tower.accounts.set_password(account, hashed, keep_token=self.token)
        tower.disconnect(account, Denied(Code.KICKED, Phrase("denied.new_password")), sparing=self)
        self._welcome("")

    def _sign_out(self) -> None:
        self._tower.sign_out(self, self._named())
        self._leave()
        self.account, self.token = None, ""
        self._rate = self._tower.rate_of(self.origin.network or None)
        self._welcome("")

    async def _fetch(self, request: messages.Fetch) -> None:
        """Send part of a replay file, which is made once and kept until its last part."""
        if not (request.offset and self._tape[0] == request.run):
            record = self._tower.archive.find(request.run, self.account)
            await asyncio.sleep(self._rate.take(_FILE_COST))
            self._tape = request.run, await self._tower.archive.file(record, self.language)
        whole, end = self._tape[1], request.offset + _TAPE_BYTES
        self._send(
            messages.Tape(request.run, request.offset, len(whole), whole[request.offset : end])
        )
        if end >= len(whole):
            self._tape = "", b""

    def _welcome(self, token: str) -> None:
        account = self.account
        locked = bool(account and self._tower.accounts.standing(account).password)
        self._send(
            messages.Welcome(
                VERSION,
                self._limits,
                account.name if account else "",
                token,
                locked,
                self._tower.offered_packs.names,
            )
        )

    def _named(self) -> Account:
        if self.account is None:
            raise Denied(Code.NAME_NEEDED, Phrase("denied.name_needed"))
        return self.account

    def _current(self) -> LiveRun:
        assert self._run is not None, "the state allows this message only in a run"
        return self._run

    async def _resume(self, key: str) -> None:
        """Seat the player in a saved run. One that ended meanwhile still shows them its ending."""
        registry, account = self._tower.registry, self._named()
        await registry.catch_up(registry.own(account, key))
        record = registry.own(account, key)
        run = None if record.outcome else registry.resume(record, bot=self._is_bot)
        if run:
            self._tower.maydays.reconcile(run)
        if run is None or run.closed:
            match = registry.load(record)
            self._leave()
            self._describe(match.pack)
            self._send(match.snapshot(record.seat_of(account) or 0, key, account.name))
            self._show_lobby()
            return
        self._play(run)
        restored = self._tower.store.runs.take_restored(run.record, self._seat)
        turn = run.take_rollback(self._seat)
        if restored:
            turn = run.state.seats[self._seat].turn
            raise Denied(
                Code.ROLLED_BACK,
                Phrase("denied.restored", turn=turn),
            )
        if turn is not None:
            raise Denied(Code.ROLLED_BACK, Phrase("denied.rolled_back", turn=turn))

    def _play(self, run: LiveRun) -> None:
        if run is not self._run or self.state is State.WATCHING:
            self._leave()
        seat = run.record.seat_of(self.account) or 0
        run.seat(seat, self)
        run.tell_party()
        self._enter(run, seat, State.PLAYING)

    def _watch(self, run: LiveRun, request: messages.Watch) -> None:
        if run.is_played_by(self):
            raise Denied(Code.NOT_LIVE, Phrase("denied.own_run"))
        named = run.record.seat_of(self._tower.accounts.find(request.player))
        seat = next(one for one in (request.seat, named, run.record.leader) if one is not None)
        if seat not in [one.number for one in run.state.members]:
            raise Denied(Code.BAD_SEAT, Phrase("denied.no_seat"))
        self._leave()
        run.watch(seat, self)
        self._enter(run, seat, State.WATCHING)

    def _enter(self, run: LiveRun, seat: int, state: State) -> None:
        self._run, self._seat, self.state, self._chat_log = run, seat, state, run.chat_log
        self._was_in.add(state)
        self._show_run()
        self._send(run.audience(self))

    def _say(self, text: str) -> None:
        speaker, line, longest = self._named(), one_line(text), self._limits.chat_length
        if not 0 < len(line) <= longest:
            raise Denied(Code.BAD_LINE, Phrase("denied.bad_line", most=longest))
        if self._tower.accounts.standing(speaker).muted:
            raise Denied(Code.MUTED, Phrase("denied.host_muted"))
        if wait := self._tower.chat_quota.take(speaker.id):
            raise Denied(Code.TOO_CHATTY, Phrase("denied.too_chatty", count=ceil(wait)))
        self._current().chat(speaker, line)
        self._tower.count("chat_lines")

    def _show_run(self) -> None:
        run = self._current()
        self._describe(run.pack)
        self._send(run.snapshot(self._seat, self))

    def _show_lobby(self) -> None:
        lobby_feed = self._tower.lobby_feed
        self._send(lobby := lobby_feed.lobby(self.account, self.language, bot=self._is_bot))
        if self._following:
            lobby_feed.follow(self, lobby, bot=self._is_bot)

    def _describe(self, pack: Pack) -> None:
        if pack is not self._described:
            self._described = pack
            self._send(with_table_words(describe(pack, self.language), self.language))

    def _leave(self, *, dropped: bool = False) -> None:
        self._tower.lobby_feed.unfollow(self)
        if run := self._run:
            self._run, self.state = None, State.LOBBY
            run.leave(self, dropped=dropped)
