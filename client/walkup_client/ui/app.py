"""The interface as a state machine: keys, messages and time go in, and descriptions come out."""

from collections.abc import Callable
from typing import assert_never

from msgspec.structs import replace

from walkup_client.link.errors import explained
from walkup_client.ui.descriptions.stack import Stack
from walkup_client.ui.input.interruptions import CutSentence, Stall
from walkup_client.ui.input.keys import DO, HELD, PASTE
from walkup_client.ui.input.pointer import Pick, TileClick, TileHover, pointer_of
from walkup_client.ui.input.typeahead import Typeahead
from walkup_client.ui.screen import Do, Go, Instead, MapScreen, Screen, Step
from walkup_client.ui.screens.home.lobby import LobbyScreen, mayday_news
from walkup_client.ui.screens.home.title import Title
from walkup_client.ui.screens.menus.help import Help
from walkup_client.ui.screens.replay import Replay, open_recording
from walkup_client.ui.screens.run.confirm_danger import ask_about_danger
from walkup_client.ui.screens.run.mayday import MaydayScreen
from walkup_client.ui.screens.run.party import InviteScreen
from walkup_client.ui.screens.run.play import Play
from walkup_client.ui.state.context import Context
from walkup_client.ui.state.run_state import RunState
from walkup_client.ui.widgets.dialog import ActionMenu, QuitDialog, notice
from walkup_client.ui.widgets.text_input import TextInput
from walkup_protocol import messages
from walkup_protocol.actions import Stop
from walkup_protocol.catalogue import Catalogue
from walkup_protocol.messages import ServerMessage
from walkup_protocol.view import PARTY_ORDERS, UNATTENDED

INTERRUPT = "ctrl+c"
_WHEEL = {"wheel_up": DO + "scroll_up", "wheel_down": DO + "scroll_down"}


class App:
    """One visitor's open screens. It opens on their run, or else at home, and reads no clock."""

    run: RunState | None
    screens: list[Screen]

    def __init__(self, context: Context, only: Screen | None = None) -> None:
        """Opens the first screen. With `only`, that screen is all there is."""
        self.context = context
        self.on_move: Callable[[str, str], None] = lambda kind, run: None
        """Told `resume`, `live` or `replay` and the run's id, or nothing on leaving it."""
        self._place = "", ""
        self.finished = self.offline = False
        self._typeahead, self._stall, self.cut_sentence = Typeahead(), Stall(), CutSentence()
        self._saved = context.remote.lobby.saved
        self._next_beat: float | None = None
        self._trouble = ""
        self.screens = []
        self._go_home()
        self._enter_run()
        if only:
            self.screens = [only]

    @property
    def wake_at(self) -> float | None:
        """When `tick` is next due."""
        times = (
            self._next_beat,
            self._typeahead.due,
            self._next_second(),
            self._stall.begins_at(self.context.now),
            self.screens[-1].wake_at,
        )
        return min((at for at in times if at is not None), default=None)

    def _next_second(self) -> float | None:
        context, party = self.context, self.context.remote.party
        if not (self.run and party and any(one.countdown for one in party.members)):
            return None
        return context.party_heard_at + int(context.now - context.party_heard_at) + 1.001

    def press(self, key: str, now: float) -> None:
        remote, intent = self.context.remote, self.context.keys.intent(key)
        self.context.now = now
        is_deaf = self.offline or (self._stall.holds(now) and not self.screens[-1].typing)
        if key == INTERRUPT or (is_deaf and intent == "quit" and not self.screens[-1].typing):
            self.finished = True
        if self.finished or is_deaf:
            return
        if key.startswith(HELD):
            if not self._under_orders():
                self._typeahead.repeat(key.removeprefix(HELD), now, busy=remote.waiting)
        elif (key := self._as_key(key)) and not self._is_rest_of_sentence(key, now):
            held = self._typeahead.may_be_held(key, now)
            self._typeahead.offer(key, now, busy=remote.waiting)
            if self._under_orders() and not self.screens[-1].typing:
                self._typeahead.cancel()
                if not held and not remote.waiting:
                    remote.command(Stop())
                self._open_if_chat(key)
        self._work_off_keys(now)

    def _is_rest_of_sentence(self, key: str, now: float) -> bool:
        is_typed = len(key) == 1 or key in ("backspace", "enter", "esc")
        return is_typed and self.cut_sentence.swallows(now, ends_line=key in ("enter", "esc"))

    def _open_if_chat(self, key: str) -> None:
        """A key that only stops or wakes the player still opens chat, since a sentence follows."""
        if self.context.keys.intent(key) == "chat":
            self._take(key)

    def _as_key(self, key: str) -> str:
        """Pasted text, the wheel and a hovering pointer are dealt with here. None acts in a run."""
        top, pointer = self.screens[-1], pointer_of(key)
        if key.startswith(PASTE):
            if top.typing and len(letter := key.removeprefix(PASTE)) == 1:
                self.go(top.press(letter))
            return ""
        if isinstance(pointer, TileHover):
            if isinstance(top, MapScreen):
                top.hover(pointer.at if pointer.at and top.has_tile(pointer.at) else None)
            return ""
        if key in _WHEEL:
            self.go(None if isinstance(top, MapScreen) else top.press(_WHEEL[key]))
            return ""
        if key == DO + "text_mode":
            before = self.context.preferences
            self.context.prefer(replace(before, text_mode=not before.text_mode))
            return ""
        # By the time that it was answered, a click would be on something else.
        return "" if pointer and self.context.remote.waiting else key

    def receive(self, message: ServerMessage, now: float) -> None:
        run, say = self.run, self.context.say
        trouble, self._trouble, self.context.now = self._trouble, "", now
        self._stall.observe(now, waiting=False)
        match message:
            case messages.Frame():
                self._follow(message, now)
            case messages.Snapshot():
                self._enter_run()
            case messages.Lobby():
                if self._in_live_run():
                    self._go_home()
                    self.go(notice(self.context, trouble) if trouble else None)
                for news in mayday_news(say, self._saved, message):
                    self._inform(news)
                self._saved = message.saved
            case messages.Error():
                # If the run lets go as well, a lobby follows, and takes the notice along.
                self._trouble = explained(self.context.say, message)
                self._drop_keys()
                self._inform(self._trouble)
            case messages.Announcement(text):
                self._inform(say("chat.announcement", text=text))
            case messages.Welcome():
                self._inform(say("password.set"))
            case messages.Refused(_, code) if run and (question := ask_about_danger(run, code)):
                self.go(question)
            case messages.Refused() | messages.Chat() | messages.Audience():
                if run:
                    run.hear(message)
            case messages.Party():
                self.context.adopt_party(message, now)
                if run:
                    run.hear(message)
            case Catalogue():
                self.context.adopt_catalogue()
            case messages.Tape():
                self.go(open_recording(self.context, message.data))
            case messages.Scores():
                pass
            case _:
                assert_never(message)
        self._work_off_keys(now)

    def lose_link(self) -> None:
        self.offline = True
        self._typeahead.cancel()

    def regain_link(self) -> None:
        self.offline = False
        self._stall.observe(self.context.now, waiting=False)
        self.context.adopt_catalogue()
        if self.context.remote.in_run:
            before = self.run
            self._enter_run()
            if before and self.run:
                self.run.carry_on_from(before)
        elif self._in_live_run():
            self._go_home()
            self._inform(self.context.say("link.run_gone"))

    def tick(self, now: float) -> None:
        self.context.now = now
        if (
            self.run
            and self.run.animation
            and self._next_beat is not None
            and now >= self._next_beat
        ):
            self.run.animation.popleft()
            self._time_beat(now)
        self._work_off_keys(now)
        self.go(self.screens[-1].tick(now))
        if (place := self._whereabouts()) != self._place:
            self._place = place
            self.on_move(*place)

    def _whereabouts(self) -> tuple[str, str]:
        if replay := self._replay():
            return "replay", replay.playback.view.run
        if self.run and not self.run.view.watching:
            return "resume", self.run.view.run
        return ("live", self.run.view.run) if self.run and self._in_live_run() else ("", "")

    def _replay(self) -> Replay | None:
        return next((screen for screen in self.screens if isinstance(screen, Replay)), None)

    def describe(self) -> Stack:
        context, top = self.context, self.screens[-1]
        run = replay.run if (replay := self._replay()) else self.run
        base = max(at for at, screen in enumerate(self.screens) if not screen.overlay)
        return Stack(
            tuple(screen.describe() for screen in self.screens[base:]),
            top.number,
            context.style,
            context.say,
            messages=run.log.recent() if run else (),
            banner=self._banner(),
            typing=top.typing,
            link=top.link,
        )

    def _banner(self) -> str:
        if not (self.offline or self._stall.holds(self.context.now)):
            return ""
        word = "link.lost" if self.offline else "link.slow"
        return self.context.say(word, key=self.context.key_for("quit"))

    def go(self, step: Step) -> None:
        match step:
            case Screen():
                self.screens.append(step)
            case Instead(then):
                self.screens.pop()
                self.go(then)
            case Do(intent):
                self._take(DO + intent)
            case Go.BACK if len(self.screens) == 1:
                self.finished = True
            case Go.BACK:
                self.screens.pop()
            case Go.HOME:
                self.context.remote.send(messages.Browse(follow=self.context.hosted))
                self._go_home()
            case Go.EXIT:
                self.finished = True

    def _in_live_run(self) -> bool:
        return bool(self.run and not self.run.view.summary)

    def _under_orders(self) -> bool:
        """On the move by an order that any key stops. A party's orders leave the keys free."""
        view = self.run.view if self.run else None
        return bool(view and view.order not in ("", *PARTY_ORDERS) and not view.watching)

    def _is_away(self) -> bool:
        view = self.run.view if self.run else None
        return bool(view and view.state in UNATTENDED and not (view.watching or view.summary))

    def _work_off_keys(self, now: float) -> None:
        """Plays queued keys.

        Each waits for the last one's answer, so it acts on what it would have seen.
        """
        remote = self.context.remote
        while self._can_take_key() and (key := self._typeahead.take(now)):
            if self.run:
                self.run.animation.clear()
                self._next_beat = None
            if self.screens[-1].typing:
                self._take(key)
            elif self._under_orders() or (self._is_away() and isinstance(self.screens[-1], Play)):
                remote.command(Stop())
                self._open_if_chat(key)
                self._drop_keys()
            else:
                self._take(key)
        self._stall.observe(now, waiting=remote.waiting)
        if self._stall.holds(now):
            self._drop_keys()

    def _can_take_key(self) -> bool:
        """Text does not depend on any answer, so it need not wait."""
        return not self.finished and (self.screens[-1].typing or not self.context.remote.waiting)

    def _drop_keys(self) -> None:
        """Forget what was typed ahead, unless it is text."""
        if not self.screens[-1].typing:
            self._typeahead.cancel()

    def _replace_screens(self, screen: Screen) -> None:
        """What is being typed for a screen that goes must not be played on the next."""
        if self.screens and isinstance(self.screens[-1], TextInput):
            self._typeahead.cancel()
            self.cut_sentence.begin(self.context.now)
        self.screens, self._next_beat = [screen], None

    def _take(self, key: str) -> None:
        top = self.screens[-1]
        match pointer_of(key):
            case None:
                self.go(self._everywhere(key) or top.press(key))
            case Pick(screen, item, by) if screen == top.number:
                self.go(top.pick(item, by))
            case TileClick(at) if isinstance(top, MapScreen) and top.has_tile(at):
                self.go(top.click(at))

    def _everywhere(self, key: str) -> Screen | None:
        """Help, quit and the list of actions open over any screen that does not take text."""
        top, intent = self.screens[-1], self.context.keys.intent(key)
        if top.typing or intent == top.opener:
            return None
        if intent == "quit":
            watching = bool(self.run and self.run.view.watching)
            return QuitDialog(self.context, playing=self._in_live_run() and not watching)
        if intent == "actions":
            return ActionMenu(top)
        return Help(self.context) if intent == "help" else None

    def _enter_run(self) -> None:
        if view := self.context.remote.mirror:
            if party := self.context.remote.party:
                self.context.adopt_party(party, self.context.now)
            self.run = RunState(self.context, view)
            self._saved = tuple(one for one in self._saved if one.id != view.run)
            self._replace_screens(Play(self.run))
            if self.context.remote.welcome.packs and not self.context.pack:
                self.run.tell("new.pack_gone", pack=view.catalogue.pack)
            if view.crew and not view.watching:
                # Keys pressed on the way into a party were not meant for what is going on there.
                self._typeahead.cancel()
            if view.state == "mayday" and not (view.watching or view.summary):
                self.go(MaydayScreen(self.run))
            elif self.context.wants_invite:
                self.context.wants_invite = False
                self.go(InviteScreen(self.context))

    def _go_home(self) -> None:
        home = LobbyScreen if self.context.hosted else Title
        self.run = None
        self._replace_screens(home(self.context))

    def _follow(self, frame: messages.Frame, now: float) -> None:
        if run := self.run:
            animation = run.animation
            run.follow(frame)
            if run.animation is not animation:
                self._time_beat(now)
            if run.view.state == "awaited" and isinstance(self.screens[-1], InviteScreen):
                self.go(Go.BACK)
            if (frame.warning or frame.summary) and not run.view.watching:
                self._drop_keys()

    def _time_beat(self, now: float) -> None:
        beats = self.run.animation if self.run else None
        self._next_beat = now + beats[0].seconds if beats else None

    def _inform(self, text: str) -> None:
        """Tells the player.

        In a run that is by the log, so no box takes a key meant for a fight.
        """
        if self.run and self._in_live_run():
            self.run.log.add(text)
        else:
            self.go(notice(self.context, text))
