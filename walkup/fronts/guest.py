"""One browser or SSH visitor: the interface runs here, as a client on a link in memory."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from walkup.fronts.pacing import PacedApp, PacedLink
from walkup_client.link.errors import TowerError, explained
from walkup_client.link.remote import Remote
from walkup_client.link.returning import return_to_run
from walkup_client.ui import loop
from walkup_client.ui.app import App
from walkup_client.ui.loop import Display
from walkup_client.ui.screens.home.lobby import request_for
from walkup_client.ui.screens.home.sign_in import ask_name, ask_password
from walkup_client.ui.screens.home.title import GuestTitle
from walkup_client.ui.screens.menus.new_run import start_anew
from walkup_client.ui.state.context import Context, SignIn
from walkup_client.ui.state.preferences import Preferences
from walkup_client.ui.widgets.choices import Choice
from walkup_client.ui.widgets.dialog import Dialog, notice
from walkup_client.words import load_words
from walkup_protocol.codes import Code
from walkup_protocol.link import Link, memory_pair
from walkup_protocol.messages import (
    VERSION,
    Browse,
    ClientMessage,
    Error,
    Hello,
    Lobby,
    Resume,
    SignOut,
    Start,
    Watch,
    Welcome,
)
from walkup_server.host.sessions.session import Session
from walkup_server.host.support.request_origin import Origin
from walkup_server.host.tower import Tower
from walkup_server.store.accounts import new_token
from walkup_shared.language.phrases import worded
from walkup_shared.safe_text import folded, one_line
from walkup_shared.validation import validate

LARGEST = (200, 70)
"""No visitor's screen costs more than this many cells."""
_PASSWORDS = (Code.PASSWORD_NEEDED, Code.WRONG_PASSWORD, Code.BAD_PASSWORD, Code.TOO_MANY_TRIES)


class GuestProfile(Struct, frozen=True, omit_defaults=True):
    """What lasts from one visit to the next: in the browser, or for an SSH key on the host."""

    name: str = ""
    token: str = ""
    """What every name is claimed with."""
    signed: dict[str, str] = {}
    """The tokens that passwords have earned, by folded name."""
    preferences: Preferences = Preferences()


class EntryLink(NamedTuple):
    """What a visitor came for: `join`, `mayday`, `replay`, `watch`, `live`, `resume` or `new`."""

    kind: str = ""
    subject: str = ""
    foreign: bool = False
    """The link may have come from another site."""
    again: bool = False
    """The visitor was there until a moment ago, when their link was lost."""


def read_guest_profile(text: str) -> GuestProfile:
    """Reads what was kept. Preferences that cannot be read do not cost a visitor their name."""
    try:
        memory = validate(GuestProfile, msgspec.json.decode(text or "{}"), []) or GuestProfile()
    except (msgspec.MsgspecError, RecursionError):
        memory = GuestProfile()
    return replace(memory, name=memory.name[:200], token=memory.token[:200] or new_token())


def bounded(size: tuple[int, int]) -> tuple[int, int]:
    return max(1, min(size[0], LARGEST[0])), max(1, min(size[1], LARGEST[1]))


class Guest:
    """A visitor whose interface runs on the tower. Bans and limits apply even before a name."""

    remote: Remote

    def __init__(self, tower: Tower, origin: Origin, address: str) -> None:
        """Makes a guest who came by `address`, which is empty for a local game."""
        self._tower, self._origin, self._address = tower, origin, address
        self._session: tuple[Link, asyncio.Task[None]] | None = None
        self.locale, self._memory = "", GuestProfile()
        self._was_renamed = False
        self.trial = False
        """Whether the tower's saves are thrown away afterwards."""
        self.rate, self.share = tower.rate_of(None), tower.shares.for_link(origin)
        self.on_move: Callable[[EntryLink], None] = lambda entry_link: None
        """Told the link that would bring the visitor back to where they now are."""

    @property
    def _language(self) -> str:
        return self._memory.preferences.language_in(self.locale)

    def worded(self, text: object) -> str:
        return worded(text, self._language)

    async def connect(self, hello: Hello | None = None) -> None:
        await self.close()
        near, far = memory_pair()
        session = Session(self._tower, far, self._origin, self.share)
        self._session = near, asyncio.create_task(session.run())
        hello = replace(hello or Hello(VERSION), language=self._language)
        self.remote = await Remote.greet(PacedLink(near, self.share), hello)
        await self.remote.ask(Browse(follow=bool(self._address)), Lobby)

    async def close(self) -> None:
        session, self._session = self._session, None
        if session:
            session[0].close()
            await session[1]

    async def attend(
        self,
        display: Display,
        memory: GuestProfile,
        keep: Callable[[GuestProfile, GuestProfile], None],
        entry_link: EntryLink,
        *,
        greeting: str = "",
        start: Start | None = None,
        was_typing: bool = False,
    ) -> None:
        """Runs the interface until the visitor quits. `keep` is given the old profile and the new.

        `greeting` is the word for a notice to follow their sign-in.
        """
        self._memory, self._keep = memory, keep
        refusal = (
            await self._sign_in(SignIn(memory.name), claim=not self._address)
            if memory.name
            else None
        )
        if self.remote.language != self._language:
            await self.connect()
        wanted = SignIn(memory.name)
        if entry_link.again and entry_link.kind == "live":
            is_back = await return_to_run(self.remote, Watch(run=entry_link.subject))
            entry_link = EntryLink() if is_back else entry_link._replace(foreign=False)
        while True:
            context = Context(
                self.remote,
                load_words(self.remote.language),
                display.abilities,
                start,
                tower=self._address,
                guest=True,
                preferences=self._memory.preferences,
                keep=self._prefer,
                locale=self.locale,
                trial=self.trial,
            )
            app = PacedApp(context, self.share, display, self._tower.load)
            if was_typing:
                app.keys.ignore_rest_of_sentence(asyncio.get_running_loop().time())
                was_typing = False
            is_looking = self.remote.in_run or entry_link.kind in ("watch", "live", "replay")
            if self.remote.welcome.name or is_looking:
                entry_link = _set_out(app, entry_link, self._player_behind(entry_link))
                if wanted.start and not refusal:
                    self.remote.send(wanted.start)
                if greeting and self.remote.welcome.name:
                    app.go(notice(context, context.say(greeting)))
                if self._was_renamed:
                    self._was_renamed, name = False, self.remote.welcome.name
                    app.go(notice(context, context.say("sign_in.renamed", name=name)))
            else:
                _ask_who(app, wanted, refusal, invited=entry_link.kind in ("join", "mayday"))
            app.on_move = lambda kind, run: self.on_move(EntryLink(kind, run))
            await loop.run(app, display)
            if not context.signing_in:
                self.remote.send(Browse())
                return self.on_move(EntryLink())
            if (wanted := context.signing_in).name:
                refusal = await self._sign_in(wanted, claim=True)
            else:
                refusal = await self._sign_out()

    def _player_behind(self, entry_link: EntryLink) -> str:
        """Whom a link leads to, if the visitor may know. A link's own text is never shown."""
        accounts, player = self._tower.accounts, None
        if entry_link.kind == "watch":
            player = accounts.find(entry_link.subject)
        elif entry_link.kind == "join" and (visitor := accounts.find(self.remote.welcome.name)):
            player = self._tower.parties.leader_behind(visitor, entry_link.subject)
        return player.name if player else ""

    async def _sign_in(self, wanted: SignIn, *, claim: bool) -> TowerError | None:
        """Connects under a name. After a refusal, the visitor is connected with no name.

        A name that has a password needs it, unless it is the one that the visitor came with.
        """
        memory, name = self._memory, wanted.name
        token = memory.signed.get(folded(name), memory.token)[:200]
        if wanted.password and not wanted.is_new_password:
            token = ""
        hello = Hello(VERSION, name, token, password=wanted.password, claim=claim, wait=False)
        try:
            await self.connect(hello)
        except TowerError as error:
            await self.connect()
            return error
        welcome, is_unproved = self.remote.welcome, not wanted.password and name != memory.name
        if self._address and welcome.has_password and is_unproved:
            await self.connect()
            return TowerError(Error(Code.PASSWORD_NEEDED))
        earned = {folded(name): welcome.token} if welcome.token not in ("", token) else {}
        if folded(welcome.name) != folded(one_line(name)):
            self._was_renamed = True
            earned[folded(welcome.name)] = welcome.token or token
        self._remember(replace(memory, name=welcome.name, signed=memory.signed | earned))
        return None

    async def _sign_out(self) -> TowerError | None:
        """Ends the name's token on the tower, and forgets the name here."""
        memory, name = self._memory, folded(self._memory.name)
        await self.remote.ask(SignOut(), Welcome)
        if name in memory.signed:
            # The token that claimed the name may hold it too.
            with suppress(TowerError):
                await self.connect(Hello(VERSION, memory.name, memory.token, claim=False))
                await self.remote.ask(SignOut(), Welcome)
        signed = {one: token for one, token in memory.signed.items() if one != name}
        self._remember(replace(memory, name="", signed=signed))
        await self.connect()
        return None

    def _prefer(self, preferences: Preferences) -> str:
        self._remember(replace(self._memory, preferences=preferences))
        return ""

    def _remember(self, memory: GuestProfile) -> None:
        self._keep(self._memory, memory)
        self._memory = memory


def _ask_who(app: App, wanted: SignIn, refusal: TowerError | None, *, invited: bool) -> None:
    context = app.context
    app.go(GuestTitle(context))
    if refusal and refusal.code in _PASSWORDS:
        is_new = refusal.code == Code.BAD_PASSWORD or wanted.is_new_password
        app.go(ask_password(context, wanted.name, new=is_new))
    elif refusal or invited:
        app.go(ask_name(context, invited=invited))
    if refusal and refusal.code != Code.PASSWORD_NEEDED:
        app.go(notice(context, explained(context.say, refusal.error)))


def _set_out(app: App, entry_link: EntryLink, player: str) -> EntryLink:
    """Follows a link. Anybody can make one, so one that would act as the player asks first."""
    context, (kind, subject, foreign, _) = app.context, entry_link
    requests: dict[str, ClientMessage] = {
        "watch": Watch(subject),
        "live": Watch(run=subject),
        "resume": Resume(subject),
        **{name: request_for(name, subject) for name in ("join", "mayday", "replay")},
    }
    seen = kind in ("watch", "live") and foreign and context.remote.welcome.name
    if kind in ("join", "mayday") or seen:
        word = f"sign_in.follow.{'watch' if seen else kind}"
        label = context.say(word, name=context.remote.welcome.name)
        text = context.say(f"{word}_text", player=player) if player else ""
        choices = [
            Choice(label, partial(context.remote.send, requests[kind])),
            Choice(context.say("sign_in.follow.no")),
        ]
        app.go(Dialog(context, context.say("sign_in.follow.title"), choices, text))
    elif kind == "new" and not context.hosted:
        app.go(start_anew(context))
    elif kind in requests:
        context.remote.send(requests[kind])
    return EntryLink()
