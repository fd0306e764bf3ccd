"""The interface as a state machine: keys, messages and time go in, and a canvas comes out."""

from typing import assert_never

from walkup_client.link.remote import TowerError
from walkup_client.ui.canvas import Canvas, Span, wrap
from walkup_client.ui.layout import SMALLEST
from walkup_client.ui.outlook import Outlook
from walkup_client.ui.screen import Context, Go, Instead, Screen, Step
from walkup_client.ui.screens.dialog import QuitDialog, notice
from walkup_client.ui.screens.help import Help
from walkup_client.ui.screens.play import Play
from walkup_client.ui.screens.title import Title
from walkup_client.ui.typeahead import Typeahead
from walkup_protocol import messages
from walkup_protocol.actions import Stop
from walkup_protocol.catalogue import Catalogue
from walkup_protocol.messages import ServerMessage

INTERRUPT = "ctrl+c"


class App:
    """Opens on the run that the connection is in, or else on the title. It reads no clock."""

    def __init__(self, context: Context, size: tuple[int, int]) -> None:
        self.context, self.size = context, size
        self.screens: list[Screen] = [Title(context)]
        self.outlook: Outlook | None = None
        self.finished = False
        self.wake_at: float | None = None
        """When `tick` is next due."""
        self._typeahead = Typeahead()
        self._trouble = ""
        self._enter_run()

    def press(self, key: str, now: float) -> None:
        remote, outlook = self.context.remote, self.outlook
        if key == INTERRUPT:
            self.finished = True
        if self.finished or self._too_small():
            return
        held = self._typeahead.is_held(key, now)
        self._typeahead.offer(key, now, busy=remote.waiting)
        if outlook and outlook.view.order and not outlook.view.watching:
            self._typeahead.cancel()
            if not held and not remote.waiting:
                remote.command(Stop())
        self._work_off_keys()

    def receive(self, message: ServerMessage, now: float) -> None:
        match message:
            case messages.Frame():
                self._follow(message, now)
            case messages.Refused(_, code):
                if self.outlook:
                    word = f"refusal.{code}"
                    self.outlook.tell(word if word in self.context.say else "refusal.unknown")
            case messages.Snapshot():
                self._enter_run()
            case messages.Lobby():
                if self.outlook and not self.outlook.view.summary:
                    self._show_title()
                    self.go(notice(self.context, self._trouble) if self._trouble else None)
                self._trouble = ""
            case messages.Error():
                self._complain(message)
            case Catalogue():
                self.context.adopt_catalogue()
            case messages.Welcome():
                pass
            case _:
                assert_never(message)
        self._work_off_keys()

    def tick(self, now: float) -> None:
        if self.outlook and self.outlook.animation and self.wake_at and now >= self.wake_at:
            self.outlook.animation.popleft()
            self._time_beat(now)

    def draw(self) -> Canvas:
        canvas = Canvas(*self.size)
        if self._too_small():
            width, height = self.size
            text = self.context.say(
                "small", width=width, height=height, least="{}x{}".format(*SMALLEST)
            )
            lines = wrap(text, width)
            for y, line in enumerate(lines, canvas.area.centred(1, len(lines)).y):
                canvas.write_centred(canvas.area, y, Span(line))
            return canvas
        base = max(at for at, screen in enumerate(self.screens) if not screen.overlay)
        for screen in self.screens[base:]:
            if screen.overlay:
                canvas.shade()
            screen.draw(canvas)
        return canvas

    def go(self, step: Step) -> None:
        match step:
            case Screen():
                self.screens.append(step)
            case Instead(then):
                self.screens.pop()
                self.go(then)
            case Go.BACK:
                self.screens.pop()
            case Go.HOME:
                self.context.remote.send(messages.Browse())
                self._show_title()
            case Go.EXIT:
                self.finished = True

    def _too_small(self) -> bool:
        return self.size[0] < SMALLEST[0] or self.size[1] < SMALLEST[1]

    def _work_off_keys(self) -> None:
        """A key waits for the answer to the one before, so it acts on what it would have seen."""
        remote = self.context.remote
        while not (remote.waiting or self.finished) and (key := self._typeahead.take()):
            if outlook := self.outlook:
                outlook.animation.clear()
                self.wake_at = None
                if outlook.view.order and not outlook.view.watching:
                    self._typeahead.cancel()
                    return remote.command(Stop())
            self.go(self._everywhere(key) or self.screens[-1].press(key))
        return None

    def _everywhere(self, key: str) -> Screen | None:
        """Help and quit open over any screen, unless that takes the key as text."""
        top, intent = self.screens[-1], self.context.keys.intent(key)
        if top.typing or intent == top.opener:
            return None
        if intent == "quit":
            view = self.outlook.view if self.outlook else None
            return QuitDialog(
                self.context, playing=bool(view and not (view.watching or view.summary))
            )
        return Help(self.context) if intent == "help" else None

    def _enter_run(self) -> None:
        if view := self.context.remote.mirror:
            self.outlook = Outlook(self.context, view)
            self.screens, self.wake_at = [Play(self.outlook)], None

    def _show_title(self) -> None:
        self.outlook, self.screens, self.wake_at = None, [Title(self.context)], None

    def _follow(self, frame: messages.Frame, now: float) -> None:
        if outlook := self.outlook:
            outlook.follow(frame)
            self._time_beat(now)
            if (frame.warning or frame.summary) and not outlook.view.watching:
                self._typeahead.cancel()

    def _time_beat(self, now: float) -> None:
        beats = self.outlook.animation if self.outlook else None
        self.wake_at = now + beats[0].seconds if beats else None

    def _complain(self, error: messages.Error) -> None:
        """If the run lets go as well, a lobby follows, and the notice moves to the title."""
        if error.fatal:
            raise TowerError(error)
        say, word = self.context.say, f"error.{error.code}"
        self._trouble = say(word, detail=error.detail) if word in say else error.detail
        self._typeahead.cancel()
        self.go(notice(self.context, self._trouble))
