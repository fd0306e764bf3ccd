"""The interface as a state machine: keys, messages and time go in, and descriptions come out."""

from collections.abc import Callable
from typing import assert_never

from walkup_client.link.errors import explained
from walkup_client.ui.descriptions.stack import Stack
from walkup_client.ui.key_queue import KeyQueue
from walkup_client.ui.navigator import Navigator
from walkup_client.ui.screen import Go, Screen
from walkup_client.ui.screens.home.lobby import mayday_news
from walkup_client.ui.screens.home.waiting import WaitingForRoom
from walkup_client.ui.screens.replay import open_recording
from walkup_client.ui.screens.run.confirm_danger import ask_about_danger
from walkup_client.ui.screens.run.party import InviteScreen
from walkup_client.ui.screens.run.play import Play
from walkup_client.ui.state.context import Context
from walkup_client.ui.widgets.dialog import notice
from walkup_client.ui.widgets.text_input import TextInput
from walkup_protocol import messages
from walkup_protocol.catalogue import Catalogue
from walkup_protocol.codes import Code
from walkup_protocol.messages import ServerMessage


class App(Navigator):
    """One visitor's interface. It opens on their run, or else at home, and reads no clock."""

    def __init__(self, context: Context, only: Screen | None = None) -> None:
        """Opens the first screen. With `only`, that screen is all there is."""
        super().__init__(context)
        self.on_move: Callable[[str, str], None] = lambda kind, run: None
        """Told `resume`, `live` or `replay` and the run's id, or nothing on leaving it."""
        self.keys, self.offline = KeyQueue(self), False
        self._place, self._trouble = ("", ""), ""
        self._saved = context.remote.lobby.saved
        self._next_beat: float | None = None
        self.go_home()
        self.enter_run()
        if only:
            self.screens = [only]

    @property
    def wake_at(self) -> float | None:
        """When `tick` is next due."""
        beat = self._next_beat if self.run and self.run.animation else None
        times = beat, *self.keys.deadlines, self._next_second(), self.screens[-1].wake_at
        return min((at for at in times if at is not None), default=None)

    def _next_second(self) -> float | None:
        context, party = self.context, self.context.remote.party
        if not (self.run and party and any(one.countdown for one in party.members)):
            return None
        return context.party_heard_at + int(context.now - context.party_heard_at) + 1.001

    def press(self, key: str, now: float) -> None:
        self.context.now = now
        self.keys.press(key, now, offline=self.offline)

    def receive(self, message: ServerMessage, now: float) -> None:
        run, say = self.run, self.context.say
        trouble, self._trouble, self.context.now = self._trouble, "", now
        self.keys.note_answer()
        match message:
            case messages.Frame():
                self._follow(message, now)
            case messages.Snapshot():
                self.enter_run()
            case messages.Lobby():
                self.context.adopt_listings()
                if self.in_live_run():
                    self.go_home()
                    self.go(notice(self.context, trouble) if trouble else None)
                for news in mayday_news(say, self._saved, message):
                    self.inform(news)
                self._saved = message.saved
            case messages.Error(Code.BUSY):
                self._wait_for_room(explained(say, message))
            case messages.Reported(name):
                self.inform(say("abuse.sent", name=name))
            case messages.Error():
                self.screens = [one for one in self.screens if not isinstance(one, WaitingForRoom)]
                # If the run lets go as well, a lobby follows, and takes the notice along.
                self._trouble = explained(self.context.say, message)
                self.keys.drop_commands()
                self.inform(self._trouble)
            case messages.Announcement(text):
                self.inform(say("chat.announcement", text=text))
            case messages.Welcome():
                self.inform(say("password.set"))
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
                self.context.adopt_listings()
            case _:
                assert_never(message)
        self.keys.play_queued(now)

    def _wait_for_room(self, answer: str) -> None:
        self.keys.drop_all()
        if isinstance(top := self.screens[-1], WaitingForRoom):
            top.answer = answer
        else:
            self.go(WaitingForRoom(self.context, answer))

    def lose_link(self) -> None:
        self.offline = True
        self.keys.drop_all()

    def regain_link(self) -> None:
        self.offline = False
        self.keys.note_answer()
        self.context.adopt_catalogue()
        remote = self.context.remote
        if remote.was_turned_away and remote.way_in and self.in_live_run():
            self.go_home()
            remote.send(remote.way_in)
        elif remote.in_run:
            before = self.run
            self.enter_run()
            if before and self.run:
                self.run.carry_on_from(before)
        elif self.run and self.in_live_run():
            view, lobby = self.run.view, self.context.remote.lobby
            known = {run.id for run in (*lobby.saved, *lobby.profile.history)}
            is_lost = not view.watching and view.run not in known
            self.go_home()
            self.inform(self.context.say("link.run_lost" if is_lost else "link.run_gone"))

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
        self.keys.play_queued(now)
        self.go(self.screens[-1].tick(now))
        self._open_unasked()
        if (place := self._whereabouts()) != self._place:
            self._place = place
            self.on_move(*place)

    def _open_unasked(self) -> None:
        """Opens a choice once all that was typed ahead has been played. A held key stops there."""
        top = self.screens[-1]
        is_idle = not (self.offline or self.context.remote.waiting)
        if is_idle and isinstance(top, Play) and (choice := top.unasked()):
            self.keys.drop_all()
            self.go(choice)

    def _whereabouts(self) -> tuple[str, str]:
        if replay := self.replay():
            return "replay", replay.playback.view.run
        if self.run and not self.run.view.watching:
            return "resume", self.run.view.run
        return ("live", self.run.view.run) if self.run and self.in_live_run() else ("", "")

    def describe(self) -> Stack:
        context, top = self.context, self.screens[-1]
        run = replay.run if (replay := self.replay()) else self.run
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
            pack=(run.view.catalogue if run else context.remote.catalogue).pack,
            language=context.remote.language,
            edition=context.edition,
            key_names=context.key_names,
        )

    def _banner(self) -> str:
        if not (self.offline or self.keys.is_stalled):
            return ""
        word = "link.lost" if self.offline else "link.slow"
        return self.context.say(word, key=self.context.key_for("quit"))

    def enter_run(self) -> None:
        super().enter_run()
        if self.run:
            view = self.run.view
            self._saved = tuple(one for one in self._saved if one.id != view.run)
            if view.crew and not view.watching:
                # Keys pressed on the way into a party were not meant for what is going on there.
                self.keys.drop_all()

    def replace_screens(self, screen: Screen) -> None:
        """Opens a screen in place of all others. What was being typed is not played on it."""
        if self.screens and isinstance(self.screens[-1], TextInput):
            self.keys.ignore_rest_of_sentence(self.context.now)
        super().replace_screens(screen)

    def _follow(self, frame: messages.Frame, now: float) -> None:
        if run := self.run:
            animation = run.animation
            run.follow(frame)
            if run.animation is not animation:
                self._time_beat(now)
            if run.view.state == "awaited" and isinstance(self.screens[-1], InviteScreen):
                self.go(Go.BACK)
            if (frame.warning or frame.summary) and not run.view.watching:
                self.keys.drop_commands()

    def _time_beat(self, now: float) -> None:
        beats = self.run.animation if self.run else None
        self._next_beat = now + beats[0].seconds if beats else None
